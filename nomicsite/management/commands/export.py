from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.archive.exports.exporter import write
from games.engine.errors import DoorError
from games.engine.models import Game
from nomicsite import database


class Command(BaseCommand):
    help = "Prints a whole game as JSON, with what is sealed or hidden in it, and without its seed."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, *_: Any, slug: str, **__: Any) -> None:
        database.migrate()
        game = Game.objects.filter(slug=slug).first() if slug.isprintable() else None
        if game is None:
            raise CommandError(f"There is no game with the address {slug!r}.")
        try:
            write(game, lambda piece: self.stdout.write(piece, ending=""), secrets=True)
        except DoorError as error:
            raise CommandError(error.detail) from None
