from django.apps import AppConfig

from games.sdk import import_modules


class MorningtonConfig(AppConfig):
    name = "mornington"

    def ready(self) -> None:
        import_modules(self.name)
