import contextlib
import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.deletion import deletion, erasure
from games.engine.models import Game
from games.engine.text.words import counted
from nomicsite import database
from nomicsite.operator import costs


class Command(BaseCommand):
    help = "Deletes a game for good. To keep a record of it, run `export` first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(self, *_: Any, slug: str, yes: bool, **__: Any) -> None:
        database.migrate()
        game = costs.all_games().filter(slug=slug).first() if slug.isprintable() else None
        if game is None:
            raise CommandError(f"There is no game with the address {slug!r}.")
        described = f"the {'practice' if game.practice else 'real'} game {slug}, of {counted(game.last_post, 'post')}"
        if not yes:
            self._confirm(slug, described)
        with contextlib.suppress(Game.DoesNotExist):
            deletion.delete_game(game.pk)
        # The worker would do this too, but it may be stopped.
        time.sleep(deletion.GRACE.total_seconds())
        while not erasure.erase_some(game.pk):
            pass
        self.stdout.write(f"Deleted {described}.")

    def _confirm(self, slug: str, described: str) -> None:
        self.stderr.write(f"This deletes {described}, and cannot be undone. Type its address to go on: ", ending="")
        self.stderr.flush()
        if sys.stdin.readline().strip() != slug:
            raise CommandError("Nothing was deleted. To delete without being asked, add --yes.")
