from django.apps import AppConfig

from games.sdk import import_modules


class ScrabbleConfig(AppConfig):
    name = "scrabble"

    def ready(self) -> None:
        import_modules(self.name)
