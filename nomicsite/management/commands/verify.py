from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.archive.exports.errors import InvalidExport
from games.archive.exports.verification import parsed, verify
from games.archive.exports.verify_pictures import pictures_in
from games.archive.exports.verify_standing import what_is_not_covered
from games.engine.text.words import counted, listed


class Command(BaseCommand):
    help = "Checks an export's post hashes and draws. It needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **__: Any) -> None:
        try:
            with file.open("rb") as opened:
                export = parsed(opened)
            found = verify(export)
        except InvalidExport as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Sound: {counted(found.posts, 'post')} and {counted(found.draws, 'draw')}.")
        if pictures := pictures_in(export["sections"]):
            self.stdout.write(f"As they were posted: {counted(len(pictures), 'picture')}.")
        if found.sealed_posts or found.sealed_draws:
            sealed = f"{counted(found.sealed_posts, 'post')} and {counted(found.sealed_draws, 'draw')}"
            self.stdout.write(f"Given without what is under their seals, which is not checked: {sealed}.")
        if found.withheld:
            self.stdout.write(f"Given without their words, as hidden or sealed: {counted(found.withheld, 'post')}.")
        if uncovered := what_is_not_covered(export):
            self.stdout.write(f"Not checked: {uncovered}.")
        if later := found.seeded_in[1:]:
            self.stdout.write(f"It took a new seed, as an import or a copy does, in post {listed(later)}.")
        self.stdout.write(f"The last hash is {found.last_hash}")
