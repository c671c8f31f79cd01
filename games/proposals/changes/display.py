"""A proposal's changes as its voters read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.engine.settings.definitions import Settings, declared
from games.engine.settings.descriptions import setting_in_words
from games.engine.text import markup
from games.engine.text.words import one_stop
from games.panel.buttons import Button
from games.proposals.changes import dry_run, waiting_changes
from games.proposals.corrections import Settlement, settle_change
from games.proposals.models import Change, ChangeStatus
from games.rulebook.changes.base import kind_of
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
    # For one that holds a script: its text and its read-back.
    script: tuple[str, str] | None = None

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
    lines += [edits.in_words(edit) for edit in asked.get("edits", ())]
    lines = [markup.without_needless_escapes(line) for line in lines]
    if with_settings:
        for key, value in sorted(asked.get("settings", {}).items()):
            lines.append(one_stop(f"{declared(key).label_for(value)}: {setting_in_words(key, value)}."))
    return lines


def _heading(settings: Settings, asked: dict[str, Any], outcome: Outcome) -> str:
    """If its rule has been renumbered since it was written, the heading gives both numbers."""
    before = outcome.steps[0].before if outcome.steps else None
    if before is None or "rule" not in asked or asked["rule"] == before.number:
        return kind_of(asked).heading(settings)
    renumbered = kind_of(asked | {"rule": before.number})
    return f"{renumbered.describe()} (numbered {asked['rule']} when this was written)"


def shown(
    settings: Settings, position: int, asked: dict[str, Any], outcome: Outcome, change: Change | None = None
) -> ShownChange:
    comparisons = [Comparison(step.before, step.after, settings) for step in outcome.steps]
    reworded = any(each.rewords for each in comparisons)
    instructions = [] if reworded else _instructions(asked, with_settings=not comparisons)
    heading = _heading(settings, asked, outcome)
    script = kind_of(asked).script_and_words(settings)
    return ShownChange(position, heading, comparisons, instructions, outcome.problem, change, script)


def of_undecided(settings: Settings, changes: Sequence[Change], outcomes: Sequence[Outcome]) -> list[ShownChange]:
    # One change may name what another declares.
    declared_here = [
        [*each, None] for change in changes for each in change.asked.get("settings", {}).items() if each[1] is not None
    ]
    settings = Settings([*settings.rows, *declared_here])
    return [
        shown(settings, change.position, change.asked, outcome)
        for change, outcome in zip(changes, outcomes, strict=True)
    ]


def of_decided(change: Change) -> ShownChange:
    problem = change.problem if change.status == ChangeStatus.NEEDS_KEEPER else ""
    steps = dry_run.steps_from_effects(change.effects or [])
    return shown(change.proposal.game.settings, change.position, change.asked, Outcome(steps, problem), change)
