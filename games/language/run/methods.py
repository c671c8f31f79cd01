"""The methods of texts, lists, tables and times that change nothing. Each spends its steps before it does its work."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo

from games.engine import limits as site_limits
from games.language import limits
from games.language.errors import Fault
from games.language.run import library, values
from games.language.run.budget import Budget
from games.language.run.values import Items, Table, Value, as_text

UNSPACED = re.compile(r"\S+")
# Each takes the text, and then its values by the names that `vocabulary.METHODS` gives them.
SIMPLE: dict[str, Callable[..., Value]] = {
    "lower": str.lower,
    "upper": str.upper,
    "strip": str.strip,
    "startswith": lambda text, start: text.startswith(as_text(start)),
    "endswith": lambda text, end: text.endswith(as_text(end)),
    "count": lambda text, item: text.count(as_text(item)),
}


def call_method(whole: Value, name: str, given: dict[str, Value], budget: Budget, zone: tzinfo) -> Value:
    match whole, name:
        case Table(), "get":
            budget.spend(values.weight(given["key"]))
            return whole.get(values.as_key(given["key"]), given.get("default"))
        case Table(), "keys" | "values":
            budget.spend(len(whole))
            return values.as_list(whole if name == "keys" else whole.values())
        case Items(), "count" | "index":
            budget.spend(values.weight(whole))
            return whole.count(given["item"]) if name == "count" else _place_of(given["item"], whole)
        case datetime(), "plus_months":
            return _months_later(whole, values.as_whole(given["count"]), zone)
        case str(), _:
            budget.spend(values.weight(whole))
            return _on_text(whole, name, given, budget)
    raise Fault(f"There is no .{name}() for {values.called(whole)}.")


def _place_of(item: Value, items: Items) -> int:
    if item not in items:
        raise Fault("This list has no such item. Test for it first, with: if item in items.")
    return items.index(item)


def _months_later(moment: datetime, count: int, zone: tzinfo) -> datetime:
    """The same day and time of day, or the month's last day if it has no such day."""
    local = moment.astimezone(zone)
    year, months_past = divmod(local.year * 12 + local.month - 1 + count, 12)
    # A year that is only just out of range is left for `checked_time` to refuse.
    year = max(site_limits.FIRST_YEAR - 2, min(year, site_limits.LAST_YEAR + 2))
    day = min(local.day, calendar.monthrange(year, months_past + 1)[1])
    return values.checked_time(local.replace(year=year, month=months_past + 1, day=day).astimezone(UTC))


def _on_text(text: str, name: str, given: dict[str, Value], budget: Budget) -> Value:
    match name:
        case "words":
            return _runs_of(library.WORD, text, budget)
        case "split" if given.get("separator") is None:
            return _runs_of(UNSPACED, text, budget)
        case "split":
            return _split(text, as_text(given["separator"]), budget)
        case "join":
            texts = values.as_items(given["texts"])
            budget.spend(len(texts) + values.weight(texts))
            result: Value = library.joined_texts(map(as_text, texts), text)
        case "replace":
            old, new = as_text(given["old"]), as_text(given["new"])
            values.checked_length(len(text) + text.count(old) * (len(new) - len(old)))
            result = text.replace(old, new)
        case _ if name in SIMPLE:
            result = SIMPLE[name](text, **given)
        case _:
            raise Fault(f"There is no .{name}() for a text.")
    if isinstance(result, str):
        budget.spend(values.checked_length(len(result)) // limits.CHARACTERS_A_STEP)
    return result


def _runs_of(pattern: re.Pattern[str], text: str, budget: Budget) -> Items:
    runs = []
    for found in pattern.finditer(text):
        budget.spend(1)
        runs.append(found[0])
    return values.as_list(runs)


def _split(text: str, separator: str, budget: Budget) -> Items:
    if not separator:
        raise Fault("A text cannot be split at an empty text. A for goes through its letters.")
    count = text.count(separator) + 1
    values.check_size(count)
    budget.spend(count)
    return values.as_list(text.split(separator))
