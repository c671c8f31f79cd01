from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import CommandError

from games.engine import limits
from nomicsite import database
from nomicsite.accounts import sign_up_links
from nomicsite.management.link_command import LinkCommand


class Command(LinkCommand):
    help = "Prints a link with which one person can sign up, even while sign-up is closed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=7, help="How long it is good for: 7 unless given.")

    def handle(self, *_: Any, days: int, **__: Any) -> None:
        if not 1 <= days <= limits.LONGEST_DURATION.days:
            raise CommandError(f"--days takes a number from 1 to {limits.LONGEST_DURATION.days}.")
        database.migrate()
        self.print_link(sign_up_links.new_path(timedelta(days=days)))
