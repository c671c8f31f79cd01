"""Changes to the rulebook, worked on values. Previews, conflicts and enactment all go through this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from games.engine import limits
from games.rulebook import edits, numbers

Change = Mapping[str, Any]
KINDS = ("enact", "amend", "repeal", "transmute", "renumber", "replace_everywhere")
DESCRIBED = ("title", "category", "precedence")


@dataclass(frozen=True)
class Sheet:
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
    before: Sheet | None
    after: Sheet


@dataclass(frozen=True)
class Outcome:
    """A change can do part of its work and still have a problem: its settings apply when its edits do not."""

    steps: tuple[Step, ...] = ()
    problem: str = ""
    # "missing", "immutable", "taken", "done", "full", "text" or "size".
    fault: str = ""


@dataclass(frozen=True)
class Aim:
    """The rule that a change was written for, and its text then."""

    key: int
    text: str


class TooMuch(Exception):
    """The changes would keep the game waiting."""


@dataclass
class Book:
    """The rules in force that the changes could touch, by number."""

    sheets: dict[str, Sheet]
    next_number: int = 1
    # The number that new rules take, and with `renumbers`, amended ones too, if it is free.
    given_number: str | None = None
    renumbers: bool = False
    # A keeper's correction reaches immutable rules too.
    overrides: bool = False
    # Where the rules limit the mutable ones: that limit, and how many of them are not among the sheets.
    most_mutable: int | None = None
    other_mutable: int = 0
    # The characters that its changes have gone through so far.
    searched: int = 0
    rewritten: int = 0
    has_enacted: bool = False

    def copy(self) -> "Book":
        return replace(self, sheets=dict(self.sheets), searched=0, rewritten=0, has_enacted=False)

    def target(self, change: Change, aim: Aim | None) -> Sheet | None:
        by_number = self.sheets.get(change["rule"])
        if aim is None or (by_number and by_number.key == aim.key):
            return by_number
        return next((sheet for sheet in self.sheets.values() if sheet.key == aim.key), None)

    def apply(self, change: Change, aim: Aim | None = None) -> Outcome:
        try:
            return self._apply(change, aim)
        except TooMuch as error:
            return Outcome((), f"The clerk can {error} characters of the rules at one time, so split this up.", "size")

    def _searching(self, text: str) -> None:
        self.searched += len(text)
        if self.searched > limits.SEARCHED_CHARACTERS:
            raise TooMuch(f"search {limits.SEARCHED_CHARACTERS:,}")

    def _rewriting(self, text: str, settings: Mapping[str, Any]) -> None:
        self.rewritten += len(text) + len(str(settings))
        if self.rewritten > limits.REWRITTEN_CHARACTERS:
            raise TooMuch(f"rewrite {limits.REWRITTEN_CHARACTERS:,}")

    def _apply(self, change: Change, aim: Aim | None) -> Outcome:
        if change["kind"] == "enact":
            self.has_enacted = True
            return self._enact(change)
        if change["kind"] == "replace_everywhere":
            return self._replace_everywhere(change["old"], change["new"])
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
            return self._amend(sheet, change, aim)
        if change["to"] in self.sheets:
            return Outcome((), f"There is a rule {change['to']} already.", "taken")
        return Outcome((self._revise("Renumbered", sheet, number=change["to"]),))

    def _put(self, event: str, before: Sheet | None, after: Sheet) -> Step:
        if before:
            del self.sheets[before.number]
        if after.in_force:
            self.sheets[after.number] = after
        self.next_number = max(self.next_number, numbers.whole(after.number) + 1)
        return Step(event, before, after)

    def _free_number(self) -> str | None:
        return None if self.given_number in self.sheets else self.given_number

    def _revise(self, event: str, sheet: Sheet, **changed: Any) -> Step:
        number = (self.renumbers and self._free_number()) or sheet.number
        return self._put(event, sheet, replace(sheet, **{"number": number, "revision": sheet.revision + 1, **changed}))

    def _no_room(self) -> Outcome | None:
        if self.most_mutable is None or self.overrides:
            return None
        if self.other_mutable + sum(sheet.mutable for sheet in self.sheets.values()) < self.most_mutable:
            return None
        return Outcome((), f"The book has no room for another mutable rule: it may hold {self.most_mutable}.", "full")

    def _transmute(self, sheet: Sheet, change: Change) -> Outcome:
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
        return Outcome((self._put("Created", None, Sheet(key, number, **given, settings=_merged({}, change))),))

    def _amend(self, sheet: Sheet, change: Change, aim: Aim | None) -> Outcome:
        changed: dict[str, Any] = {name: change[name] for name in DESCRIBED if name in change} | {
            "settings": _merged(sheet.settings, change)
        }
        problem = ""
        try:
            if "text" in change and aim and aim.text != sheet.text != change["text"]:
                raise edits.NoMatch("Its text has changed since this whole new text was written.")
            changed["text"] = edits.apply(
                change.get("text", sheet.text), change.get("edits", ()), limits.POST_CHARACTERS, self._searching
            )
        except edits.NoMatch as mismatch:
            problem = f"Rule {sheet.number}: {mismatch}"
        self._rewriting(max(sheet.text, changed.get("text", ""), key=len), changed["settings"])
        steps = () if replace(sheet, **changed) == sheet else (self._revise("Amended", sheet, **changed),)
        return Outcome(steps, problem, "text" if problem else "")

    def _holding(self, words: str) -> list[Sheet]:
        """Case counts while any rule at all matches with it, or "Judge" would take a rule's "judge" with it."""
        open_to_change = [sheet for sheet in self.sheets.values() if sheet.mutable or self.overrides]
        found = []
        for sheet in open_to_change:
            self._searching(sheet.text + words)
            found += [sheet] if edits.find(sheet.text, words) else []
        found = [sheet for sheet in found if edits.find(sheet.text, words, any_case=False)] or found
        return sorted(found, key=lambda sheet: numbers.order(sheet.number))

    def _replace_everywhere(self, old: str, new: str) -> Outcome:
        found = self._holding(old)
        if not found:
            return Outcome((), f"{edits.quoted(old)} is in no mutable rule.", "text")
        edit, texts = {"op": "replace", "old": old, "new": new, "all": True}, []
        for sheet in found:
            try:
                texts.append(edits.apply(sheet.text, [edit], limits.POST_CHARACTERS, self._searching))
            except edits.NoMatch as mismatch:
                return Outcome((), f"Rule {sheet.number}: {mismatch}", "text")
            self._rewriting(max(sheet.text, texts[-1], key=len), sheet.settings)
        return Outcome(
            tuple(
                self._revise("Amended", sheet, text=text, number=sheet.number)
                for sheet, text in zip(found, texts, strict=True)
                if text != sheet.text
            )
        )


def _merged(settings: Mapping[str, Any], change: Change) -> dict[str, Any]:
    return {key: value for key, value in {**settings, **change.get("settings", {})}.items() if value is not None}


def numbers_named(changes: Iterable[Change]) -> set[str]:
    return {change[name] for change in changes for name in ("rule", "number", "to") if name in change}


def drifted(steps: list[Step]) -> list[Sheet]:
    """The rules whose text these steps change, while the settings that they carry stay as they were."""
    first = {step.after.key: step.before for step in reversed(steps)}
    last = {step.after.key: step.after for step in steps}
    return [
        after
        for key, after in last.items()
        if (before := first[key])
        and after.in_force
        and after.settings
        and before.text != after.text
        and before.settings == after.settings
    ]
