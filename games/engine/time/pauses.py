"""Play time: the clock with the game's pauses taken out, in which every period is counted."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Pauses:
    """The finished pauses, in order, each from its start to its end."""

    spans: tuple[tuple[datetime, datetime], ...] = ()

    def to_play(self, moment: datetime) -> datetime:
        paused = timedelta()
        for start, end in self.spans:
            if start < moment:
                paused += min(end, moment) - start
        return moment - paused

    def from_play(self, moment: datetime) -> datetime:
        for start, end in self.spans:
            if start < moment:
                moment += end - start
        return moment

    def after(self, start: datetime, period: timedelta) -> datetime:
        """When a period that began at `start` ends."""
        return max(start, self.from_play(self.to_play(start) + period))
