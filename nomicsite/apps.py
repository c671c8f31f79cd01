from django.apps import AppConfig
from django.db.backends.signals import connection_created

from nomicsite import postgresql


class SiteConfig(AppConfig):
    name = "nomicsite"

    def ready(self) -> None:
        connection_created.connect(postgresql.set_up_session)
