"""The edits to a rule's settings that would match a figure changed in its words. The author chooses among them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import reduce
from typing import Any, NamedTuple

from rest_framework.exceptions import ValidationError

from games.engine.schema.fields import ScriptField
from games.engine.settings.definitions import declared
from games.engine.time import durations
from games.rulebook.changes.mismatches import successor_of
from games.rulebook.text import figures
from games.rulebook.text.figures import Figure

MOST_OFFERED = 8
STORED_PERIOD = re.compile(r"PT?[0-9][0-9DHMSTW.]*")
BUTTON = re.compile(r"""@\w+\(\s*(["'])(?P<title>.+?)\1""")

Path = tuple[str | int, ...]


class MatchingEdit(NamedTuple):
    key: str
    # Within the setting's stored value. In a script it is the index of a line.
    path: Path
    stored: Any
    # For the author: where it is, and how it reads before and after.
    place: str
    before: str
    after: str


def changed_figures(old_text: str, new_text: str) -> Iterator[tuple[Figure, Figure]]:
    """Each that the new words drop, with the one that plainly takes its place."""
    old, new = Counter(figures.in_words(old_text)), Counter(figures.in_words(new_text))
    for figure in old - new:
        if successor := successor_of(figure, old, new):
            yield figure, successor


def matching_edits(old_text: str, new_text: str, settings: Mapping[str, Any]) -> list[MatchingEdit]:
    found: list[MatchingEdit] = []
    for figure, successor in changed_figures(old_text, new_text):
        for key in sorted(settings):
            if declared(key).is_shown:
                found += _in_setting(key, settings[key], figure, successor)
    return [edit for edit in found[:MOST_OFFERED] if _is_sound(edit, settings)]


def with_edits(settings: Mapping[str, Any], edits: list[MatchingEdit]) -> dict[str, Any]:
    """Only the settings that they change."""
    changed = {}
    for key in {edit.key for edit in edits}:
        own = [edit for edit in edits if edit.key == key]
        parts = reduce(lambda value, edit: _put(value, edit.path, edit.stored), own, _in_parts(key, settings[key]))
        changed[key] = "\n".join(parts) if _is_a_script(key) else parts
    return changed


def _is_a_script(key: str) -> bool:
    return isinstance(declared(key).field, ScriptField)


def _in_parts(key: str, stored: Any) -> Any:
    return stored.split("\n") if _is_a_script(key) else stored


def _in_setting(key: str, stored: Any, old: Figure, new: Figure) -> Iterator[MatchingEdit]:
    parts = _in_parts(key, stored)
    for path, value in _leaves(parts):
        place = _place(key, stored, path)
        if STORED_PERIOD.fullmatch(value):
            if isinstance(new.value, timedelta) and durations.parse(value) == old.value:
                yield MatchingEdit(key, path, durations.iso(new.value), place, str(old), str(new))
        elif changed := figures.with_another(value, old, new):
            yield MatchingEdit(key, path, changed, place, value.strip(), changed.strip())


def _leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    match value:
        case dict():
            for name in sorted(value):
                yield from _leaves(value[name], (*path, name))
        case list():
            for index, item in enumerate(value):
                yield from _leaves(item, (*path, index))
        case _:
            yield path, str(value)


def _place(key: str, stored: Any, path: Path) -> str:
    label = declared(key).label_for(stored)
    if not _is_a_script(key):
        return ", ".join([label, *(step.replace("_", " ") for step in path[-1:] if isinstance(step, str))])
    line = int(path[0]) + 1
    # What stands at the margin above it is the head of its function.
    heads = [each for each in stored.split("\n")[:line] if each[:1].strip()]
    button = next(filter(None, map(BUTTON.match, reversed(heads[-2:]))), None)
    return f'{label}, line {line}, under "{button["title"]}"' if button else f"{label}, line {line}"


def _put(value: Any, path: Path, leaf: Any) -> Any:
    if not path:
        return leaf
    copied = value.copy()
    copied[path[0]] = _put(value[path[0]], path[1:], leaf)
    return copied


def _is_sound(edit: MatchingEdit, settings: Mapping[str, Any]) -> bool:
    try:
        declared(edit.key).stored(with_edits(settings, [edit])[edit.key])
    except ValidationError:
        return False
    return True
