"""The ring of squares: what is on it, and the way round. Start is at position 0."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import TypeVar

T = TypeVar("T")


class Kind(Enum):
    START = "start"
    EVENT = "event"
    RULE = "rule"


def lay_out(rounds: Iterable[Sequence[T]]) -> list[Kind | T]:
    """From the valid rules of each round. A ring closes only with an even number of squares."""
    squares: list[Kind | T] = [Kind.START]
    for rules in rounds:
        squares += [Kind.EVENT, *rules]
    return [*squares, Kind.EVENT] if len(squares) % 2 else squares


def event_squares(rounds: int, rules: int) -> int:
    """How many `lay_out` gives."""
    return rounds + (1 + rounds + rules) % 2


def travel(size: int, position: int, steps: int) -> tuple[int, bool]:
    """Where a move ends, and whether it reaches or passes Start forwards."""
    return (position + steps) % size, position + steps >= size
