from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.archive.exports.verification import InvalidExport, parsed, verify
from games.engine.text.words import counted, listed


class Command(BaseCommand):
    help = "Checks an export's post hashes and draws. It needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **__: Any) -> None:
        try:
            found = verify(parsed(file.read_bytes()))
        except InvalidExport as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Sound: {counted(found.posts, 'post')} and {counted(found.draws, 'draw')}.")
        if found.withheld:
            self.stdout.write(f"Given without their words, as hidden or sealed: {counted(found.withheld, 'post')}.")
        if later := found.seeded_in[1:]:
            self.stdout.write(f"It took a new seed, as an import or a copy does, in post {listed(later)}.")
        self.stdout.write(f"The last hash is {found.last_hash}")
