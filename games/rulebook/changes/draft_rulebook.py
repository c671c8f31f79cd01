"""Changes to the rulebook, worked on values. Previews, conflicts and enactment all go through this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.engine import limits
from games.rulebook import numbers, precedence
from games.rulebook.text import edits, setting_phrases, word_search
from games.rulebook.text.setting_phrases import Phrase, PhraseSource
from games.rulebook.text.word_search import Manner

Change = Mapping[str, Any]
KINDS = ("enact", "amend", "repeal", "transmute", "renumber", "replace_everywhere")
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

    sheets: dict[str, DraftRule]
    next_number: int = 1
    # The number that new rules take, and with `renumbers`, amended ones too, if it is free.
    given_number: str | None = None
    renumbers: bool = False
    # A keeper's correction reaches immutable rules too.
    overrides: bool = False
    # Where the rules limit the mutable ones: that limit, and how many of them are not among the sheets.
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
        return replace(self, sheets=dict(self.sheets), searched=0, rewritten=0, has_enacted=False)

    def target(self, change: Change, aim: TargetRule | None) -> DraftRule | None:
        by_number = self.sheets.get(change["rule"])
        if aim is None or (by_number and by_number.key == aim.key):
            return by_number
        return next((sheet for sheet in self.sheets.values() if sheet.key == aim.key), None)

    def apply(self, change: Change, aim: TargetRule | None = None, manners: Manners | None = None) -> Outcome:
        """`manners` are those of the outcome that the change had when it was proposed."""
        try:
            return self._apply(change, aim, manners)
        except WorkLimitReached as error:
            return Outcome((), f"The clerk can {error} characters of the rules at one time, so split this up.", "size")

    def _searching(self, text: str) -> None:
        self.searched += len(text)
        if self.searched > limits.SEARCHED_CHARACTERS:
            raise WorkLimitReached(f"search {limits.SEARCHED_CHARACTERS:,}")

    def _rewriting(self, text: str, settings: Mapping[str, Any]) -> None:
        self.rewritten += len(text) + len(str(settings))
        if self.rewritten > limits.REWRITTEN_CHARACTERS:
            raise WorkLimitReached(f"rewrite {limits.REWRITTEN_CHARACTERS:,}")

    def _apply(self, change: Change, aim: TargetRule | None, manners: Manners | None) -> Outcome:
        if change["kind"] == "enact":
            self.has_enacted = True
            return self._enact(change)
        if change["kind"] == "replace_everywhere":
            return self._replace_everywhere(change["old"], change["new"], manners)
        sheet = self.target(change, aim)
        if sheet is None:
            return Outcome((), f"Rule {change['rule']} is not in force.", "missing")
        if change["kind"] != "amend":
            self._rewriting(sheet.text, sheet.settings)
        if change["kind"] == "transmute":
            return self._transmute(sheet, change)
        if not (sheet.mutable or self.overrides):
            return Outcome((), f"Rule {sheet.number} is immutable, so it must first be transmuted.", "immutable")
        if change["kind"] == "repeal":
            return Outcome((self._put("Repealed", sheet, replace(sheet, in_force=False)),))
        if change["kind"] == "amend":
            return self._amend(sheet, change, aim, manners)
        if change["to"] in self.sheets:
            return Outcome((), f"There is a rule {change['to']} already.", "taken")
        return Outcome((self._revise("Renumbered", sheet, number=change["to"]),))

    def _put(self, event: str, before: DraftRule | None, after: DraftRule) -> Step:
        if before:
            del self.sheets[before.number]
        if after.in_force:
            self.sheets[after.number] = after
        self.next_number = max(self.next_number, numbers.whole(after.number) + 1)
        return Step(event, before, after)

    def _free_number(self) -> str | None:
        return None if self.given_number in self.sheets else self.given_number

    def _revise(self, event: str, sheet: DraftRule, **changed: Any) -> Step:
        number = (self.renumbers and self._free_number()) or sheet.number
        return self._put(event, sheet, replace(sheet, **{"number": number, "revision": sheet.revision + 1, **changed}))

    def _no_room(self) -> Outcome | None:
        if self.most_mutable is None or self.overrides:
            return None
        if self.other_mutable + sum(sheet.mutable for sheet in self.sheets.values()) < self.most_mutable:
            return None
        return Outcome((), f"The book has no room for another mutable rule: it may hold {self.most_mutable}.", "full")

    def _transmute(self, sheet: DraftRule, change: Change) -> Outcome:
        if change.get("mutable") is sheet.mutable:
            return Outcome((), f"Rule {sheet.number} is {'' if sheet.mutable else 'im'}mutable already.", "done")
        if not sheet.mutable and (full := self._no_room()):
            return full
        return Outcome((self._revise("Transmuted", sheet, mutable=not sheet.mutable),))

    def _enact(self, change: Change) -> Outcome:
        number = change.get("number") or self._free_number() or str(self.next_number)
        if number in self.sheets or (self.next_number >= numbers.TOO_HIGH and not change.get("number")):
            return Outcome(
                (), f"There is a rule {number} already." if number in self.sheets else "It needs a number.", "taken"
            )
        if full := self._no_room():
            return full
        self._rewriting(change["text"], change.get("settings", {}))
        key = min([0, *(sheet.key for sheet in self.sheets.values())]) - 1
        given = {name: change[name] for name in (*DESCRIBED, "text") if name in change}
        return Outcome((self._put("Created", None, DraftRule(key, number, **given, settings=_merged({}, change))),))

    def _amend(self, sheet: DraftRule, change: Change, aim: TargetRule | None, manners: Manners | None) -> Outcome:
        described = {name: change[name] for name in DESCRIBED if name in change}
        amended = replace(sheet, **described, settings=_merged(sheet.settings, change))
        edited = self._edit(sheet, change, aim, manners)
        outcome = Outcome(manners=tuple(edited.manners))
        others: list[DraftRule] = []
        if edited.problem:
            outcome = replace(outcome, problem=f"Rule {sheet.number}: {edited.problem}", fault="text")
        else:
            amended, unworded = self._with_words_for_its_settings(sheet, replace(amended, text=edited.text))
            others = self._others_reworded(sheet, amended)
            outcome = replace(outcome, unworded=unworded if edited.text == sheet.text else ())
        self._rewriting(max(sheet.text, amended.text, key=len), amended.settings)
        if amended == sheet:
            return outcome
        changed = {name: getattr(amended, name) for name in (*DESCRIBED, "text", "settings")}
        steps = [self._revise("Amended", sheet, **changed)]
        for other in others:
            step = self._revise("Amended", self.sheets[other.number], text=other.text, number=other.number)
            steps.append(replace(step, follows_a_setting=True))
        return replace(outcome, steps=tuple(steps))

    def _edit(self, sheet: DraftRule, change: Change, aim: TargetRule | None, manners: Manners | None) -> edits.Attempt:
        text = change.get("text", sheet.text)
        if "text" in change and aim and aim.text != sheet.text != text:
            return edits.Attempt(sheet.text, problem="Its text has changed since this whole new text was written.")
        seen = aim.text if aim and "text" not in change else text
        how = self.new_edit_manners if manners is None else edits.AsProposed(seen, manners)
        return edits.attempt(text, change.get("edits", ()), limits.POST_CHARACTERS, how, self._searching)

    def _phrases(self, key: str, before: DraftRule, after: DraftRule) -> list[Phrase]:
        if self.phrase_source is None or key not in after.settings:
            return []
        return list(self.phrase_source(key, before.settings[key], after.settings[key]))

    def _reworded(self, sheet: DraftRule, found: list[Phrase]) -> DraftRule:
        self._searching(sheet.text)
        text = setting_phrases.reworded(sheet.text, found)
        return replace(sheet, text=text) if len(text) <= limits.POST_CHARACTERS else sheet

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
        carriers = {key: number for key, _, number in precedence.in_force(self.sheets.values())} if keys else {}
        for key in keys:
            in_context = [each for each in self._phrases(key, before, after) if each.before or each.after]
            found = [replace(each, needs_both_sides=True) for each in in_context]
            if carriers[key] != before.number or not found:
                continue
            for sheet in self._open_to_change():
                if sheet.settings and key not in sheet.settings:
                    others[sheet.number] = self._reworded(others.get(sheet.number, sheet), found)
        changed = [sheet for number, sheet in others.items() if sheet != self.sheets[number]]
        for sheet in changed:
            self._rewriting(sheet.text, sheet.settings)
        return changed

    def _open_to_change(self) -> list[DraftRule]:
        sheets = [sheet for sheet in self.sheets.values() if sheet.mutable or self.overrides]
        return sorted(sheets, key=lambda sheet: numbers.order(sheet.number))

    def _replace_everywhere(self, old: str, new: str, manners: Manners | None) -> Outcome:
        """One manner holds for all the rules, or "Judge" would take one rule's "judge" with it."""
        sheets = self._open_to_change()
        for sheet in sheets:
            self._searching(sheet.text + old)

        def search(manner: Manner) -> list[tuple[DraftRule, list[word_search.Span]]]:
            found = [(sheet, word_search.find(sheet.text, old, manner, every=True)) for sheet in sheets]
            return [(sheet, places) for sheet, places in found if places]

        to_try = self.new_edit_manners if manners is None else edits.AsProposed("", manners).manners_for(0)
        manner, found = word_search.first_match(to_try, search)
        if manner is None:
            return Outcome((), f"{edits.quoted(old)} is in no mutable rule.", "text", (None,))
        edit = {"op": "replace", "old": old, "new": new, "all": True}
        reworded = []
        for sheet, _ in found:
            edited = edits.attempt(sheet.text, [edit], limits.POST_CHARACTERS, [manner], self._searching)
            if edited.problem:
                return Outcome((), f"Rule {sheet.number}: {edited.problem}", "text", (manner,))
            self._rewriting(max(sheet.text, edited.text, key=len), sheet.settings)
            if edited.text != sheet.text:
                reworded.append((sheet, edited.text))
        steps = [self._revise("Amended", sheet, text=text, number=sheet.number) for sheet, text in reworded]
        return Outcome(tuple(steps), manners=(manner,))


def _changed_keys(before: DraftRule, after: DraftRule) -> list[str]:
    """Of the settings that the rule carried already."""
    return [key for key, value in sorted(before.settings.items()) if after.settings.get(key) != value]


def _merged(settings: Mapping[str, Any], change: Change) -> dict[str, Any]:
    return {key: value for key, value in {**settings, **change.get("settings", {})}.items() if value is not None}


def numbers_named(changes: Iterable[Change]) -> set[str]:
    return {change[name] for change in changes for name in ("rule", "number", "to") if name in change}


def drifted(steps: list[Step]) -> list[DraftRule]:
    """The rules whose text these steps change, while the settings that they carry stay as they were."""
    reworded = {step.after.key for step in steps if step.rewords and not step.follows_a_setting}
    first = {step.after.key: step.before for step in reversed(steps)}
    last = {step.after.key: step.after for step in steps}
    return [
        after
        for key, after in last.items()
        if key in reworded
        and (before := first[key])
        and after.in_force
        and after.settings
        and before.text != after.text
        and before.settings == after.settings
    ]
