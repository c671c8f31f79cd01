"""A copy of the rulebook in plain values, on which changes are tried. Previews, conflicts and enactment all go through this."""

from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.engine import limits
from games.rulebook import numbers
from games.rulebook.merging import settings as merging
from games.rulebook.merging.settings import Merge, Seen, ValueCheck
from games.rulebook.text import edits, word_search
from games.rulebook.text.setting_phrases import PhraseSource
from games.rulebook.text.word_search import Manner

Change = Mapping[str, Any]
# The parts of a rule, other than its text and its settings, that a change can give outright.
DESCRIBED = ("title", "category", "precedence")
# The event of a step that only says that a rule's settings fit its words.
CONFIRMED = "Confirmed"


@dataclass(frozen=True)
class DraftRule:
    """A rule. `key` follows it through a renumbering, and is negative for one that is not yet stored."""

    key: int
    number: str
    title: str
    text: str
    category: str = ""
    mutable: bool = True
    precedence: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)
    revision: int = 0
    in_force: bool = True
    # As it stood before the proposal, if that is known. It is no part of what the rule says.
    unconfirmed: bool | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Step:
    """One line of a rule's history."""

    event: str
    before: DraftRule | None
    after: DraftRule
    # Its new words need no new settings: they follow another rule's setting, or the voters said so.
    keeps_the_sense: bool = False
    # The voters said that its settings fit all its words.
    claims_a_fit: bool = False
    # Its change was made in full, and gave a setting a value that its author had not seen there.
    revises_settings: bool = False

    @property
    def rules(self) -> list[DraftRule]:
        """The rule as it was, unless it is new, and as it becomes."""
        return [self.before, self.after] if self.before else [self.after]

    @property
    def rewords(self) -> bool:
        return self.before is not None and self.before.text != self.after.text

    @property
    def changes_settings(self) -> bool:
        return self.after.settings != (self.before.settings if self.before else {})


@dataclass(frozen=True)
class Outcome:
    """A change can do part of its work and still have a problem: its settings apply when its edits do not."""

    steps: tuple[Step, ...] = ()
    problem: str = ""
    # "missing", "immutable", "taken", "done", "full", "text", "merge" or "size".
    fault: str = ""
    # The manner in which each of its edits matched, if it did.
    manners: tuple[Manner | None, ...] = ()
    # The keys of settings that it changes in a rule whose words stay as they were.
    unworded: tuple[str, ...] = ()
    # The values that its rule had for the settings that it gives.
    settings_found: Seen | None = None
    merges: tuple[Merge, ...] = ()


@dataclass(frozen=True)
class TargetRule:
    """The rule that a change was written for, and its text then."""

    key: int
    text: str


Manners = Sequence[Manner | None]


class WorkLimitReached(Exception):
    """The changes would keep the game waiting."""


@dataclass
class DraftRulebook:
    """The rules in force that the changes could touch, by number."""

    rules: MutableMapping[str, DraftRule]
    next_number: int = 1
    # The number that new rules take, and with `renumbers`, amended ones too, if it is free.
    given_number: str | None = None
    renumbers: bool = False
    # A keeper's correction reaches immutable rules too.
    overrides: bool = False
    # Where the rules limit the mutable ones: that limit, and how many of them are not in this draft.
    most_mutable: int | None = None
    other_mutable: int = 0
    # The manners that are tried for an edit which has not been proposed yet.
    new_edit_manners: Sequence[Manner] = word_search.FOR_A_NEW_EDIT
    phrase_source: PhraseSource | None = None
    why_unreadable: ValueCheck | None = None
    # The characters that its changes have gone through so far.
    searched: int = 0
    rewritten: int = 0
    # The same in all, for all the proposals that have been tried on it.
    work: int = 0
    has_enacted: bool = False
    # The keys of the rules to which its changes have given new words.
    reworded: frozenset[int] = frozenset()
    # The numbers of the proposals that have been tried on it, so that one which two depend on is tried only once.
    proposals_tried: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        self.rules = numbers.ByNumber(self.rules)

    def copy(self) -> "DraftRulebook":
        return replace(self, searched=0, rewritten=0, has_enacted=False)

    def find(self, number: str, target: TargetRule | None) -> DraftRule | None:
        """The rule that a change was written for, even if it has another number now."""
        by_number = self.rules.get(number)
        if target is None:
            return by_number
        if by_number and by_number.key == target.key:
            return by_number
        for rule in self.rules.values():
            if rule.key == target.key:
                return rule
        return None

    def count_search(self, text: str) -> None:
        self.searched += len(text)
        if self.searched > limits.SEARCHED_CHARACTERS:
            raise WorkLimitReached(f"search {limits.SEARCHED_CHARACTERS:,}")

    def count_rewrite(self, text: str, settings: Mapping[str, Any]) -> None:
        self.rewritten += max(len(text) + len(str(settings)), limits.REWRITTEN_A_RULE)
        if self.rewritten > limits.REWRITTEN_CHARACTERS:
            raise WorkLimitReached(f"rewrite {limits.REWRITTEN_CHARACTERS:,}")

    def _put(self, event: str, before: DraftRule | None, after: DraftRule) -> Step:
        if before:
            del self.rules[before.number]
        if after.in_force:
            self.rules[after.number] = after
        self.next_number = max(self.next_number, numbers.whole(after.number) + 1)
        step = Step(event, before, after)
        if step.rewords:
            self.reworded |= {after.key}
        return step

    def _free_number(self) -> str | None:
        return None if self.given_number in self.rules else self.given_number

    def revise(self, event: str, rule: DraftRule, **changed: Any) -> Step:
        if self.renumbers and "number" not in changed:
            changed["number"] = self._free_number() or rule.number
        return self._put(event, rule, replace(rule, revision=rule.revision + 1, **changed))

    def _no_room(self) -> Outcome | None:
        if self.most_mutable is None or self.overrides:
            return None
        mutable = self.other_mutable + sum(rule.mutable for rule in self.rules.values())
        if mutable < self.most_mutable:
            return None
        problem = f"The book has no room for another mutable rule: it may hold {self.most_mutable}."
        return Outcome(problem=problem, fault="full")

    def refusal_if_immutable(self, rule: DraftRule) -> Outcome | None:
        if rule.mutable or self.overrides:
            return None
        return Outcome(problem=f"Rule {rule.number} is immutable, so it must first be transmuted.", fault="immutable")

    def repeal(self, rule: DraftRule) -> Outcome:
        self.count_rewrite(rule.text, rule.settings)
        if refused := self.refusal_if_immutable(rule):
            return refused
        step = self._put("Repealed", rule, replace(rule, in_force=False))
        return Outcome((step,))

    def renumber(self, rule: DraftRule, number: str) -> Outcome:
        self.count_rewrite(rule.text, rule.settings)
        if refused := self.refusal_if_immutable(rule):
            return refused
        is_recased = number != rule.number and numbers.same(number, rule.number)
        if number in self.rules and not is_recased:
            return Outcome(problem=f"There is a rule {number} already.", fault="taken")
        step = self.revise("Renumbered", rule, number=number)
        return Outcome((step,))

    def transmute(self, rule: DraftRule, mutable: bool | None) -> Outcome:
        """If `mutable` is None, the rule becomes the opposite of what it is."""
        self.count_rewrite(rule.text, rule.settings)
        if mutable is rule.mutable:
            state = "mutable" if rule.mutable else "immutable"
            return Outcome(problem=f"Rule {rule.number} is {state} already.", fault="done")
        if not rule.mutable and (full := self._no_room()):
            return full
        step = self.revise("Transmuted", rule, mutable=not rule.mutable)
        return Outcome((step,))

    def enact(self, change: Change) -> Outcome:
        self.has_enacted = True
        number = change.get("number") or self._free_number() or str(self.next_number)
        if number in self.rules:
            return Outcome(problem=f"There is a rule {number} already.", fault="taken")
        if self.next_number >= numbers.TOO_HIGH and not change.get("number"):
            return Outcome(problem="It needs a number.", fault="taken")
        if full := self._no_room():
            return full
        self.count_rewrite(change["text"], change.get("settings", {}))
        lowest_key = min([0, *(rule.key for rule in self.rules.values())])
        given = {name: change[name] for name in (*DESCRIBED, "text") if name in change}
        settings = merging.with_values({}, change.get("settings", {}))
        rule = DraftRule(lowest_key - 1, number, **given, settings=settings)
        step = self._put("Created", None, rule)
        return Outcome((step,))

    def open_to_change(self) -> list[DraftRule]:
        rules = [rule for rule in self.rules.values() if rule.mutable or self.overrides]
        return sorted(rules, key=lambda rule: numbers.order(rule.number))

    def replace_everywhere(self, old: str, new: str, manners: Manners | None) -> Outcome:
        """One manner holds for all the rules, or "Judge" would take one rule's "judge" with it."""
        rules = self.open_to_change()
        for rule in rules:
            self.count_search(rule.text + old)

        def search(manner: Manner) -> list[tuple[DraftRule, list[word_search.Span]]]:
            found = [(rule, word_search.find(rule.text, old, manner, every=True)) for rule in rules]
            return [(rule, places) for rule, places in found if places]

        to_try = self.new_edit_manners if manners is None else edits.AsProposed("", manners).manners_for(0)
        manner, found = word_search.first_match(to_try, search)
        if manner is None:
            return Outcome(problem=f"{word_search.quoted(old)} is in no mutable rule.", fault="text", manners=(None,))
        edit = {"op": "replace", "old": old, "new": new, "all": True}
        reworded = []
        for rule, _ in found:
            edited = edits.attempt(rule.text, [edit], limits.POST_CHARACTERS, [manner], self.count_search)
            if edited.problem:
                return Outcome(problem=f"Rule {rule.number}: {edited.problem}", fault="text", manners=(manner,))
            self.count_rewrite(max(rule.text, edited.text, key=len), rule.settings)
            if edited.text != rule.text:
                reworded.append((rule, edited.text))
        steps = [self.revise("Amended", rule, text=text, number=rule.number) for rule, text in reworded]
        return Outcome(tuple(steps), manners=(manner,))


def numbers_named(changes: Iterable[Change]) -> set[str]:
    return {change[name] for change in changes for name in ("rule", "number", "to") if name in change}
