"""What an amendment makes of the settings that its rule carries now."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.rulebook.merging import values

# By key: the values that a change's author saw of the settings that it gives. None stands for one that was not there.
Seen = Mapping[str, Any]
# Given a setting's key and a stored value, it says what is wrong with that, or "" if nothing is.
ValueCheck = Callable[[str, Any], str]


@dataclass(frozen=True)
class Merge:
    """A setting that comes out as neither its author nor anyone else wrote it."""

    # The key of its rule in the draft.
    rule: int
    key: str
    given: Any
    # Such as 'The script "shop" of rule 2'.
    subject: str

    def failure(self, cause: str) -> str:
        return f"{self.subject} has changed since this was written, and would not work with both changes. {cause}"


@dataclass
class Amended:
    settings: dict[str, Any]
    merges: list[Merge] = field(default_factory=list)
    problem: str = ""


def with_values(settings: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A setting that is given as None is removed."""
    return {key: value for key, value in {**settings, **given}.items() if value is not None}


def amended(
    rule: Any, given: Mapping[str, Any], seen: Seen | None, why_unreadable: ValueCheck | None = None
) -> Amended:
    """`rule` is a DraftRule. Where it is not known what the author saw, what they give replaces what is there."""
    made = dict(given)
    merges = []
    for key in sorted(given.keys() & (seen or {}).keys()):
        value, overlaps = values.merged(key, (seen or {})[key], rule.settings.get(key), given[key])
        subject = _subject(key, rule.number)
        if overlaps and key not in rule.settings:
            return Amended({}, problem=f"{subject} has been removed since this was written.")
        if overlaps:
            where = values.overlap_in_words(overlaps)
            return Amended({}, problem=f"{subject} has changed since this was written, {where}.")
        made[key] = value
        if value is None or value == given[key]:
            continue
        merge = Merge(rule.key, key, given[key], subject)
        if why_unreadable and (cause := why_unreadable(key, value)):
            return Amended({}, problem=merge.failure(cause))
        merges.append(merge)
    return Amended(with_values(rule.settings, made), merges)


def brought_up_to_date(
    seen: Seen, current: Mapping[str, Any], given: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """For an author to look over: their values, with all that has changed since, and the keys of those that overlap."""
    updated = dict(given)
    overlapping = []
    for key in sorted(given.keys() & seen.keys()):
        if given[key] == seen[key]:
            updated[key] = current.get(key)
            continue
        updated[key], overlaps = values.merged(key, seen[key], current.get(key), given[key])
        if overlaps:
            overlapping.append(key)
    return updated, overlapping


def _subject(key: str, number: str) -> str:
    family, _, name = key.rpartition(".")
    return f'The {family.replace("_", " ")} "{name}" of rule {number}'
