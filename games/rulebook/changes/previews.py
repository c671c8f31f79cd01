"""What a change does, for those who write it and those who vote on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.events import SettingsChanged
from games.engine.schema.fields import ScriptField
from games.engine.settings.definitions import MECHANISMS, Settings, declared
from games.engine.settings.descriptions import in_words, setting_in_words
from games.engine.text.words import listed, one_stop
from games.rulebook.changes import confirmation, rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, Outcome, Step
from games.rulebook.changes.mismatches import mismatches
from games.rulebook.merging.lines import hunks
from games.rulebook.merging.values import script_lines
from games.rulebook.models import Wording
from games.rulebook.text import diffs

FACTS = {
    "number": "Number",
    "title": "Title",
    "category": "Category",
    "mutable": "Mutable",
    "precedence": "Claims precedence",
}


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str
    # For a script, whose `before` and `after` are read-backs: its lines, each marked "ins", "del" or not at all.
    lines: Sequence[tuple[str, str]] = ()
    # For a setting with several fields: its two descriptions word by word, so that the field which changes stands out.
    runs: Sequence[diffs.Run] = ()


@dataclass(frozen=True)
class Comparison:
    """A rule before and after. With no `before` it is new."""

    before: DraftRule | Wording | None
    after: DraftRule | Wording
    # For the titles of the values that its settings name.
    in_force: Settings = field(default_factory=lambda: Settings(()))

    @property
    def texts(self) -> tuple[str, str]:
        return (
            self.before.text if self.before and self.before.in_force else "",
            self.after.text if self.after.in_force else "",
        )

    @property
    def rewords(self) -> bool:
        return len(set(self.texts)) > 1

    @property
    def differences(self) -> list[Difference]:
        return self._different_facts() + self._different_settings()

    def _different_facts(self) -> list[Difference]:
        if self.before is None:
            return []
        found = []
        for name, label in FACTS.items():
            was = getattr(self.before, name)
            now = getattr(self.after, name)
            if was != now:
                found.append(Difference(label, in_words(was) or "none", in_words(now) or "none"))
        return found

    def _different_settings(self) -> list[Difference]:
        old = self.before.settings if self.before else {}
        new = self.after.settings if self.after.in_force else {}
        known = Settings([*self.in_force.rows, *([key, value, None] for key, value in new.items())])
        found = []
        for key in sorted({*old, *new}):
            if old.get(key) != new.get(key) and declared(key).is_shown:
                was = setting_in_words(key, old.get(key), known)
                now = setting_in_words(key, new.get(key), known)
                label = declared(key).label_for(new.get(key, old.get(key)))
                is_a_script = isinstance(declared(key).field, ScriptField)
                lines = _marked_lines(old.get(key) or "", new.get(key) or "") if is_a_script else ()
                has_fields = isinstance(old.get(key), dict) and isinstance(new.get(key), dict)
                found.append(Difference(label, was, now, lines, diffs.compare(was, now) if has_fields else ()))
        return found


def _marked_lines(old: str, new: str) -> list[tuple[str, str]]:
    """The lines that are marked are those that a merge would take this to change."""
    before, after = script_lines(old), script_lines(new)
    if not before:
        return [("", line) for line in after]
    marked = []
    added: list[tuple[str, str]] = []
    position = 0
    for hunk in hunks(before, after):
        # In a run of changed lines, all the old ones come first.
        if hunk.start > position:
            marked += [*added, *(("", line) for line in before[position : hunk.start])]
            added = []
        marked += [("del", line) for line in before[hunk.start : hunk.end]]
        added += [("ins", line) for line in hunk.lines]
        position = hunk.end
    return [*marked, *added, *(("", line) for line in before[position:])]


def warnings(
    before: Settings, book: DraftRulebook, outcomes: Sequence[Outcome], *, drift: bool = True, problems: bool = True
) -> list[str]:
    """`book` is as the changes leave it. They go in a post's result, which cannot be hidden, so they quote nobody."""
    steps = [step for outcome in outcomes for step in outcome.steps]
    after = rule_storage.settings_of(book)
    found = []
    for position, outcome in enumerate(outcomes, 1):
        if problems and outcome.problem:
            found.append(f"As the rules stand, change {position} would wait for a keeper.")
    found += _of_outranked_settings(book, steps, after)
    if drift:
        for rule in confirmation.drifted(steps):
            found.append(
                f"The words of rule {rule.number} would change and its settings would not, "
                "so it would be unconfirmed until a vote or a keeper says that they still fit."
            )
    at_odds = mismatches(steps)
    found += [each.warning for each in at_odds]
    found += _of_words_left_behind(outcomes, {each.rule for each in at_odds})
    change = SettingsChanged(before, after)
    for mechanism in MECHANISMS.values():
        if change.stops(mechanism):
            found.append(f"No rule would provide for {mechanism.name} any more.")
    for key, cause in rule_storage.new_faults(before, after):
        found.append(f'"{declared(key).label}" would stop working. {cause}')
    return found


def _of_outranked_settings(book: DraftRulebook, steps: Sequence[Step], after: Settings) -> list[str]:
    found = []
    for step in steps:
        if not step.after.in_force:
            continue
        carried = step.before.settings if step.before else {}
        for key, value in step.after.settings.items():
            winner = after.rule(declared(key))
            # A new rule is given another key once its proposal has been tried, so it is also known by its number.
            if not winner or winner == step.after.number or book.rules[winner].key == step.after.key:
                continue
            if value != carried.get(key):
                stays = setting_in_words(key, after.stored[key])
                outranked = f"rule {winner} outranks rule {step.after.number}"
                found.append(one_stop(f'"{declared(key).label}" would have no effect: {outranked}, and says {stays}.'))
    return found


def _of_words_left_behind(outcomes: Sequence[Outcome], told_of: set[int]) -> list[str]:
    found = []
    for outcome in outcomes:
        if not outcome.unworded:
            continue
        rule = outcome.steps[0].after
        if rule.key in told_of or outcome.steps[0].claims_a_fit:
            continue
        others = [step for each in outcomes if each is not outcome for step in each.steps]
        if any(step.after.key == rule.key and step.rewords for step in others):
            continue
        labels = listed(f'"{declared(key).label}"' for key in outcome.unworded)
        found.append(
            f"The words of rule {rule.number} would not follow the change to {labels}, "
            "so check that they would still be true."
        )
    return found
