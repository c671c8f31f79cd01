import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from mornington.tube.spelling import Slip, one_of


class Colour(StrEnum):
    BLACK = "black"
    BLUE = "blue"
    RED = "red"
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"

    @property
    def label(self) -> str:
        return self.title()

    @classmethod
    def named(cls, typed: str) -> Self:
        return cls(one_of(typed, (colour.label for colour in cls), "colour of token").lower())


@dataclass(frozen=True)
class Tokens:
    """A price or a prize, written `1 Silver, 2 Bronze`."""

    counts: Mapping[Colour, int]

    @classmethod
    def of(cls, colours: Iterable[Colour]) -> Self:
        return cls(dict(Counter(colours)))

    @classmethod
    def parse(cls, text: str) -> Self:
        counts: Counter[Colour] = Counter()
        for part in [] if text.lower() in ("nothing", "0") else re.split(r"(?i), ?(?:and )?| and ", text):
            match = re.fullmatch(r"(?i)([0-9]{1,4}) ?([a-z]+)(?: tokens?)?", part.strip())
            if not match:
                raise Slip('Write tokens as "1 Silver, 2 Bronze", or "nothing".')
            counts[Colour.named(match[2])] += int(match[1])
        return cls(dict(+counts))

    def __str__(self) -> str:
        return ", ".join(f"{count} {colour.label}" for colour, count in self.counts.items()) or "nothing"

    def __bool__(self) -> bool:
        return bool(self.counts)

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def times(self, factor: int) -> "Tokens":
        return Tokens({colour: count * factor for colour, count in self.counts.items()})

    def up_to(self, held: Mapping[Colour, int]) -> "Tokens":
        """As much of this as someone has."""
        return Tokens({colour: min(count, held[colour]) for colour, count in self.counts.items() if held[colour]})

    def shortage(self, held: Mapping[Colour, int]) -> str:
        """What someone has of each colour in which they fall short: "no Silver and only 1 Bronze". Empty if none."""
        return " and ".join(
            f"only {held[colour]} {colour.label}" if held[colour] else f"no {colour.label}"
            for colour, count in self.counts.items()
            if held[colour] < count
        )


def first_tokens(held: Mapping[Colour, int], count: int, order: Iterable[Colour]) -> Tokens:
    """So many of someone's tokens, or all that they have, taking the colours in this order."""
    taken: dict[Colour, int] = {}
    for colour in dict.fromkeys(order):
        if some := min(held[colour], count - sum(taken.values())):
            taken[colour] = some
    return Tokens(taken)
