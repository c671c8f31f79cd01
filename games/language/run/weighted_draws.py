"""`pick` with `weights=`. It is made of plain dice, so that the record checks it as it does any roll."""

import bisect
import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from games.engine import limits
from games.language.dice import Dice
from games.language.errors import Fault
from games.language.run import values
from games.language.run.values import Number


def weighted_place(weights: Sequence[Number], roll: Callable[[Dice], int]) -> int | None:
    """The items' shares are laid end to end, and a die chooses among equal parts of that line.

    Where the chosen part covers more than one item's share, another die chooses a part of that part.
    With no weight above 0, it gives None and rolls nothing.
    """
    ends = list(itertools.accumulate(_whole_shares(weights)))
    if not any(ends):
        return None
    die = Dice(1, max(2, min(ends[-1], limits.DIE_SIDES)))
    start, width = Fraction(0), Fraction(ends[-1])
    while True:
        width /= die.sides
        start += (roll(die) - 1) * width
        place = bisect.bisect_right(ends, start)
        if start + width <= ends[place]:
            return place


def _whole_shares(weights: Sequence[Number]) -> list[int]:
    scale = 1
    for weight in weights:
        if weight < 0:
            raise Fault("A weight cannot be below 0.")
        scale = int(values.checked_number(math.lcm(scale, weight.denominator)))
    shares = [int(weight * scale) for weight in weights]
    common = math.gcd(*shares) or 1
    return [share // common for share in shares]
