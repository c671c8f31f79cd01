"""What a change does, for those who write it and those who vote on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.events import SettingsChanged
from games.engine.settings.definitions import MECHANISMS, Settings, declared
from games.engine.settings.descriptions import in_words, setting_in_words
from games.engine.text.words import listed, one_stop
from games.rulebook.changes import draft_rulebook, rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, Outcome
from games.rulebook.models import Wording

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


@dataclass(frozen=True)
class Comparison:
    """A rule before and after. With no `before` it is new."""

    before: DraftRule | Wording | None
    after: DraftRule | Wording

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
        facts = (
            [(label, getattr(self.before, name), getattr(self.after, name)) for name, label in FACTS.items()]
            if self.before
            else []
        )
        found = [
            Difference(label, in_words(was) or "none", in_words(now) or "none")
            for label, was, now in facts
            if was != now
        ]
        old, new = self.before.settings if self.before else {}, self.after.settings if self.after.in_force else {}
        changed = [key for key in sorted({*old, *new}) if old.get(key) != new.get(key)]
        return found + [
            Difference(declared(key).label, setting_in_words(key, old.get(key)), setting_in_words(key, new.get(key)))
            for key in changed
        ]


def warnings(
    before: Settings, book: DraftRulebook, outcomes: Sequence[Outcome], *, drift: bool = True, problems: bool = True
) -> list[str]:
    """`book` is as the changes leave it. They go in a post's result, which cannot be hidden, so they quote nobody."""
    found = [
        f"As the rules stand, change {at} would wait for a keeper."
        for at, each in enumerate(outcomes, 1)
        if each.problem and problems
    ]
    steps, after = [step for outcome in outcomes for step in outcome.steps], rule_storage.settings_of(book)
    for step in steps:
        for key, value in step.after.settings.items():
            winner = after.rule(declared(key))
            changed = step.after.in_force and value != (step.before.settings.get(key) if step.before else None)
            if changed and winner and book.sheets[winner].key != step.after.key:
                stays = setting_in_words(key, after.stored[key])
                outranked = f"rule {winner} outranks rule {step.after.number}"
                found.append(one_stop(f'"{declared(key).label}" would have no effect: {outranked}, and says {stays}.'))
    for sheet in draft_rulebook.drifted(steps) if drift else ():
        found.append(
            f"The words of rule {sheet.number} would change and its settings would not, so it would be unconfirmed until a keeper has looked."
        )
    found += _of_words_left_behind(outcomes)
    found += [
        f"No rule would provide for {each.name} any more."
        for each in filter(SettingsChanged(before, after).stops, MECHANISMS.values())
    ]
    return found + [
        f'"{declared(key).label}" would stop working. {cause}' for key, cause in rule_storage.new_faults(before, after)
    ]


def _of_words_left_behind(outcomes: Sequence[Outcome]) -> list[str]:
    found = []
    for outcome in outcomes:
        if not outcome.unworded:
            continue
        sheet = outcome.steps[0].after
        others = [step for each in outcomes if each is not outcome for step in each.steps]
        if any(step.after.key == sheet.key and step.rewords for step in others):
            continue
        labels = listed(f'"{declared(key).label}"' for key in outcome.unworded)
        found.append(
            f"The words of rule {sheet.number} would not follow the change to {labels}, so check that they would still be true."
        )
    return found
