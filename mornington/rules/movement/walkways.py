"""Stations that are adjacent for Blocks and blasts, though no Move crosses between them."""

from dataclasses import dataclass
from typing import Self

from mornington.play.terms import Rules, Term
from mornington.tube.network import within
from mornington.tube.spelling import Slip, station_named


@dataclass(frozen=True)
class Walkway:
    one: str
    other: str

    @classmethod
    def parse(cls, text: str) -> Self:
        one, to, other = text.lower().partition(" to ")
        if not to:
            raise Slip('Write a walkway as "Bank to Monument".')
        return cls(station_named(one), station_named(other))

    def __str__(self) -> str:
        return f"{self.one} to {self.other}"


WALKWAYS = Term[list[Walkway]](
    "walkways", list[Walkway], "Walkways between stations", 'One to a line: "Bank to Monument".'
)


def walks(rules: Rules) -> list[tuple[str, str]]:
    return [(walkway.one, walkway.other) for walkway in rules.get(WALKWAYS) or ()]


def adjacent(rules: Rules, station: str) -> list[str]:
    return sorted(within(station, 1, walks(rules)) - {station})
