"""Stations that close at some Game Times. Trains run through them."""

import re
from dataclasses import dataclass
from typing import Self

from mornington.play.terms import Illegal, Rules, Term
from mornington.play.turn import Phase, Play, during, on_the_track
from mornington.play.week import DAYS, GameTime, Hours
from mornington.rules.timetable.game_time import now
from mornington.tube.network import Way
from mornington.tube.spelling import station_named


@dataclass(frozen=True)
class Closure:
    """With no day it is every day, and with no hours, all day."""

    station: str
    day: str | None
    hours: Hours | None

    @classmethod
    def parse(cls, text: str) -> Self:
        text, _, hours = text.lower().partition(" from ")
        day = re.search(f" on ({'|'.join(DAYS)})s?$", text, re.IGNORECASE)
        station = station_named(text[: day.start()] if day else text)
        return cls(station, day[1].title() if day else None, Hours.parse(hours) if hours else None)

    def __contains__(self, time: GameTime) -> bool:
        return self.day in (None, time.day) and (self.hours is None or time in self.hours)

    def __str__(self) -> str:
        return self.station + f" on {self.day}" * bool(self.day) + f" from {self.hours}" * bool(self.hours)


CLOSURES = Term[list[Closure]](
    "closures",
    list[Closure],
    "When stations are closed",
    'One to a line: "Temple on Sunday", or "Shoreditch on Saturday from 0600 to 1200".',
)


def closed(rules: Rules, time: GameTime | None) -> set[str]:
    return {closure.station for closure in rules.get(CLOSURES) or () if time and time in closure}


@during(Phase.CHECKS, CLOSURES)
def hold_those_inside(play: Play) -> None:
    if play.order.station and play.piece.station in closed(play.rules, now(play)):
        raise Illegal(CLOSURES, f"{play.piece.station} is closed at {now(play)}, so you must Pass.", "closed")


@on_the_track(CLOSURES)
def stop_nobody_there(play: Play, way: Way) -> None:
    if way.end in closed(play.rules, now(play)):
        raise Illegal(
            CLOSURES, f"{way.end} is closed at {now(play)}. Trains run through it, but do not stop.", "closed"
        )
