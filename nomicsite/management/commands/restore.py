from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.cache import cache
from django.core.management import BaseCommand

from nomicsite import backups, database


class Command(BaseCommand):
    help = (
        "Puts a backup in the site's place, having first saved the site as it is. "
        "The site can be running, unless the backup is from an earlier release."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *_: Any, file: Path, **__: Any) -> None:
        database.check()
        backups.restore(file, tell=self.stdout.write)
        database.migrate()
        cache.clear()
