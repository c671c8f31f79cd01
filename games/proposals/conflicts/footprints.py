"""What one proposal touches. Two footprints tell at a glance whether their proposals need to be tried together."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.record import facts
from games.proposals.changes.dry_run import DryRun, sentences_of, settings_relied_on
from games.proposals.models import Change
from games.rulebook.changes import draft_rulebook
from games.rulebook.merging import values
from games.rulebook.settings import MOST_MUTABLE


class Bits(dict[str, int]):
    """Gives each name a bit, so that a set of names is one number. A thousand sets of every rule then stay small."""

    def of(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= 1 << self.setdefault(name, len(self))
        return mask


class Given(NamedTuple):
    """A value that a proposal gives a setting."""

    digest: str
    has_parts: bool
    # The rule in which it would be merged with other changes, or None if it replaces whatever is there.
    merged_in: int | str | None

    def displaces(self, other: "Given") -> bool:
        are_merged = self.merged_in is not None and self.merged_in == other.merged_in
        return self.digest != other.digest and not (are_merged and (self.has_parts or other.has_parts))


@dataclass(frozen=True)
class Footprint:
    number: int
    # The unfinished proposals that it depends on, at any remove.
    awaited: frozenset[int]
    # For each of its changes, why it could not be made today, or "".
    problems: list[str]
    # In characters: what its own changes search, and all the work of trying it.
    searched: int
    work: int
    # By the setting's key.
    given: dict[str, Given]
    names_a_free_number: bool
    # The rest are sets, as `Bits` makes them. The first two are of rules' numbers.
    rules: int
    new_rules: int
    settings_relied_on: int
    settings_touched: int
    sentences: int

    def may_meet(self, other: "Footprint") -> bool:
        shared = self.rules & other.rules
        if not (self.names_a_free_number or other.names_a_free_number):
            # The clerk would give both the same new number today, but gives the later one another.
            shared &= ~self.new_rules
        relied_on = self.settings_relied_on | other.settings_relied_on
        return bool(shared or relied_on & self.settings_touched & other.settings_touched)


def footprint_of(dry_run: DryRun, number: int, bits: Bits) -> Footprint:
    changes = dry_run.changes(number)
    book, outcomes = dry_run.alone(number)
    steps = [step for outcome in outcomes for step in outcome.steps]
    touched = [rule for step in steps for rule in step.rules]
    targets = {change.rule_id for change in changes}
    rules = {rule.number.lower() for rule in touched}
    rules |= {rule.number.lower() for rule in dry_run.book.rules.values() if rule.key in targets}
    if dry_run.book.most_mutable and any(step.before is None or step.event == "Transmuted" for step in steps):
        rules.add(MOST_MUTABLE.key)
    named = draft_rulebook.numbers_named(change.asked for change in changes)
    relied_on = settings_relied_on(changes)
    return Footprint(
        number=number,
        awaited=frozenset(dry_run.awaited(number)),
        problems=[outcome.problem for outcome in outcomes],
        searched=book.searched,
        work=dry_run.work_of(number),
        given=_values_given(changes),
        names_a_free_number=not named <= dry_run.book.rules.keys(),
        rules=bits.of(rules),
        new_rules=bits.of(each for each in book.rules if each not in dry_run.book.rules),
        settings_relied_on=bits.of(relied_on),
        settings_touched=bits.of({*relied_on, *(key for rule in touched for key in rule.settings)}),
        sentences=bits.of(_sentences_changed(dry_run, number)),
    )


def _values_given(changes: Iterable[Change]) -> dict[str, Given]:
    """Where several changes give one setting, the last counts."""
    given = {}
    for change in changes:
        for key, value in change.asked.get("settings", {}).items():
            merged_in = None
            if change.kind.seen is not None:
                merged_in = change.rule_id or change.asked["rule"].lower()
            digest = facts.digest(json.dumps(value, sort_keys=True))
            given[key] = Given(digest, values.has_parts(key, value), merged_in)
    return given


def _sentences_changed(dry_run: DryRun, number: int) -> Iterator[str]:
    """A short name for each sentence of today's rules that it rewords."""
    for key, (old, new) in dry_run.rewordings(number).items():
        for sentence in sentences_of(old) - sentences_of(new):
            yield hashlib.sha256(f"{key} {sentence}".encode()).hexdigest()[:16]
