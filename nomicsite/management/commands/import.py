from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.archive.exports.errors import InvalidExport
from games.archive.exports.verification import parsed
from games.engine.errors import Malformed
from games.engine.text.words import listed
from games.presets.founding import checked_slug, free_slug
from games.presets.imports import import_for_accounts, slug_in
from nomicsite import database


class Command(BaseCommand):
    help = "Brings an export back as a game, its players linked to the accounts of those names."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", help="Its address, in place of the one that it had.")

    def handle(self, *_: Any, file: Path, slug: str | None, **__: Any) -> None:
        try:
            with file.open("rb") as opened:
                export = parsed(opened)
            database.migrate()
            game = import_for_accounts(export, free_slug("", checked_slug(slug or slug_in(export))))
        except InvalidExport as error:
            raise CommandError(f"{file}: {error} Nothing was stored.") from None
        except (Malformed, ValueError) as error:
            raise CommandError(f"{str(error).removeprefix('slug: ')} Give another with --slug.") from None
        self.stdout.write(f"Imported {game.last_post:,} posts, at {game.get_absolute_url()}")
        if waiting := list(game.members.filter(claimable=True).order_by("pk")):
            self.stdout.write(
                f"No account has the name of {listed(waiting, 'or')}. A keeper can send them links from the Members page."
            )
