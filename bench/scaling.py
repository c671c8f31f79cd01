"""Compares every page, route and action in a long game and in one a tenth of its size: `python -m bench.scaling`.

Each game has a database of its own. A request is made in the two by turns, and undone, and its ratio is the median of
those pairs. Its cost is processor time: this process's, and PostgreSQL's if that is on this machine.
"""

import argparse
import contextlib
import logging
import re
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.db import connections, transaction

from bench.hosting import database, temporary_site

if TYPE_CHECKING:
    from bench.big_game import Club
    from bench.tour.stops import Stop

TARGET = 1.25
PAIRS, PAIRS_IF_IN_DOUBT = 5, 21
# A request that takes longer is not repeated.
PATIENCE_SECONDS = 2


class Side:
    """One of the two databases."""

    def __init__(self, name: str) -> None:
        first = connections["default"]
        self.link = type(first)(first.settings_dict | {"NAME": name, "CONN_MAX_AGE": None}, "default")
        self.clock = self._clock()

    def _clock(self) -> Callable[[], float]:
        if self.link.vendor == "sqlite":
            return time.process_time
        with self.link.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            [(backend,)] = cursor.fetchall()
        with contextlib.suppress(OSError):
            if self.link.settings_dict["NAME"] in Path(f"/proc/{backend}/cmdline").read_text():
                # Linux's clock of another process's processor time.
                return lambda: time.process_time() + time.clock_gettime(~backend << 3 | 2)
        return time.perf_counter

    def use(self) -> None:
        connections["default"] = self.link

    def cost(self, stop: "Stop", *, keep: bool = False) -> float:
        self.use()
        with transaction.atomic():
            began = self.clock()
            stop.make()
            spent = self.clock() - began
            transaction.set_rollback(not keep)
        return spent

    def stops(self, club: "Club") -> Iterator["Stop"]:
        from bench.tour import tour
        from games.engine.models import Due
        from games.notices.models import NotifiedDue

        self.use()
        # As the worker's sweep would have.
        NotifiedDue.objects.exclude(due__in=Due.objects.all()).delete()
        if self.link.vendor == "postgresql":
            # As autovacuum would have, long since.
            self.link.cursor().execute("VACUUM ANALYZE")
        for stop in tour(club):
            yield stop
            if stop.kept:
                self.cost(stop, keep=True)
            self.use()


@dataclass(frozen=True)
class Figure:
    name: str
    small: float
    large: float
    ratio: float
    # What it lists whole, if anything.
    lists: str | None
    allowed: float

    def __str__(self) -> str:
        listing = f" (lists {self.lists})" if self.lists else ""
        return f"{self.ratio:6.2f} {1000 * self.small:7.1f} ms {1000 * self.large:8.1f} ms  {self.name}{listing}"


def compare(sides: list[Side], stops: tuple["Stop", ...]) -> Figure:
    from bench.tour.lists import listed_by

    def pair() -> list[float]:
        return [side.cost(stop) for side, stop in zip(sides, stops, strict=True)]

    def ratio() -> float:
        return statistics.median(large / small for small, large in pairs)

    def length(at: int) -> int:
        sides[at].use()
        return listing.length(stops[at].club.game) if listing else 1

    listing = listed_by(stops[0].name)
    allowed = max(TARGET, length(1) / length(0))
    pairs = [pair()]
    if pairs[0][1] < PATIENCE_SECONDS or pairs[0][0] > pairs[0][1]:
        # The first has filled the process's caches.
        pairs = [pair() for _ in range(PAIRS)]
        while len(pairs) < PAIRS_IF_IN_DOUBT and 0.9 < ratio() / allowed < 1.2:
            pairs.append(pair())
    small, large = (statistics.median(each) for each in zip(*pairs, strict=True))
    return Figure(stops[0].name, small, large, ratio(), listing.what if listing else None, allowed)


def measure(sides: list[Side], clubs: list["Club"], only: str, tell: Callable[[Figure], Any]) -> None:
    from bench.tour.routes import missed

    figures, visited = [], []
    tours = [side.stops(club) for side, club in zip(sides, clubs, strict=True)]
    for stops in zip(*tours, strict=True):
        try:
            if re.search(only, stops[0].name):
                figures.append(compare(sides, stops))
                tell(figures[-1])
        except RuntimeError as refused:
            print(refused)
        else:
            visited.append(stops[0])
    flat, listing = [each for each in figures if not each.lists], [each for each in figures if each.lists]
    over = [each for each in figures if each.ratio > each.allowed]
    middle = statistics.median([each.ratio for each in flat] or [1])
    print(
        f"{sides[0].link.vendor}: at ten times the size, {sum(each not in over for each in flat)} of {len(flat)} "
        f"requests cost at most {TARGET} times as much (median {middle:.2f}), and "
        f"{sum(each not in over for each in listing)} of {len(listing)} that hold a whole list grow no faster than it."
    )
    for each in sorted(over, key=lambda each: -each.ratio):
        print(f"over {each}")
    for name in missed(visited):
        print(f"not exercised: {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names of the requests to measure")
    parser.add_argument("--all", action="store_true", help="print every figure")
    asked = parser.parse_args()
    with temporary_site() as folder, database("tenth") as tenth, database("full") as full:
        from bench import big_game
        from nomicsite.database import migrate

        logging.disable(logging.WARNING)
        sides, clubs = [], []
        for address, size in ((tenth, big_game.TENTH), (full, big_game.FULL)):
            sides.append(Side(urlsplit(address).path[1:] or str(folder / f"{size.posts}.sqlite3")))
            sides[-1].use()
            migrate()
            clubs.append(big_game.build(size))
        measure(sides, clubs, asked.only, print if asked.all else lambda _: None)


if __name__ == "__main__":
    main()
