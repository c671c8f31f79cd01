"""The built-in functions that need nothing of the game."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, time, timedelta, tzinfo
from decimal import Decimal
from fractions import Fraction

from games.engine import limits as site_limits
from games.engine.text.words import plain_number
from games.engine.time import durations
from games.language import limits, periods
from games.language.errors import Fault
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.values import Items, Number, Ref, Table, Value, as_number, as_text, as_whole

WRITTEN_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})")
WORD = re.compile(r"[^\W_]+")
# Sorting compares each item about log2(n) times, and this many comparisons cost as much as a step.
COMPARISONS_A_STEP = 5
# Even 2 to this power has more digits than a number can.
HIGHEST_EXPONENT = 100


def _round(number: Value, places: Value = 0) -> Number:
    if abs(as_whole(places)) > limits.DIGITS:
        raise Fault(f"A number can be rounded to {limits.DIGITS} places at the most.")
    return values.rounded(as_number(number), as_whole(places))


def _power(number: Value, exponent: Value) -> Number:
    base = Fraction(as_number(number))
    count = as_whole(exponent)
    if base in (1, -1):
        return int(base ** (count % 2))
    if abs(count) > HIGHEST_EXPONENT:
        raise Fault(f"An exponent can be from -{HIGHEST_EXPONENT} to {HIGHEST_EXPONENT}.")
    if base == 0 and count < 0:
        return 0
    return values.simplest(base**count)


def _square_root(number: Value) -> Number:
    """To as many places as a tracker can keep."""
    if as_number(number) < 0:
        raise Fault("A number below 0 has no square root.")
    scale = 10 ** (site_limits.DECIMAL_PLACES + 1)
    root = Fraction(math.isqrt(math.floor(number * scale**2)), scale)
    return values.rounded(root, site_limits.DECIMAL_PLACES)


def _number(text: Value) -> Number | None:
    written = as_text(text)[:100].strip().replace("\u2212", "-")
    is_whole_text = len(text) <= 100
    return values.simplest(Fraction(written)) if is_whole_text and WRITTEN_NUMBER.fullmatch(written) else None


def _in_units(unit: str) -> Callable[[Value], timedelta]:
    return lambda count: values.duration_of(as_number(count) * durations.SECONDS[unit])


# Each takes its values by the names that `vocabulary.SIGNATURES` gives them.
SIMPLE: dict[str, Callable[..., Value]] = {
    "round": _round,
    "floor": lambda number: math.floor(as_number(number)),
    "ceil": lambda number: math.ceil(as_number(number)),
    "abs": lambda number: abs(number if isinstance(number, timedelta) else as_number(number)),
    "power": _power,
    "sqrt": _square_root,
    "number": _number,
    "minutes": _in_units("minute"),
    "hours": _in_units("hour"),
    "days": _in_units("day"),
    "weeks": _in_units("week"),
}


def read_time(text: Value, zone: tzinfo = UTC) -> datetime:
    try:
        moment = values.checked_time(datetime.fromisoformat(as_text(text)[:100].strip()))
    except ValueError:
        raise Fault('Write a time as "2031-03-01 12:00".') from None
    return values.checked_time(moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC))


def part_of_time(moment: datetime, name: str, zone: tzinfo) -> Value:
    local = moment.astimezone(zone)
    parts = {"minute": local.minute, "hour": local.hour, "day": local.day, "month": local.month, "year": local.year}
    if name == "date":
        return values.checked_time(datetime.combine(local.date(), time(), zone).astimezone(UTC))
    if name == "weekday":
        return periods.WEEKDAYS[local.weekday()]
    if name not in parts:
        raise Fault(f"There is no {name} for a time.")
    return parts[name]


def counting(ends: list[Value], budget: Budget) -> Items:
    """`range`."""
    wholes = [as_whole(end) for end in ends]
    if wholes[2:] == [0]:
        raise Fault("A range cannot go in steps of 0.")
    numbers = range(*wholes)
    length = len(numbers[: limits.ITEMS + 1])
    values.check_size(length)
    budget.spend(length)
    return values.as_list(numbers)


def ordered(
    name: str, items: Iterable[Value], key: Callable[[Value], Value], budget: Budget, *, reverse: bool
) -> list[Value]:
    """For `sorted`, all the items in order. For `min` and `max`, the first of the least or greatest, if there is any."""
    keyed = []
    for item in items:
        by = key(item)
        budget.spend(values.weight(by))
        keyed.append((by, item))
    try:
        if name == "sorted":
            weight = len(keyed) + sum(values.weight(by) for by, _ in keyed)
            budget.spend(weight * len(keyed).bit_length() // COMPARISONS_A_STEP)
            keyed.sort(key=lambda pair: pair[0], reverse=reverse)
        elif keyed:
            keyed = [(min if name == "min" else max)(keyed, key=lambda pair: pair[0])]
    except TypeError:
        raise Fault(f"{name} was given values that cannot be put in order.") from None
    return [item for _, item in keyed]


def figures(number: Number) -> str:
    millionths = values.half_away_from_zero(number * 10**site_limits.DECIMAL_PLACES)
    return plain_number(Decimal(f"{millionths}e-{site_limits.DECIMAL_PLACES}"))


def written(value: Value, title: Callable[[Ref], str], zone: tzinfo) -> str:
    """As an f-string shows it."""
    match value:
        case str():
            return value
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Ref():
            return title(value)
        case datetime():
            return f"{value.astimezone(zone):%Y-%m-%d %H:%M %Z}"
        case timedelta():
            return ("-" if value < timedelta() else "") + durations.in_figures(abs(value))
        case Items():
            return joined_texts((written(item, title, zone) for item in value), ", ")
        case Table():
            entries = (f"{written(key, title, zone)}: {written(item, title, zone)}" for key, item in value.items())
            return joined_texts(entries, ", ")
    return figures(value)


def joined_texts(texts: Iterable[str], between: str = "") -> str:
    """It stops as soon as the whole would be too long."""
    parts = []
    length = -len(between)
    for text in texts:
        length = values.checked_length(length + len(between) + len(text))
        parts.append(text)
    return between.join(parts)
