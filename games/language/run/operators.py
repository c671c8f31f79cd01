"""The signs. Each spends a step for every item, or hundred characters, that it would examine or make."""

import operator
from collections.abc import Callable
from datetime import datetime, timedelta
from fractions import Fraction

from games.language import limits
from games.language.errors import Fault
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.values import NUMBERS, Items, Number, Table, Value, called, weight

# Dividing by zero gives 0.
ON_NUMBERS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left, right) if right else 0,
    "//": lambda left, right: left // right if right else 0,
    "%": lambda left, right: left % right if right else 0,
}
COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def arithmetic(left: Value, sign: str, right: Value, budget: Budget) -> Value:
    """For anything but two numbers."""
    match left, sign, right:
        case str(), "+", str():
            budget.spend(values.checked_length(len(left) + len(right)) // limits.CHARACTERS_A_STEP)
            return left + right
        case Items(), "+", Items():
            values.check_size(left.measure.size + right.measure.size)
            budget.spend(len(left) + len(right))
            return values.as_list((*left, *right))
        case datetime(), "-", datetime():
            return left - right
        case (datetime(), "+" | "-", timedelta()) | (timedelta(), "+", datetime()):
            return values.checked_time(left + right if sign == "+" else left - right)
        case timedelta(), "+" | "-" | "%" | "/" | "//", timedelta():
            result = ON_NUMBERS[sign](values.seconds_in(left), values.seconds_in(right))
            return values.simplest(result) if sign in ("/", "//") else values.duration_of(result)
        case timedelta(), "*" | "/" | "//", _ if type(right) in NUMBERS:
            return values.duration_of(ON_NUMBERS[sign](values.seconds_in(left), right))
        case _, "*", timedelta() if type(left) in NUMBERS:
            return values.duration_of(left * values.seconds_in(right))
    raise Fault(f"The sign {sign} cannot go between {called(left)} and {called(right)}.")


def compare(left: Value, sign: str, right: Value, budget: Budget) -> bool:
    if sign in ("in", "not in"):
        return _contains(right, left, budget) == (sign == "in")
    if type(left) not in NUMBERS:
        budget.spend(min(weight(left), weight(right)))
    try:
        return COMPARISONS[sign](left, right)
    except TypeError:
        raise Fault(f"The sign {sign} cannot compare {called(left)} with {called(right)}.") from None


def _contains(whole: Value, item: Value, budget: Budget) -> bool:
    values.as_items(whole)
    if isinstance(whole, Table):
        budget.spend(weight(item))
        return values.as_key(item) in whole
    budget.spend(weight(whole))
    return (values.as_text(item) if isinstance(whole, str) else item) in whole


def item_at(whole: Value, place: Value, budget: Budget) -> Value:
    values.as_items(whole)
    if not isinstance(whole, Table):
        return whole[values.position(whole, place)]
    if not _contains(whole, place, budget):
        raise Fault("This table has no such key. Test for it first, with: if key in table.")
    return whole[place]


def sliced(whole: Value, ends: list[Value], budget: Budget) -> Value:
    """`ends` are its start, its stop and its step, each of which can be None."""
    if not isinstance(whole, Items | str):
        raise Fault(f"Only a list or a text can be sliced, and this is {called(whole)}.")
    start, stop, step = (None if end is None else values.as_whole(end) for end in ends)
    if step == 0:
        raise Fault("A slice cannot go in steps of 0.")
    wanted = slice(start, stop, step)
    length = len(range(len(whole))[wanted])
    if isinstance(whole, str):
        budget.spend(length // limits.CHARACTERS_A_STEP)
        return whole[wanted]
    budget.spend(length)
    return values.as_list(whole[wanted])


def without(items: Items, item: Value, budget: Budget) -> Items | None:
    """The list less the first such item, or None if it has none."""
    budget.spend(weight(items))
    if item not in items:
        return None
    at = items.index(item)
    return values.as_list((*items[:at], *items[at + 1 :]))
