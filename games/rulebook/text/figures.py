"""The numbers, periods, dice and times of day that a text or a script names, however it writes them."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal

from games.engine.text.words import SMALL_NUMBERS, plain_number
from games.engine.time import durations

TEENS = ["eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
UNITS = ["zero", *SMALL_NUMBERS[1:], *TEENS]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
VALUES = {word: count for count, word in enumerate(UNITS)} | {word: 20 + 10 * at for at, word in enumerate(TENS)}
MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
TIMES = {"twice": 2, "thrice": 3}
SECONDS = durations.SECONDS | {"fortnight": 2 * durations.SECONDS["week"]}

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,6})?"
_MULTIPLE = "|".join(MULTIPLES)
_SPELT = rf"(?:(?:{'|'.join(TENS)})(?:[- ](?:{'|'.join(UNITS[1:10])})\b)?|{'|'.join(UNITS)})"
_COUNT = rf"(?:{_DIGITS}|{_SPELT}(?: (?:{_MULTIPLE}))?|a (?:{_MULTIPLE}))"
_UNIT = "|".join(SECONDS)
FIGURE = re.compile(
    rf"(?P<no_figure>\b(?:rules?|proposals?|posts?|cases?) [0-9][\w.]*|\bno[- ]one\b|\bone (?:of|another)\b)"
    r"|\b(?P<label>[0-9]{0,2}d[0-9]{1,4}|[0-9]{1,2}:[0-9]{2})\b"
    rf"|\b(?P<count>{_COUNT})(?:[- ](?P<unit>{_UNIT})s?)?\b"
    rf"|\b(?:an?|each|every|per) (?P<one_unit>(?!second)(?:{_UNIT}))\b"
    rf"|\b(?P<adverb>{'|'.join([*durations.ADVERBS, *TIMES])})\b"
)
LIST_MARKER = re.compile(r"^[ \t]*[0-9]+[.)] ", re.MULTILINE)
LINK_ADDRESS = re.compile(r"https?://\S+")
# How a script writes a period: days(3), per="day" or @every("day 07:00").
PERIOD_CALL = re.compile(rf"\b({_UNIT})s\(\s*({_DIGITS})\s*\)")
CALENDAR = re.compile(r"""(?:\bper\s*=\s*|@every\(\s*)["'](day|week)\b""")
COMMENT = re.compile(r"(?:^|\s)#\s.*")
# In a script, a comma between digits parts two numbers.
COMMA = re.compile(r",(?=[0-9])")


@dataclass(frozen=True)
class Figure:
    # A number, a period, or a label such as "2d6" or "07:00".
    value: Decimal | timedelta | str
    # For a period that is written as so many days, say: that many.
    count: Decimal | None = field(default=None, compare=False)

    def __str__(self) -> str:
        match self.value:
            case timedelta():
                return durations.in_words(self.value)
            case Decimal():
                return plain_number(self.value)
        return self.value

    @property
    def is_everywhere(self) -> bool:
        """Nearly every script has a 0 and a 1, and nearly every text a "one"."""
        return self.value in (0, 1)


def in_words(text: str) -> list[Figure]:
    plain = LINK_ADDRESS.sub("", LIST_MARKER.sub("", text)).replace("*", "")
    found = []
    for match in FIGURE.finditer(" ".join(plain.lower().split())):
        if not match["no_figure"]:
            found.append(_figure(match))
    return found


def in_code(line: str) -> list[Figure]:
    """In a formula, or in one line of a script. The figures in its messages count too."""
    line = COMMA.sub(", ", COMMENT.sub("", line)).replace("*", " ")
    return in_words(CALENDAR.sub(r" a \1", PERIOD_CALL.sub(r" \2 \1s ", line)))


def _figure(match: re.Match[str]) -> Figure:
    if label := match["label"]:
        return Figure(label.zfill(5) if ":" in label else re.sub("^d", "1d", label))
    if unit := match["one_unit"]:
        return Figure(timedelta(seconds=SECONDS[unit]))
    if adverb := match["adverb"]:
        return Figure(Decimal(TIMES[adverb]) if adverb in TIMES else durations.parse(adverb))
    count = _count(match["count"])
    seconds = count * SECONDS.get(match["unit"], 0)
    if 0 < seconds <= timedelta.max.total_seconds() / 2:
        return Figure(timedelta(seconds=int(seconds)), count)
    return Figure(count)


def _count(written: str) -> Decimal:
    if written[0].isdigit():
        return Decimal(written.replace(",", ""))
    count = 0
    for word in re.split("[- ]", written):
        if word in MULTIPLES:
            count = (count or 1) * MULTIPLES[word]
        else:
            count += VALUES.get(word, 0)
    return Decimal(count)


def with_another(line: str, old: Figure, new: Figure) -> str | None:
    """A line of code with `new` in place of `old`. None unless it has `old` just once, written in a way that can be changed."""
    before = in_code(line)
    if before.count(old) != 1:
        return None
    wanted = [new if each == old else each for each in before]
    places = [(found, _as_a_call(new)) for found in PERIOD_CALL.finditer(line)]
    places += [(found, str(new)) for found in FIGURE.finditer(line)]
    for found, written in places:
        changed = line[: found.start()] + written + line[found.end() :]
        if in_code(changed) == wanted:
            return changed
    return None


def _as_a_call(figure: Figure) -> str:
    if isinstance(figure.value, timedelta):
        for unit in ("day", "hour", "minute"):
            count, rest = divmod(figure.value, timedelta(seconds=SECONDS[unit]))
            if not rest:
                return f"{unit}s({count})"
    return str(figure)
