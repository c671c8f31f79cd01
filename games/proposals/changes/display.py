"""A proposal's changes as its voters read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from games.engine.settings.definitions import Settings, declared
from games.engine.settings.descriptions import in_words, setting_in_words
from games.engine.text import markup
from games.engine.text.words import capitalised, one_stop
from games.panel.buttons import Button
from games.proposals.changes import dry_run, ready_made, waiting_changes
from games.proposals.corrections import Settlement, settle_change
from games.proposals.models import Change, ChangeStatus
from games.rulebook import numbers
from games.rulebook.changes import instructions
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.draft_rulebook import CONFIRMED, DESCRIBED, DraftRule, Outcome
from games.rulebook.changes.previews import FACTS, Comparison
from games.rulebook.merging.settings import Seen, with_values
from games.rulebook.pages.carried_settings import Carried, carried_by

MERGED_NOW = (
    "The rule has been amended since this was written. That amendment stays, and only what is marked would change."
)
MERGED_THEN = "The rule was amended after this was written. What is marked is this change alone."
NOT_MADE = "None of this was made. It is shown as its author wrote it."
PARTLY_MADE = "Its change to the words was not made. The rest was, and the rule's history shows what has become of it."


@dataclass(frozen=True)
class ShownChange:
    position: int
    heading: str
    comparisons: list[Comparison]
    # What it asks, in words, where no comparison can show that.
    instructions: list[str]
    problem: str = ""
    change: Change | None = None
    # For one that holds a script: its text and its read-back.
    script: tuple[str, str] | None = None
    # Sentences on what its comparisons cannot show.
    remarks: Sequence[str] = ()
    # What it says of the fit between words and settings, with the settings, and the words if those are not shown.
    claim: str = ""
    claimed_settings: Sequence[Carried] = ()
    claimed_words: str = ""

    @property
    def can_be_proposed_again(self) -> bool:
        return self.change is not None and ready_made.can_be_proposed_again(self.change)

    @property
    def is_of_an_awaited_rule(self) -> bool:
        """One that a proposal has yet to enact, and which has no page."""
        if self.change and self.change.rule_id:
            return False
        return any(isinstance(each.before, DraftRule) and each.before.key < 0 for each in self.comparisons)

    @cached_property
    def offered(self) -> Comparison | None:
        """The wording that the clerk offers for a change that waits for a keeper."""
        step = waiting_changes.offered_wording(self.change) if self.change else None
        return Comparison(step.before, step.after) if step else None

    @property
    def accepting(self) -> Button | None:
        if self.change is None or self.offered is None:
            return None
        values = {
            "proposal": self.change.proposal.number,
            "change": self.change.position,
            "how": Settlement.AS_OFFERED.value,
            "reason": "The clerk's wording says what the members voted for.",
        }
        return Button("Accept this wording", settle_change, values)


def _instructions(asked: dict[str, Any], *, with_settings: bool) -> list[str]:
    lines = [asked["text"]] if "text" in asked else []
    lines += [f"{capitalised(instructions.of_edit(edit))}." for edit in asked.get("edits", ())]
    lines = [markup.without_needless_escapes(line) for line in lines]
    if with_settings:
        for key, value in sorted(asked.get("settings", {}).items()):
            lines.append(one_stop(f"{declared(key).label_for(value)}: {setting_in_words(key, value)}."))
    return lines


def _heading(settings: Settings, asked: dict[str, Any], outcome: Outcome) -> str:
    """If its rule has been renumbered since it was written, the heading gives both numbers."""
    before = outcome.steps[0].before if outcome.steps else None
    if before is None or "rule" not in asked or numbers.same(asked["rule"], before.number):
        return kind_of(asked).heading(settings)
    renumbered = kind_of(asked | {"rule": before.number})
    return f"{renumbered.describe()} (numbered {asked['rule']} when this was written)"


def shown(
    settings: Settings,
    position: int,
    asked: dict[str, Any],
    outcome: Outcome,
    change: Change | None = None,
    seen: Seen | None = None,
) -> ShownChange:
    kind = kind_of(asked)
    steps = [step for step in outcome.steps if step.event != CONFIRMED]
    comparisons = [Comparison(step.before, step.after, settings) for step in steps]
    reworded = any(each.rewords for each in comparisons)
    remarks = [kind.explanation()]
    if steps and kind.edits_a_rule and _is_merged(asked, steps[0].after):
        remarks.append(MERGED_THEN if change else MERGED_NOW)
    if seen and not outcome.steps:
        comparisons = [_as_written(settings, asked, seen)]
    instructions = [] if reworded else _instructions(asked, with_settings=not comparisons)
    if kind.edits_a_rule and not outcome.steps:
        instructions += [f"{FACTS[name]}: {in_words(asked[name]) or 'none'}." for name in DESCRIBED if name in asked]
    plain = ShownChange(
        position,
        _heading(settings, asked, outcome),
        comparisons,
        instructions,
        outcome.problem,
        change,
        kind.script_and_words(settings),
        [remark for remark in remarks if remark],
    )
    return _with_its_claim(plain, settings, asked, outcome) if asked.get("settings_fit") else plain


def _is_merged(asked: dict[str, Any], rule: DraftRule) -> bool:
    return any(rule.settings.get(key) != value for key, value in asked.get("settings", {}).items())


def _as_written(settings: Settings, asked: dict[str, Any], seen: Seen) -> Comparison:
    """For a change that makes no step: the difference from the settings that its author saw."""
    before = DraftRule(0, asked["rule"], "", "", settings=with_values({}, seen))
    return Comparison(before, replace(before, settings=with_values({}, asked.get("settings", {}))), settings)


def _with_its_claim(plain: ShownChange, settings: Settings, asked: dict[str, Any], outcome: Outcome) -> ShownChange:
    if not kind_of(asked).edits_a_rule:
        return replace(plain, claim="It says that the new words need no new settings, in any rule.")
    claim = "It says that the rule's settings fit its words, so adopting it leaves the rule confirmed."
    if not outcome.steps:
        return replace(plain, claim=claim)
    step = outcome.steps[0]
    words = "" if step.rewords else markup.without_needless_escapes(step.after.text)
    carried = carried_by(step.after, settings, with_precedence=False)
    return replace(plain, claim=claim, claimed_settings=carried, claimed_words=words)


def _noting_if_idle(each: ShownChange, change: Change, outcome: Outcome, remark: str) -> ShownChange:
    if outcome.problem or not change.kind.edits_a_rule:
        return each
    if outcome.steps and (each.claim or outcome.steps[0].event != CONFIRMED):
        return each
    return replace(each, remarks=[remark])


def of_undecided(settings: Settings, changes: Sequence[Change], outcomes: Sequence[Outcome]) -> list[ShownChange]:
    # One change may name what another declares.
    declared_here = [
        [*each, None] for change in changes for each in change.asked.get("settings", {}).items() if each[1] is not None
    ]
    settings = Settings([*settings.rows, *declared_here])
    found = []
    for change, outcome in zip(changes, outcomes, strict=True):
        each = shown(settings, change.position, change.asked, outcome, seen=change.settings_seen)
        found.append(
            _noting_if_idle(each, change, outcome, "The rule is that way already, so this would change nothing.")
        )
    return found


def of_decided(change: Change) -> ShownChange:
    problem = change.problem if change.status == ChangeStatus.NEEDS_KEEPER else ""
    outcome = Outcome(dry_run.steps_from_effects(change.effects or []), problem)
    each = shown(change.proposal.game.settings, change.position, change.asked, outcome, change, change.settings_seen)
    if change.kind.edits_a_rule and change.status in (ChangeStatus.NEEDS_KEEPER, ChangeStatus.WAIVED):
        return replace(each, remarks=[PARTLY_MADE if change.effects else NOT_MADE], claim="")
    if change.status != ChangeStatus.APPLIED:
        return each
    if change.problem and change.kind.changes_rules:
        return replace(each, remarks=["A keeper made this by hand. The rule's history shows what was done."])
    return _noting_if_idle(each, change, outcome, "The rule was that way already, so this changed nothing.")
