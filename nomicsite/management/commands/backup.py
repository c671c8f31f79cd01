from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from nomicsite import backups
from nomicsite.accounts.models import User


class Command(BaseCommand):
    help = "Saves the whole site and its secret key in one file, and prints its path. The site can be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="A new file, or a folder. By default, the data folder.")

    def handle(self, *_: Any, file: Path | None, **__: Any) -> None:
        saved = backups.save(file) if file and not file.is_dir() else backups.save_as("nomicsite", file)
        self.stdout.write(str(saved))
        if not User.objects.exists():
            self.stderr.write(f"The site in {backups.location()} has no accounts. Is it the one that you meant?")
