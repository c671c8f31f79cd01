"""The blanks that say when the clerk does something, and how often a member may."""

import re
from dataclasses import dataclass
from datetime import timedelta

from games.engine import limits
from games.engine.time import durations
from games.language import periods
from games.language.parse.decorators import MOST_TIMES
from games.proposals.recipes.blanks import Blanks
from games.proposals.recipes.code import NOTHING, Code, code
from games.proposals.recipes.new_rule import NewRule
from games.proposals.settings import SCHEDULE, Schedule
from games.scripts.settings import zone_of

CLOCK = re.compile(r"([01]?[0-9]|2[0-3])[:.]?([0-5][0-9])?")
WITH_TURNS = (Schedule.TURNS, Schedule.BATCH, Schedule.WEEKLY)
UNITS = {"days": timedelta(days=1), "hours": timedelta(hours=1)}


@dataclass(frozen=True)
class Occasion:
    decorator: Code
    # They can begin a sentence: "Every Monday at 12:00".
    words: str


@dataclass(frozen=True)
class Pace:
    # What follows the title in `@action`.
    options: Code
    # Such as "once a day". It is empty for no limit.
    often: str

    @property
    def may(self) -> str:
        """As in "A member may, once a day, walk"."""
        return f"may, {self.often}," if self.often else "may"

    def shared_by(self, group: Code) -> "Pace":
        if not self.options:
            return self
        return Pace(code('$options, group="$group"', options=self.options, group=group), self.often)

    def decorator(self, title: str) -> Code:
        return code('@action("$title"$options)', title=title[: limits.NAME_CHARACTERS], options=self.options)


FREELY = Pace(NOTHING, "")


@dataclass(frozen=True)
class Button:
    title: str
    decorator: Code
    name: Code
    # These two are its pace's.
    often: str
    may: str


def has_turns(rule: NewRule) -> bool:
    return rule.around.get(SCHEDULE) in WITH_TURNS


def as_code(length: timedelta) -> Code:
    for unit, one in UNITS.items():
        if not length % one:
            return Code(f"{unit}({length // one})")
    return Code(f"minutes({length // timedelta(minutes=1)})")


def occasion(ask: Blanks, rule: NewRule, usual: str = "Monday", interval: str = "3 days") -> Occasion:
    options = {"day": "Every day"} | {day: f"Every {day}" for day in periods.WEEKDAYS}
    options["interval"] = "At an interval"
    if has_turns(rule):
        options["turn"] = "At the end of each turn"
    day = ask.menu("schedule", "When", options, usual)
    at = _time_of_day(ask.under("schedule", "day", *periods.WEEKDAYS), rule)
    every = ask.under("schedule", "interval").duration("interval", "Every", interval)
    if day == "turn":
        return Occasion(Code('@when("turn ended")'), "At the end of each turn")
    if day == "interval":
        words = f"Every {durations.in_words(every).removeprefix('one ')}"
        return Occasion(code('@every("$every")', every=durations.in_figures(every)), words)
    return Occasion(code('@every("$day $at")', day=day, at=at), f"Every {day} at {at}")


def _time_of_day(ask: Blanks, rule: NewRule) -> str:
    typed = CLOCK.fullmatch(ask.text("at", f"At what time, in {zone_of(rule.around)}", "12:00"))
    if typed is None:
        ask.refuse("at", "Write a time from 00:00 to 23:59.")
        return "12:00"
    return f"{int(typed[1]):02}:{typed[2] or '00'}"


def pace(ask: Blanks, rule: NewRule, usual: str = "day", label: str = "How often") -> Pace:
    options = {"freely": "As often as they like", "day": "So many times a day", "week": "So many times a week"}
    if has_turns(rule):
        options["turn"] = "So many times a turn"
    options["wait"] = "With a wait between"
    per = ask.menu("pace", label, options, usual)
    times = ask.under("pace", "day", "week", "turn").whole("times", "How many times", 1, most=MOST_TIMES)
    wait = ask.under("pace", "wait").duration("wait", "The wait", "12 hours")
    if per == "freely":
        return FREELY
    if per == "wait":
        return Pace(code(', every="$wait"', wait=durations.in_figures(wait)), periods.how_often(wait, 1))
    written = code(', per="$per"', per=per)
    if times > 1:
        written = code("$written, times=$times", written=written, times=times)
    return Pace(written, f"{periods.times_in_words(times)} a {per}")


def button(ask: Blanks, rule: NewRule, example: str, usual: str = "day") -> Button:
    title = ask.text("button", "The words on its button", rule.free_title(example), most=limits.NAME_CHARACTERS)
    how_often = pace(ask, rule, usual)
    name = rule.function("button", title) if ask.is_in_use else NOTHING
    return Button(title, how_often.decorator(title), name, how_often.often, how_often.may)
