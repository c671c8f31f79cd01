"""A three-way merge of settings in their stored form: a record by its fields, and a script by its lines."""

import json
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

from games.rulebook.merging import lines
from games.rulebook.merging.lines import Lines

SCRIPT_PREFIX = "script."
# The way to a part of a value: the names of fields, or the number of a script's line, from 1. Empty for the whole.
Place = tuple[str | int, ...]


class Merged(NamedTuple):
    """Where the sides overlap, `value` has the author's part. None stands for no value."""

    value: Any
    overlaps: list[Place]


def has_parts(key: str, *values: Any) -> bool:
    """Whether the setting is merged. A plain value, such as a period or a list, replaces whatever is there."""
    return key.startswith(SCRIPT_PREFIX) or any(isinstance(value, Mapping) for value in values)


def merged(key: str, seen: Any, current: Any, given: Any) -> Merged:
    """Makes the difference from `seen` to `given` in `current`."""
    if not has_parts(key, seen, current, given):
        return Merged(given, [])
    if key.startswith(SCRIPT_PREFIX) and None not in (seen, current, given) and current not in (seen, given):
        return _merged_script(seen, current, given)
    return _merged_part(seen, current, given, ())


def _merged_part(seen: Any, current: Any, given: Any, place: Place) -> Merged:
    if current in (seen, given):
        return Merged(given, [])
    if given == seen:
        return Merged(current, [])
    sides = [side for side in (seen, current, given) if side is not None]
    # A setting's table or list may be left out when it is empty. Anything else that is left out is not there at all.
    may_be_left_out = len(place) == 1
    if len(sides) == 3 or may_be_left_out:
        if all(isinstance(side, Mapping) for side in sides):
            return _merged_fields(seen or {}, current or {}, given or {}, place)
        if all(_has_named_items(side) for side in sides):
            return _merged_by_name(seen or [], current or [], given or [], place)
    if all(isinstance(side, list) for side in (seen, current, given)):
        return _merged_items(seen, current, given, place)
    return Merged(given, [place])


def _has_named_items(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, Mapping) and "name" in item for item in value)


def _merged_fields(
    seen: Mapping[str, Any], current: Mapping[str, Any], given: Mapping[str, Any], place: Place
) -> Merged:
    value = {}
    overlaps = []
    for name in sorted({*seen, *current, *given}):
        part = _merged_part(seen.get(name), current.get(name), given.get(name), (*place, name))
        overlaps += part.overlaps
        if part.value is not None:
            value[name] = part.value
    return Merged(value, overlaps)


def _merged_by_name(seen: list[Any], current: list[Any], given: list[Any], place: Place) -> Merged:
    """Such as a kind's fields. They keep their present order, unless the author has put them in another."""
    was, now, asked = ({item["name"]: item for item in side} for side in (seen, current, given))
    items, overlaps = _merged_fields(was, now, asked, place)
    is_reordered = [name for name in asked if name in was] != [name for name in was if name in asked]
    order = _interleaved(list(asked), list(now)) if is_reordered else _interleaved(list(now), list(asked))
    return Merged([items[name] for name in order if name in items], overlaps)


def _interleaved(leading: list[str], others: list[str]) -> list[str]:
    """Each name that only `others` has goes before the one that it stood before there."""
    order = list(leading)
    position = len(order)
    for name in reversed(others):
        if name in order:
            position = order.index(name)
        else:
            order.insert(position, name)
    return order


def _merged_items(seen: list[Any], current: list[Any], given: list[Any], place: Place) -> Merged:
    """Such as an action's effects, each of which is treated as one line."""
    sides = [tuple(json.dumps(item, sort_keys=True) for item in side) for side in (seen, current, given)]
    result = lines.merged(*sides)
    return Merged([json.loads(line) for line in result.lines], [place] if result.overlaps else [])


def script_lines(text: str) -> Lines:
    """Without the margins, which mean nothing, and which a browser or a program may add or drop."""
    body = textwrap.dedent(text).strip("\n")
    return tuple(body.split("\n")) if body else ()


def _merged_script(seen: str, current: str, given: str) -> Merged:
    result = lines.merged(script_lines(seen), script_lines(current), script_lines(given))
    return Merged(_in_the_margins_of(current, result.lines), [(at + 1,) for at in result.overlaps])


def _in_the_margins_of(text: str, body: Lines) -> str:
    rows = text.split("\n")
    filled = [at for at, row in enumerate(rows) if row.strip()]
    first, last = filled[0], filled[-1]
    indent = rows[first].removesuffix(script_lines(text)[0])
    indented = textwrap.indent("\n".join(body), indent)
    return "\n".join([*rows[:first], indented, *rows[last + 1 :]])


def overlap_in_words(overlaps: list[Place]) -> str:
    """Follows "has changed since this was written,"."""
    match overlaps[0]:
        case (int(line),):
            return f"at line {line} as it then stood, where this changes it too"
        case (*_, str(name)):
            return f'in "{name.replace("_", " ")}", which this changes too'
    return "and the two changes cannot both be made"
