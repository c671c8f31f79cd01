"""Two changes that each pass the check can make a setting that does not."""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any

from rest_framework.exceptions import ValidationError

from games.engine.errors import error_messages
from games.engine.settings.definitions import Settings, declared, faults
from games.rulebook import precedence
from games.rulebook.changes.draft_rulebook import DraftRulebook, Outcome


def why_unreadable(key: str, value: Any) -> str:
    """What is wrong with a merged value by itself, such as a least that is above its most, or "" if nothing is."""
    try:
        declared(key).stored(value)
    except ValidationError as error:
        return error_messages(error.detail)[0][1]
    return ""


def failed_merges(before: DraftRulebook, after: DraftRulebook, outcomes: Sequence[Outcome]) -> dict[int, str]:
    """The problems of the changes whose merged settings cannot work with the rest, by their places in `outcomes`.

    `after` is as all the changes leave the book, since a script may name what a later one declares.
    """
    merging = {place: outcome for place, outcome in enumerate(outcomes) if outcome.merges}
    if not merging:
        return {}
    merges = [merge for outcome in merging.values() for merge in outcome.merges]
    in_force = _in_force(after)
    # Each is tried as if it were in force, as it was when it was proposed.
    rules = {rule.key: rule for rule in after.rules.values()}
    carried = {merge.key: rules[merge.rule].settings.get(merge.key) for merge in merges if merge.rule in rules}
    found = _faults(in_force | carried)
    problems = {}
    for place, outcome in merging.items():
        for merge in outcome.merges:
            if merge.key in found:
                problems[place] = merge.failure(found[merge.key])
    if problems or not found:
        return problems
    as_written = {merge.key: merge.given for merge in merges}
    excused = {*_faults(_in_force(before)), *_faults(in_force | as_written)}
    for key in sorted(found.keys() - excused)[:1]:
        cause = f'"{declared(key).label}" would stop working. {found[key]}'
        problems = {place: outcome.merges[0].failure(cause) for place, outcome in merging.items()}
    return problems


def _in_force(book: DraftRulebook) -> dict[str, Any]:
    return {key: value for key, value, _ in precedence.in_force(book.rules.values())}


def _faults(values: Mapping[str, Any]) -> dict[str, str]:
    return _faults_of(json.dumps([[key, value, None] for key, value in values.items() if value is not None]))


@functools.lru_cache(maxsize=64)
def _faults_of(rows: str) -> dict[str, str]:
    """The first of each setting. Two proposals mostly make the same settings in either order, so this is remembered."""
    return dict(reversed(list(faults(Settings(json.loads(rows))))))
