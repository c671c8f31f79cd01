from django.apps import AppConfig

from games.sdk import import_modules


class AptoConfig(AppConfig):
    name = "apto"

    def ready(self) -> None:
        import_modules(self.name)
