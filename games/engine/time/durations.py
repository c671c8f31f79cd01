"""Durations, as ISO 8601 and as people write them."""

import re
from datetime import timedelta
from fractions import Fraction

from games.engine import limits
from games.engine.text.words import SMALL_NUMBERS, counted, listed, spelt

SECONDS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
SPELLINGS = {
    "week": ("week", "weeks", "w", "wk", "wks"),
    "day": ("day", "days", "d"),
    "hour": ("hour", "hours", "h", "hr", "hrs"),
    "minute": ("minute", "minutes", "m", "min", "mins"),
    "second": ("second", "seconds", "s", "sec", "secs"),
}
UNITS = {spelling: unit for unit, spellings in SPELLINGS.items() for spelling in spellings}
NUMBER_WORDS = {"a": 1, "an": 1, "zero": 0} | {word: count for count, word in enumerate(SMALL_NUMBERS)}
AMOUNT = r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"
ISO = re.compile(
    rf"p(?:(?P<week>{AMOUNT})w)?(?:(?P<day>{AMOUNT})d)?"
    rf"(?:t(?:(?P<hour>{AMOUNT})h)?(?:(?P<minute>{AMOUNT})m)?(?:(?P<second>{AMOUNT})s)?)?"
)
PART = re.compile(rf"({AMOUNT}|[a-z]+ ) ?([a-z]+)(?:,? and |, | |(?=[0-9])|$)")
HOW_OFTEN = re.compile(r"^(?:once )?(?:every |each |per )|^once (?:in )?")
ADVERBS = {"hourly": "1 hour", "daily": "1 day", "weekly": "1 week", "fortnightly": "2 weeks"}
UNEVEN = re.compile(r"month|year|^p[^t]*[0-9][ym]")
EXAMPLES = 'Write a length of time such as "3 days", "36 hours" or "P3D".'


def parse(text: str) -> timedelta:
    """Raises ValueError, in words for the player."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", " ".join(text.lower().split()))
    if len(text) > limits.LINE_CHARACTERS:
        raise ValueError(EXAMPLES)
    text = _as_a_length(text)
    if UNEVEN.search(text):
        raise ValueError("Months and years vary in length, so give this in days or weeks.")
    if text in ("0", "none"):
        return timedelta(0)
    if match := ISO.fullmatch(text):
        seconds = _iso_seconds(match)
    else:
        seconds = _written_seconds(text)
    if seconds.denominator != 1:
        raise ValueError("Give this in whole seconds.")
    if seconds > limits.LONGEST_DURATION.total_seconds():
        raise ValueError("This can be ten years at the most.")
    return timedelta(seconds=int(seconds))


def _as_a_length(text: str) -> str:
    """People often give a period as how often it comes round: "daily", "once a day" or "every 3 days"."""
    length = HOW_OFTEN.sub("", ADVERBS.get(text, text))
    return f"1 {length}" if length != text and length in SECONDS else length


def _iso_seconds(match: re.Match[str]) -> Fraction:
    parts = {unit: amount for unit, amount in match.groupdict().items() if amount}
    if not parts:
        raise ValueError(EXAMPLES)
    return sum((Fraction(amount) * SECONDS[unit] for unit, amount in parts.items()), Fraction(0))


def _written_seconds(text: str) -> Fraction:
    seconds = Fraction(0)
    position = 0
    while part := PART.match(text, position):
        amount = part[1].strip()
        unit = UNITS.get(part[2])
        if unit is None or (amount.isalpha() and amount not in NUMBER_WORDS):
            break
        seconds += Fraction(NUMBER_WORDS.get(amount, amount)) * SECONDS[unit]
        position = part.end()
    if not text or position < len(text):
        raise ValueError(EXAMPLES)
    return seconds


def _parts(duration: timedelta) -> list[tuple[int, str]]:
    left = int(duration.total_seconds())
    units = ["day", "hour", "minute", "second"]
    if left % SECONDS["day"] and left < 2 * SECONDS["day"]:
        # People say "36 hours", not "a day and 12 hours".
        units.remove("day")
    parts = []
    for unit in units:
        count, left = divmod(left, SECONDS[unit])
        if count:
            parts.append((count, unit))
    return parts


def iso(duration: timedelta) -> str:
    parts = _parts(duration)
    days = "".join(f"{count}D" for count, unit in parts if unit == "day")
    time = "".join(f"{count}{unit[0].upper()}" for count, unit in parts if unit != "day")
    if time:
        return f"P{days}T{time}"
    return f"P{days}" if days else "PT0S"


def in_figures(duration: timedelta) -> str:
    return " ".join(counted(*part) for part in _parts(duration)) or "0 seconds"


def in_words(duration: timedelta) -> str:
    parts = _parts(duration)
    return listed(spelt(*part) for part in parts) if parts else "no time"


def roughly(duration: timedelta) -> str:
    """The two largest units, rounded down, so that nobody is promised time that they lack."""
    minutes = int(duration.total_seconds()) // 60
    days, hours = divmod(minutes // 60, 24)
    if days:
        shown = [(days, "day"), (hours, "hour")]
    else:
        shown = [(hours, "hour"), (minutes % 60, "minute")]
    return " ".join(counted(count, unit) for count, unit in shown if count) or "under a minute"
