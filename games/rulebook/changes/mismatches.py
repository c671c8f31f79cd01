"""A number or a period that a proposal changes in a rule's words and not in its settings, or the other way round."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from games.engine.schema.fields import Script
from games.engine.settings.definitions import declared
from games.engine.text.words import listed
from games.language.formulas import Formula
from games.rulebook.changes.draft_rulebook import DraftRule, Step
from games.rulebook.merging.values import script_lines
from games.rulebook.text import figures
from games.rulebook.text.figures import Figure

# For each rule, and each way round.
MOST_TOLD = 3
MOST_DIGITS_QUOTED = 6


class Mismatch(NamedTuple):
    # The key of its rule in the draft.
    rule: int
    warning: str


class Use(NamedTuple):
    """A figure in a setting, with its line if that is a script."""

    figure: Figure
    key: str
    line: int | None


def mismatches(steps: Sequence[Step]) -> list[Mismatch]:
    """Each rule is compared as it was before all these steps and after them all."""
    first = {step.after.key: step.before for step in reversed(steps)}
    last = {step.after.key: step.after for step in steps}
    found = []
    for key, after in last.items():
        before = first[key]
        if before and before.settings and after.in_force:
            found += [Mismatch(key, warning) for warning in _warnings(before, after)]
    return found


def _warnings(before: DraftRule, after: DraftRule) -> Iterator[str]:
    if (before.text, before.settings) == (after.text, after.settings):
        return
    old_uses, new_uses = _uses(before.settings), _uses(after.settings)
    old_settings, new_settings = (Counter(use.figure for use in uses) for uses in (old_uses, new_uses))
    old_words, new_words = (_in_words(rule.text, old_settings + new_settings) for rule in (before, after))
    for figure in _left_behind(old_words, new_words, old_settings, new_settings):
        change = _change_of(figure, old_words, new_words)
        yield f"The words of rule {after.number} would {change}, but {figure} would still stand in {_places(figure, new_uses)}."
    for figure in _left_behind(old_settings, new_settings, old_words, new_words):
        change = _change_of(figure, old_settings, new_settings)
        yield f"The settings of rule {after.number} would {change}, but its words would still say {figure}."


def _in_words(text: str, in_settings: Counter[Figure]) -> Counter[Figure]:
    """A script may have `WAIT = 3` for the words' "three days", so a period that no setting has stands for its count."""
    found: Counter[Figure] = Counter()
    for figure in figures.in_words(text):
        if figure.count and figure not in in_settings and Figure(figure.count) in in_settings:
            found[Figure(figure.count)] += 1
        else:
            found[figure] += 1
    return found


def _left_behind(
    old: Counter[Figure], new: Counter[Figure], other_old: Counter[Figure], other_new: Counter[Figure]
) -> list[Figure]:
    """The figures that go from one side and stay on the other. One that is used twice may rightly stay once."""
    found = []
    for figure in old - new:
        if not (other_old[figure] and other_new[figure]):
            continue
        is_untouched = other_new[figure] >= other_old[figure]
        if figure.is_everywhere:
            is_left = is_untouched and bool(new - old)
        else:
            is_left = is_untouched or not new[figure]
        if is_left:
            found.append(figure)
    return found[:MOST_TOLD]


def successor_of(figure: Figure, old: Counter[Figure], new: Counter[Figure]) -> Figure | None:
    """The one that takes its place, if no other of its sort comes or goes."""
    gone, come = ([each for each in side if type(each.value) is type(figure.value)] for side in (old - new, new - old))
    return come[0] if len(gone) == len(come) == 1 else None


def _change_of(figure: Figure, old: Counter[Figure], new: Counter[Figure]) -> str:
    successor = successor_of(figure, old, new)
    if successor and _may_be_quoted(successor):
        return f"change {figure} to {successor}"
    return f"change or drop {figure}"


def _may_be_quoted(figure: Figure) -> bool:
    """A warning cannot be hidden with its proposal, and a long number could be somebody's telephone."""
    return len(re.sub("[^0-9]", "", str(figure))) <= MOST_DIGITS_QUOTED


def _places(figure: Figure, uses: list[Use]) -> str:
    places = []
    for use in uses:
        if use.figure == figure:
            line = f"line {use.line} of " if use.line else ""
            places.append(f'{line}"{declared(use.key).label}"')
    return listed(list(dict.fromkeys(places))[:MOST_TOLD])


def _uses(settings: Mapping[str, Any]) -> list[Use]:
    found = []
    for key, stored in sorted(settings.items()):
        value = declared(key).load(stored)
        if isinstance(value, Script):
            for number, line in enumerate(script_lines(value), 1):
                found += [Use(figure, key, number) for figure in figures.in_code(line)]
        else:
            found += [Use(figure, key, None) for figure in _in_value(value)]
    return found


def _in_value(value: Any) -> list[Figure]:
    match value:
        case bool() | None:
            return []
        case timedelta():
            return [Figure(value)]
        case int() | Decimal():
            return [Figure(abs(Decimal(value)))]
        case Formula():
            return figures.in_code(str(value))
        case Mapping():
            return _in_value([each for _, each in sorted(value.items(), key=str)])
        case list() | tuple():
            return [figure for each in value for figure in _in_value(each)]
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        return _in_value([getattr(value, field.name) for field in dataclasses.fields(value)])
    return figures.in_words(str(value))
