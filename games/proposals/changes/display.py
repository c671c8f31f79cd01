"""A proposal's changes as its voters read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from games.engine.settings.definitions import declared
from games.engine.settings.descriptions import setting_in_words
from games.engine.text import markup
from games.engine.text.words import one_stop
from games.ledger import amounts
from games.panel.buttons import Button
from games.proposals.changes import dry_run, waiting_changes
from games.proposals.corrections import Settlement, settle_change
from games.proposals.models import Change, ChangeStatus
from games.rulebook.changes.draft_rulebook import Outcome
from games.rulebook.changes.previews import Comparison
from games.rulebook.text import edits


@dataclass(frozen=True)
class ShownChange:
    position: int
    heading: str
    comparisons: list[Comparison]
    # What it asks, in words, where no comparison can show that.
    instructions: list[str]
    problem: str = ""
    change: Change | None = None

    @cached_property
    def offered(self) -> Comparison | None:
        """The wording that the clerk offers, for one that waits."""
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


def heading_of(asked: dict[str, Any]) -> str:
    match asked["kind"]:
        case "enact":
            return f"Enact a rule: {asked['title']}"
        case "transmute" if "mutable" in asked:
            return f"Transmute rule {asked['rule']}, making it {'mutable' if asked['mutable'] else 'immutable'}"
        case "renumber":
            return f"Renumber rule {asked['rule']} as {asked['to']}"
        case "replace_everywhere":
            return f"Replace {edits.quoted(asked['old'])} with {edits.quoted(asked['new'])} in every mutable rule"
        case "adjust":
            return f"{asked.get('member', 'The game')}: {amounts.signed(Decimal(asked['amount']))} {asked['tracker']}"
        case "victory":
            return f"Declare {asked['member']} the winner"
        case "by_hand":
            return "For a keeper to do"
    return f"{asked['kind'].capitalize()} rule {asked['rule']}"


def instructions_of(asked: dict[str, Any], *, settings: bool) -> list[str]:
    lines = [asked["text"]] if "text" in asked else []
    lines += [edits.in_words(edit) for edit in asked.get("edits", ())]
    lines = [markup.without_needless_escapes(line) for line in lines]
    given = asked.get("settings", {}) if settings else {}
    return lines + [
        one_stop(f"{declared(key).label}: {setting_in_words(key, value)}.") for key, value in sorted(given.items())
    ]


def shown(position: int, asked: dict[str, Any], outcome: Outcome, change: Change | None = None) -> ShownChange:
    comparisons = [Comparison(step.before, step.after) for step in outcome.steps]
    reworded = any(each.rewords for each in comparisons)
    instructions = [] if reworded else instructions_of(asked, settings=not comparisons)
    heading, before = heading_of(asked), outcome.steps[0].before if outcome.steps else None
    if before and asked.get("rule", before.number) != before.number:
        heading = f"{heading_of(asked | {'rule': before.number})} (numbered {asked['rule']} when this was written)"
    return ShownChange(position, heading, comparisons, instructions, outcome.problem, change)


def of_undecided(changes: Sequence[Change], outcomes: Sequence[Outcome]) -> list[ShownChange]:
    return [shown(change.position, change.asked, outcome) for change, outcome in zip(changes, outcomes, strict=True)]


def of_decided(change: Change) -> ShownChange:
    problem = change.problem if change.status == ChangeStatus.NEEDS_KEEPER else ""
    return shown(change.position, change.asked, Outcome(dry_run.restored(change.effects or []), problem), change)
