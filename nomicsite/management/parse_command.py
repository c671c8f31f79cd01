"""What `parse-rules` and `parse-proposals` share: a file in, and JSON out."""

import json
import sys
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.archive.readers.source import Unreadable, decoded_file


class ParsingCommand(BaseCommand, ABC):
    requires_system_checks = ()

    @abstractmethod
    def parsed(self, text: str) -> dict[str, Any]: ...

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a text file, or - for standard input")

    def handle(self, *_: Any, file: str, **__: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as opened:
                found = self.parsed(decoded_file(opened))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except Unreadable as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(json.dumps(found, indent=2))
