from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.infra import work_log
from nomicsite import database
from nomicsite.operator import costs
from nomicsite.operator.costs import Cost

LINE = "{:>10}  {:>9}  {:>9}  {:<11}  {:<8}  {}"


class Command(BaseCommand):
    help = f"Lists the games that cost the site most. Work is how long a game's changes took in the last {work_log.DAYS} days."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--by", choices=[cost.value for cost in Cost], default=Cost.WORK)
        parser.add_argument("--most", type=int, default=costs.LISTED, help="how many to list (default: %(default)s)")

    def handle(self, *_: Any, by: str, most: int, **__: Any) -> None:
        if not 0 < most < 10**9:
            raise CommandError(f"--most must be a number of games, such as {costs.LISTED}, and not {most}.")
        database.migrate()
        self.stdout.write(LINE.format("work (s)", "size (MB)", "posts", "last active", "kind", "slug"))
        for game in costs.costliest(Cost(by), most):
            figures = (f"{game.work_seconds:.1f}", f"{game.size_in_bytes / 1e6:.1f}", game.last_post)
            kind = "practice" if game.practice else "real"
            self.stdout.write(LINE.format(*figures, f"{game.active_at:%Y-%m-%d}", kind, game.slug))
