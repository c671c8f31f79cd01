"""Dice, as players write them: 2d6."""

import re
from dataclasses import dataclass

from games.engine import limits


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Raises ValueError, in words for the player."""
        match = re.fullmatch(r"([0-9]*) ?d ?([0-9]+)", text.lower())
        if match is None:
            raise ValueError("Write dice as 2d6, which is two dice of six sides.")
        count = int(match[1] or 1)
        sides = int(match[2])
        if not 1 <= count <= limits.DICE:
            raise ValueError(f"From 1 to {limits.DICE} dice can be rolled at once.")
        if not 2 <= sides <= limits.DIE_SIDES:
            raise ValueError(f"A die has from 2 to {limits.DIE_SIDES:,} sides.")
        return cls(count, sides)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"
