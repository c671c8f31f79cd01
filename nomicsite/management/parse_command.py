"""What `parse-rules` and `parse-proposals` share: files in, and JSON out."""

import json
import sys
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from games.archive.readers.text_files import decoded_files
from games.engine.text.source import Unreadable


class ParsingCommand(BaseCommand, ABC):
    requires_system_checks = ()
    takes_several_files = False

    @abstractmethod
    def parsed(self, text: str) -> dict[str, Any]: ...

    def add_arguments(self, parser: ArgumentParser) -> None:
        count: str | int = "+" if self.takes_several_files else 1
        parser.add_argument("file", nargs=count, help="a text file or a saved web page, or - for standard input")

    def handle(self, *_: Any, file: list[str], **__: Any) -> None:
        try:
            read = decoded_files(_opened(file))
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from None
        except Unreadable as error:
            raise CommandError(str(error)) from None
        try:
            found = self.parsed(read.text)
        except Unreadable as error:
            raise CommandError(f"{file[0]}: {error}" if len(file) == 1 else str(error)) from None
        for note in read.notes:
            self.stderr.write(note)
        self.stdout.write(json.dumps(found, indent=2))


def _opened(names: list[str]) -> Iterator[tuple[str, IO[bytes]]]:
    for name in names:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as opened:
            yield name, opened
