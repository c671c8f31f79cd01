"""When an `@every` comes round, and how often an action may be used."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from games.engine import limits
from games.engine.time import durations

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# What an action's `per` can be.
CALENDAR_PERIODS = ("day", "week", "month")
PERIODS = (*CALENDAR_PERIODS, "turn", "circuit")
DAY_NAMES = "|".join(WEEKDAYS)
BY_THE_CALENDAR = re.compile(
    rf"(?:every |on )?(?P<day>day|daily|week|month|{DAY_NAMES})s?(?:,? (?:at )?(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-9]{{2}}))?",
    re.IGNORECASE | re.ASCII,
)
USUAL_PERIODS = {
    timedelta(weeks=1): "a week",
    timedelta(days=1): "a day",
    timedelta(hours=1): "an hour",
    timedelta(minutes=1): "a minute",
}


@dataclass(frozen=True)
class Recurrence:
    """It has an interval, which is counted from its enactment, or else a time of day."""

    interval: timedelta | None = None
    at: time = time()
    # From 0 for Monday. None is every day.
    weekday: int | None = None
    # On the first of each month.
    is_monthly: bool = False

    @classmethod
    def parse(cls, text: str) -> "Recurrence":
        """Raises ValueError, in words for the player."""
        found = BY_THE_CALENDAR.fullmatch(" ".join(text.split()))
        day = found["day"].capitalize() if found else ""
        if found and (found["hour"] or day != "Daily"):
            hour = int(found["hour"] or 0)
            minute = int(found["minute"] or 0)
            if hour > 23 or minute > 59:
                raise ValueError("A time of day runs from 00:00 to 23:59.")
            day = "Monday" if day == "Week" else day
            weekday = WEEKDAYS.index(day) if day in WEEKDAYS else None
            return cls(at=time(hour, minute), weekday=weekday, is_monthly=day == "Month")
        try:
            interval = durations.parse(text)
        except ValueError:
            raise ValueError('Say when, as in "Monday 00:00", "day 07:00", "month 00:00" or "3 days".') from None
        if interval < limits.SHORTEST_INTERVAL:
            raise ValueError("It can come round once a minute at the most.")
        return cls(interval)

    def next_after(self, moment: datetime, zone: tzinfo) -> datetime:
        if self.interval:
            return moment + self.interval
        day = moment.astimezone(zone).date()
        while True:
            due = datetime.combine(day, self.at, zone).astimezone(UTC)
            if due > moment and self.weekday in (None, day.weekday()) and (day.day == 1 or not self.is_monthly):
                return due
            day += timedelta(days=1)

    def in_words(self) -> str:
        if self.interval:
            return how_often(self.interval)
        if self.is_monthly:
            return f"on the first of every month at {self.at:%H:%M}"
        day = "day" if self.weekday is None else WEEKDAYS[self.weekday]
        return f"every {day} at {self.at:%H:%M}"


def times_in_words(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def how_often(every: timedelta, times: int = 1) -> str:
    period = USUAL_PERIODS.get(every) or f"in {durations.in_words(every)}"
    return f"{times_in_words(times)} {period}"


def start_of_next(period: str, moment: datetime, zone: tzinfo) -> datetime:
    """When the next day or month begins, or the next week, which runs from Monday."""
    return Recurrence(weekday=0 if period == "week" else None, is_monthly=period == "month").next_after(moment, zone)
