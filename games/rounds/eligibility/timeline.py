"""Where things fall on a round's timeline, as percentages of its width."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

UNITS = (
    ("Day", timedelta(days=1)),
    ("Hour", timedelta(hours=1)),
    ("Minute", timedelta(minutes=1)),
    ("Second", timedelta(seconds=1)),
)
MOST_TICKS = 8
# Room at each end for a mark that falls on it.
MARGIN = 2


@dataclass(frozen=True)
class Scale:
    start: datetime
    end: datetime

    def place(self, moment: datetime) -> float:
        share = (min(max(moment, self.start), self.end) - self.start) / (self.end - self.start)
        return round(MARGIN + share * (100 - 2 * MARGIN), 2)

    def span(self, start: datetime, end: datetime) -> dict[str, float]:
        return {"x": self.place(start), "width": round(max(0, self.place(end) - self.place(start)), 2)}

    @property
    def unit(self) -> tuple[str, timedelta]:
        return next((unit for unit in UNITS if self.end - self.start >= 3 * unit[1]), UNITS[-1])

    def ticks(self) -> Iterator[tuple[int, float]]:
        length = self.unit[1]
        count = (self.end - self.start) // length
        for number in range(0, count + 1, count // MOST_TICKS + 1):
            yield number, self.place(self.start + number * length)
