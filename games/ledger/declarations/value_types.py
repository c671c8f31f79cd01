"""The types of value that a tracker or a thing's field can hold, and how each is stored, written and counted.

A number is a Fraction, a text or a choice a str, and a list a list of str. Each other type has a class here, so that
"nobody" is told from "no time", and a switch that is off from the number 0.
"""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from fractions import Fraction
from typing import Any

from games.engine import limits
from games.engine.record.post_words import Quote, is_quote
from games.engine.text.words import iso_time, stamp
from games.ledger import amounts


class Holds(Enum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    LIST = "list"
    SWITCH = "switch"
    MEMBER = "member"
    TIME = "time"
    THING = "thing"


@dataclass(frozen=True)
class SwitchValue:
    is_on: bool = False


@dataclass(frozen=True)
class MemberValue:
    name: str | None = None


@dataclass(frozen=True)
class TimeValue:
    at: datetime | None = None


@dataclass(frozen=True)
class ThingValue:
    number: int | None = None
    # What pages call the thing. It is filled in for a reader, and never stored.
    title: str = field(default="", compare=False)
    # For a secret thing, which has no `number` here: the post under whose seal that is kept, and its place there.
    sealed_in: tuple[int, int] | None = None

    @property
    def quote(self) -> Quote | None:
        if self.sealed_in is None:
            return None
        return {"post": self.sealed_in[0], "word": self.sealed_in[1], "sealed": True}


Tagged = SwitchValue | MemberValue | TimeValue | ThingValue
# As readers see it.
Value = Fraction | str | list[str] | Tagged
# A text or a list's item. What a rule or a keeper's correction gave is written out.
Word = str | Quote
Stored = Fraction | Word | list[Word] | Tagged


def words_in(value: Any) -> list[Word]:
    """The words of a text or a list, whether it is `Stored` or as `to_column` writes it."""
    if isinstance(value, list):
        return value
    if isinstance(value, str) or is_quote(value):
        return [value]
    return []


def to_column(value: Stored | Value) -> Any:
    """As a JSON column keeps it, and as posts' hashes cover it. A number is in millionths, since a hash takes no floats."""
    match value:
        case Fraction():
            return amounts.scaled(value)
        case SwitchValue():
            return {"switch": value.is_on}
        case MemberValue():
            return {"member": value.name}
        case TimeValue():
            return {"time": _iso(value.at)}
        case ThingValue(sealed_in=None):
            return {"thing": value.number}
        case ThingValue():
            return {"secret_thing": value.quote}
    return value


def from_column(written: Any) -> Stored:
    match written:
        case int():
            return amounts.unscaled(written)
        case {"switch": is_on}:
            return SwitchValue(is_on)
        case {"member": name}:
            return MemberValue(name)
        case {"time": None}:
            return TimeValue()
        case {"time": at}:
            return TimeValue(datetime.fromisoformat(at))
        case {"thing": number}:
            return ThingValue(number)
        case {"secret_thing": quote}:
            return ThingValue(sealed_in=(quote["post"], quote["word"]))
    words: Word | list[Word] = written
    return words


def is_sound_column(written: Any) -> bool:
    """Whether `to_column` could have written this, for an import to check. It may raise ValueError instead."""
    match written:
        case list():
            return all(isinstance(word, str) or is_quote(word) for word in written)
        case {"switch": bool()} | {"member": str() | None} | {"time": None} | {"thing": None}:
            return len(written) == 1
        case {"time": str(at)}:
            moment = datetime.fromisoformat(at)
            is_in_range = limits.FIRST_YEAR - 1 <= moment.year <= limits.LAST_YEAR + 1
            return is_in_range and written == to_column(TimeValue(moment))
        case {"thing": number}:
            return len(written) == 1 and type(number) is int and 0 < number < 2**30
        case {"secret_thing": quote}:
            return len(written) == 1 and is_quote(quote)
    if type(written) is int:
        return abs(written) <= amounts.scaled(limits.LARGEST_NUMBER)
    return isinstance(written, str) or is_quote(written)


def _iso(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return iso_time(moment)


def value_as_json(value: Value) -> Any:
    """As the API gives it."""
    match value:
        case Fraction():
            return amounts.as_json(value)
        case SwitchValue():
            return value.is_on
        case MemberValue():
            return value.name
        case TimeValue():
            return _iso(value.at)
        case ThingValue():
            return value.number
    return value


def value_in_words(value: Value) -> str:
    match value:
        case Fraction():
            return amounts.figures(value)
        case SwitchValue():
            return "yes" if value.is_on else "no"
        case MemberValue():
            return value.name or "nobody"
        case TimeValue():
            return stamp(value.at) if value.at else "not set"
        case ThingValue(number=None):
            return "secret" if value.sealed_in else "nothing"
        case ThingValue():
            return value.title or f"thing {value.number}"
        case list():
            return ", ".join(value) or "nothing"
    return value or "nothing"


def count_of(value: Stored) -> Fraction:
    """What a formula reads: a number, a list's length, or 1 for a switch that is on. Anything else counts as 0."""
    match value:
        case Fraction():
            return value
        case list():
            return Fraction(len(value))
        case SwitchValue():
            return Fraction(value.is_on)
    return Fraction(0)
