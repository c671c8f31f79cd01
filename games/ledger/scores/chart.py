"""Numbers over time, as stepped lines on a plot of WIDTH by HEIGHT."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

WIDTH = 500
HEIGHT = 300
MOST_GAPS = 5
Point = tuple[datetime, float]


def ticks(low: float, high: float, places: int) -> list[Fraction]:
    """Round numbers from `low` or below to `high` or above, no finer than the tracker's decimal places."""
    step = Fraction(1, 10**places)
    least = Fraction(str(low))
    most = max(Fraction(str(high)), Fraction(str(low)) + step)
    while True:
        for gap in (step, 2 * step, 5 * step):
            first = math.floor(least / gap)
            last = math.ceil(most / gap)
            if last - first <= MOST_GAPS:
                return [gap * each for each in range(first, last + 1)]
        step *= 10


@dataclass(frozen=True)
class Plot:
    start: datetime
    end: datetime
    levels: list[Fraction]

    @classmethod
    def around(cls, lines: Iterable[Sequence[Point]], now: datetime, places: int) -> "Plot":
        points = [point for line in lines for point in line]
        values = [value for _, value in points]
        start = min(now - timedelta(hours=1), *(at for at, _ in points))
        return cls(start, now, ticks(min(0, *values), max(0, *values), places))

    def x(self, moment: datetime) -> int:
        # The last change needs some room after it to be seen.
        return round(0.97 * WIDTH * ((moment - self.start) / (self.end - self.start)))

    def y(self, value: float) -> float:
        low = float(self.levels[0])
        high = float(self.levels[-1])
        return round(HEIGHT * (high - value) / (high - low), 1)

    def path(self, line: Sequence[Point]) -> str:
        """Of the changes that fall on one step across, only the furthest and the last are drawn."""
        steps: dict[int, list[float]] = {}
        for at, value in line:
            steps.setdefault(self.x(at), []).append(self.y(value))
        level = self.y(line[0][1])
        parts = [f"M{self.x(line[0][0])} {level:g}"]
        for x, heights in steps.items():
            moves = _moves(level, heights)
            if moves:
                parts.append(f"H{x}")
                parts += [f"V{y:g}" for y in moves]
            level = heights[-1]
        return "".join([*parts, f"H{WIDTH}"])


def _moves(level: float, heights: list[float]) -> list[float]:
    """The heights to draw at one step across, for a line that comes to it at `level`."""
    if level - min(heights) > max(heights) - level:
        furthest = min(heights)
    else:
        furthest = max(heights)
    moves = list(dict.fromkeys([furthest, heights[-1]]))
    if furthest == level:
        moves.remove(level)
    return moves
