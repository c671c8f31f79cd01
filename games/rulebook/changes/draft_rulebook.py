"""A copy of the rulebook in plain values, on which changes are tried. Previews, conflicts and enactment all go through this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.engine import limits
from games.rulebook import numbers, precedence
from games.rulebook.text import edits, setting_phrases, word_search
from games.rulebook.text.setting_phrases import Phrase, PhraseSource
from games.rulebook.text.word_search import Manner

Change = Mapping[str, Any]
# The parts of a rule, other than its text and its settings, that a change can give outright.
DESCRIBED = ("title", "category", "precedence")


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


@dataclass(frozen=True)
class Step:
    """One line of a rule's history."""

    event: str
    before: DraftRule | None
    after: DraftRule
    # Only its words for another rule's setting have changed, along with that setting.
    follows_a_setting: bool = False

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
    # "missing", "immutable", "taken", "done", "full", "text" or "size".
    fault: str = ""
    # The manner in which each of its edits matched, if it did.
    manners: tuple[Manner | None, ...] = ()
    # The keys of settings that it changes in a rule whose words stay as they were.
    unworded: tuple[str, ...] = ()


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

    rules: dict[str, DraftRule]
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
    # The characters that its changes have gone through so far.
    searched: int = 0
    rewritten: int = 0
    has_enacted: bool = False

    def copy(self) -> "DraftRulebook":
        return replace(self, rules=dict(self.rules), searched=0, rewritten=0, has_enacted=False)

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

    def _count_search(self, text: str) -> None:
        self.searched += len(text)
        if self.searched > limits.SEARCHED_CHARACTERS:
            raise WorkLimitReached(f"search {limits.SEARCHED_CHARACTERS:,}")

    def _count_rewrite(self, text: str, settings: Mapping[str, Any]) -> None:
        self.rewritten += len(text) + len(str(settings))
        if self.rewritten > limits.REWRITTEN_CHARACTERS:
            raise WorkLimitReached(f"rewrite {limits.REWRITTEN_CHARACTERS:,}")

    def _put(self, event: str, before: DraftRule | None, after: DraftRule) -> Step:
        if before:
            del self.rules[before.number]
        if after.in_force:
            self.rules[after.number] = after
        self.next_number = max(self.next_number, numbers.whole(after.number) + 1)
        return Step(event, before, after)

    def _free_number(self) -> str | None:
        return None if self.given_number in self.rules else self.given_number

    def _revise(self, event: str, rule: DraftRule, **changed: Any) -> Step:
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

    def _immutable(self, rule: DraftRule) -> Outcome | None:
        if rule.mutable or self.overrides:
            return None
        return Outcome(problem=f"Rule {rule.number} is immutable, so it must first be transmuted.", fault="immutable")

    def repeal(self, rule: DraftRule) -> Outcome:
        self._count_rewrite(rule.text, rule.settings)
        if refused := self._immutable(rule):
            return refused
        step = self._put("Repealed", rule, replace(rule, in_force=False))
        return Outcome((step,))

    def renumber(self, rule: DraftRule, number: str) -> Outcome:
        self._count_rewrite(rule.text, rule.settings)
        if refused := self._immutable(rule):
            return refused
        if number in self.rules:
            return Outcome(problem=f"There is a rule {number} already.", fault="taken")
        step = self._revise("Renumbered", rule, number=number)
        return Outcome((step,))

    def transmute(self, rule: DraftRule, mutable: bool | None) -> Outcome:
        """If `mutable` is None, the rule becomes the opposite of what it is."""
        self._count_rewrite(rule.text, rule.settings)
        if mutable is rule.mutable:
            state = "mutable" if rule.mutable else "immutable"
            return Outcome(problem=f"Rule {rule.number} is {state} already.", fault="done")
        if not rule.mutable and (full := self._no_room()):
            return full
        step = self._revise("Transmuted", rule, mutable=not rule.mutable)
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
        self._count_rewrite(change["text"], change.get("settings", {}))
        lowest_key = min([0, *(rule.key for rule in self.rules.values())])
        given = {name: change[name] for name in (*DESCRIBED, "text") if name in change}
        rule = DraftRule(lowest_key - 1, number, **given, settings=_merged({}, change))
        step = self._put("Created", None, rule)
        return Outcome((step,))

    def amend(self, rule: DraftRule, change: Change, target: TargetRule | None, manners: Manners | None) -> Outcome:
        if refused := self._immutable(rule):
            return refused
        described = {name: change[name] for name in DESCRIBED if name in change}
        amended = replace(rule, **described, settings=_merged(rule.settings, change))
        edited = self._edit(rule, change, target, manners)
        outcome = Outcome(manners=tuple(edited.manners))
        others: list[DraftRule] = []
        if edited.problem:
            outcome = replace(outcome, problem=f"Rule {rule.number}: {edited.problem}", fault="text")
        else:
            amended, unworded = self._with_words_for_its_settings(rule, replace(amended, text=edited.text))
            others = self._others_reworded(rule, amended)
            if edited.text == rule.text:
                outcome = replace(outcome, unworded=unworded)
        self._count_rewrite(max(rule.text, amended.text, key=len), amended.settings)
        if amended == rule:
            return outcome
        changed = {name: getattr(amended, name) for name in (*DESCRIBED, "text", "settings")}
        steps = [self._revise("Amended", rule, **changed)]
        for other in others:
            step = self._revise("Amended", self.rules[other.number], text=other.text, number=other.number)
            steps.append(replace(step, follows_a_setting=True))
        return replace(outcome, steps=tuple(steps))

    def _edit(
        self, rule: DraftRule, change: Change, target: TargetRule | None, manners: Manners | None
    ) -> edits.Attempt:
        text = change.get("text", rule.text)
        seen_by_voters = text
        if target and "text" not in change:
            seen_by_voters = target.text
        elif target and rule.text not in (target.text, text):
            return edits.Attempt(rule.text, problem="Its text has changed since this whole new text was written.")
        how = self.new_edit_manners if manners is None else edits.AsProposed(seen_by_voters, manners)
        return edits.attempt(text, change.get("edits", ()), limits.POST_CHARACTERS, how, self._count_search)

    def _phrases(self, key: str, before: DraftRule, after: DraftRule) -> list[Phrase]:
        if self.phrase_source is None or key not in after.settings:
            return []
        return list(self.phrase_source(key, before.settings[key], after.settings[key]))

    def _reworded(self, rule: DraftRule, found: list[Phrase]) -> DraftRule:
        self._count_search(rule.text)
        text = setting_phrases.reworded(rule.text, found)
        return replace(rule, text=text) if len(text) <= limits.POST_CHARACTERS else rule

    def _with_words_for_its_settings(self, before: DraftRule, after: DraftRule) -> tuple[DraftRule, tuple[str, ...]]:
        """Also gives the keys of the changed settings for which it has none of the site's words."""
        unworded = []
        for key in _changed_keys(before, after):
            found = self._phrases(key, before, after)
            reworded = replace(self._reworded(after, found), title=setting_phrases.retitled(after.title, found))
            if reworded == after:
                unworded.append(key)
            after = reworded
        return after, tuple(unworded)

    def _others_reworded(self, before: DraftRule, after: DraftRule) -> list[DraftRule]:
        """The rules that name the value of a setting which this one carries, with their words for its new value."""
        others: dict[str, DraftRule] = {}
        keys = _changed_keys(before, after)
        if not keys:
            return []
        carriers = {key: number for key, _, number in precedence.in_force(self.rules.values())}
        for key in keys:
            in_context = [each for each in self._phrases(key, before, after) if each.before or each.after]
            found = [replace(each, needs_both_sides=True) for each in in_context]
            if carriers[key] != before.number or not found:
                continue
            for rule in self._open_to_change():
                if rule.settings and key not in rule.settings:
                    others[rule.number] = self._reworded(others.get(rule.number, rule), found)
        changed = [rule for number, rule in others.items() if rule != self.rules[number]]
        for rule in changed:
            self._count_rewrite(rule.text, rule.settings)
        return changed

    def _open_to_change(self) -> list[DraftRule]:
        rules = [rule for rule in self.rules.values() if rule.mutable or self.overrides]
        return sorted(rules, key=lambda rule: numbers.order(rule.number))

    def replace_everywhere(self, old: str, new: str, manners: Manners | None) -> Outcome:
        """One manner holds for all the rules, or "Judge" would take one rule's "judge" with it."""
        rules = self._open_to_change()
        for rule in rules:
            self._count_search(rule.text + old)

        def search(manner: Manner) -> list[tuple[DraftRule, list[word_search.Span]]]:
            found = [(rule, word_search.find(rule.text, old, manner, every=True)) for rule in rules]
            return [(rule, places) for rule, places in found if places]

        to_try = self.new_edit_manners if manners is None else edits.AsProposed("", manners).manners_for(0)
        manner, found = word_search.first_match(to_try, search)
        if manner is None:
            return Outcome(problem=f"{edits.quoted(old)} is in no mutable rule.", fault="text", manners=(None,))
        edit = {"op": "replace", "old": old, "new": new, "all": True}
        reworded = []
        for rule, _ in found:
            edited = edits.attempt(rule.text, [edit], limits.POST_CHARACTERS, [manner], self._count_search)
            if edited.problem:
                return Outcome(problem=f"Rule {rule.number}: {edited.problem}", fault="text", manners=(manner,))
            self._count_rewrite(max(rule.text, edited.text, key=len), rule.settings)
            if edited.text != rule.text:
                reworded.append((rule, edited.text))
        steps = [self._revise("Amended", rule, text=text, number=rule.number) for rule, text in reworded]
        return Outcome(tuple(steps), manners=(manner,))


def _changed_keys(before: DraftRule, after: DraftRule) -> list[str]:
    """The keys of the settings that the rule carried already, and that now have another value or none."""
    return [key for key, value in sorted(before.settings.items()) if after.settings.get(key) != value]


def _merged(settings: Mapping[str, Any], change: Change) -> dict[str, Any]:
    """A setting that the change gives as None is removed."""
    merged = {**settings, **change.get("settings", {})}
    return {key: value for key, value in merged.items() if value is not None}


def numbers_named(changes: Iterable[Change]) -> set[str]:
    return {change[name] for change in changes for name in ("rule", "number", "to") if name in change}


def drifted(steps: list[Step]) -> list[DraftRule]:
    """The rules whose text these steps change, while the settings that they carry stay as they were."""
    reworded = {step.after.key for step in steps if step.rewords and not step.follows_a_setting}
    first = {step.after.key: step.before for step in reversed(steps)}
    last = {step.after.key: step.after for step in steps}
    found = []
    for key, after in last.items():
        before = first[key]
        if before is None or key not in reworded or not after.in_force:
            continue
        if after.settings and before.settings == after.settings and before.text != after.text:
            found.append(after)
    return found
