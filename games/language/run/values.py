"""The values of a run. None of them is ever changed in place, so a list can be shared and still be a value.

A number is an int or a Fraction, a truth is a bool, a text a str, a time a datetime in UTC, and a duration a timedelta.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from games.engine import limits as site_limits
from games.language import limits
from games.language.errors import Fault
from games.language.run.budget import Budget
from games.language.types import Type

Value: TypeAlias = Any
Number: TypeAlias = int | Fraction
NUMBERS = (int, bool, Fraction)
LARGEST = 10**limits.DIGITS
LONGEST = timedelta(days=366 * (site_limits.LAST_YEAR - site_limits.FIRST_YEAR + 1))
# Changing one item copies the whole list or table, which the machine does at about this many items to a step.
ITEMS_COPIED_A_STEP = 1000


@dataclass(frozen=True, slots=True)
class Ref:
    """A member, a thing, a proposal or the game. Only the world knows anything more of it."""

    type: str
    key: int | str


GAME = Ref("game", "")


class Measure(NamedTuple):
    # The items in it, counting those inside them.
    size: int = 0
    # The steps that it takes to examine all of it.
    weight: int = 0
    depth: int = 0


class Items(tuple[Value, ...]):
    """A list. Make one with `as_list`."""

    measure = Measure()


class Table(dict[Value, Value]):
    """Make one with `as_table`."""

    measure = Measure()


def weight(value: Value) -> int:
    if isinstance(value, str):
        return len(value) // limits.CHARACTERS_A_STEP
    return value.measure.weight if isinstance(value, Items | Table) else 0


def _with(measure: Measure, added: Iterable[Value], count: int) -> Measure:
    """The measure of something that has `count` more items, made of these values."""
    size, steps, depth = measure.size + count, measure.weight + count, max(measure.depth, 1)
    for value in added:
        steps += weight(value)
        if isinstance(value, Items | Table):
            size += value.measure.size
            depth = max(depth, value.measure.depth + 1)
    check_size(size)
    if depth > limits.DEPTH:
        raise Fault(f"Lists and tables can be {limits.DEPTH} deep at the most.")
    return Measure(size, steps, depth)


def check_size(size: int) -> None:
    if size > limits.ITEMS:
        raise Fault(f"A list or table can have {limits.ITEMS:,} items at the most, counting those inside them.")


def as_list(values: Iterable[Value]) -> Items:
    made = Items(values)
    made.measure = _with(Measure(), made, len(made))
    return made


def as_table(entries: Mapping[Value, Value]) -> Table:
    made = Table(entries)
    made.measure = _with(Measure(), [*made, *made.values()], len(made))
    return made


def appended(items: Items, item: Value, budget: Budget) -> Items:
    budget.spend(1 + len(items) // ITEMS_COPIED_A_STEP)
    measure = _with(items.measure, [item], 1)
    made = Items(items + (item,))  # noqa: RUF005
    made.measure = measure
    return made


def with_item(whole: Value, place: Value, item: Value, budget: Budget) -> Items | Table:
    """A list or a table, with this item at that place."""
    made: Items | Table
    if isinstance(whole, Table):
        replaced = [place, whole[place]] if as_key(place) in whole else []
        budget.spend(1 + weight(place) + 2 * len(whole) // ITEMS_COPIED_A_STEP)
        made = Table(whole)
        made[place] = item
        added = [place, item]
    elif isinstance(whole, Items):
        at = position(whole, place)
        budget.spend(1 + 2 * len(whole) // ITEMS_COPIED_A_STEP)
        made = Items((*whole[:at], item, *whole[at + 1 :]))
        replaced, added = [whole[at]], [item]
    else:
        raise Fault(f"Only a list or a table has items to set, and this is {called(whole)}.")
    gone = _with(Measure(), replaced, 0)
    rest = Measure(whole.measure.size - gone.size, whole.measure.weight - gone.weight, whole.measure.depth)
    made.measure = _with(rest, added, len(made) - len(whole))
    return made


def as_key(value: Value) -> Value:
    if isinstance(value, Items | Table):
        raise Fault(f"A table's key cannot be {called(value)}.")
    # Very large numbers can be chosen to share a hash, which would make a table slow to search.
    if type(value) in NUMBERS and (abs(value.numerator) > 10**15 or value.denominator > 10**6):
        raise Fault("This number has too many digits to be a table's key.")
    return value


def position(items: Items | str, place: Value) -> int:
    """From 0. A negative place counts from the end."""
    at = as_whole(place)
    if not -len(items) <= at < len(items):
        raise Fault("This asks for a place that the list or the text does not have. The first place is 0.")
    return at % len(items)


def called(value: Value) -> str:
    """What sort of value it is, for a message."""
    match value:
        case None:
            return "None"
        case Ref():
            return str(Type(value.type))
        case str():
            return "a text"
        case Items():
            return "a list"
        case Table():
            return "a table"
        case datetime():
            return "a time"
        case timedelta():
            return "a length of time"
    return "True or False" if isinstance(value, bool) else "a number"


def _wrong(value: Value, wanted: str) -> Fault:
    return Fault(f"This needs {wanted}, and was given {called(value)}.")


def as_number(value: Value) -> Number:
    if type(value) not in NUMBERS:
        raise _wrong(value, "a number")
    number: Number = value + 0
    return number


def as_whole(value: Value) -> int:
    number = as_number(value)
    if number.denominator != 1:
        raise Fault("This needs a whole number. Use round, floor or ceil first.")
    return int(number)


def as_text(value: Value) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "a text")
    return value


def as_items(value: Value) -> Items | Table | str:
    """Something that a `for` can go through."""
    if not isinstance(value, Items | Table | str):
        raise _wrong(value, "a list")
    return value


def as_ref(value: Value, of: Type) -> Ref:
    if not isinstance(value, Ref) or value.type != of.name:
        raise _wrong(value, str(of))
    return value


def half_away_from_zero(value: Number) -> int:
    return math.floor(abs(Fraction(value)) + Fraction(1, 2)) * (-1 if value < 0 else 1)


def rounded(value: Number, places: int) -> Number:
    scale = Fraction(10) ** places
    return simplest(half_away_from_zero(value * scale) / scale)


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def checked_number(number: Number) -> Number:
    if not (-LARGEST < number.numerator < LARGEST and number.denominator < LARGEST):
        raise Fault(f"A number can have {limits.DIGITS} digits at the most, above or below its line.")
    return simplest(number)


def saturated(number: Number) -> Number:
    """In a formula a number stops growing, since a fault there would stop a vote from being counted."""
    return simplest(Fraction(max(-LARGEST, min(LARGEST, number))).limit_denominator(LARGEST))


def checked_length(length: int) -> int:
    if length > limits.TEXT_CHARACTERS:
        raise Fault(f"A text can have {limits.TEXT_CHARACTERS:,} characters at the most.")
    return length


def checked_time(moment: datetime) -> datetime:
    if not site_limits.FIRST_YEAR <= moment.year <= site_limits.LAST_YEAR:
        raise Fault(f"A time must be in the years {site_limits.FIRST_YEAR} to {site_limits.LAST_YEAR}.")
    return moment


def seconds_in(duration: timedelta) -> Fraction:
    return Fraction(duration // timedelta.resolution, 10**6)


def duration_of(seconds: Number) -> timedelta:
    if abs(Fraction(seconds)) > seconds_in(LONGEST):
        raise Fault("This length of time is longer than the calendar.")
    return timedelta(microseconds=half_away_from_zero(seconds * 10**6))
