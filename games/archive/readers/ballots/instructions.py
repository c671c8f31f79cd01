"""Turns a part of a proposal into changes. The clerk never guesses: what is not plain is left to a keeper."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from games.archive.readers import line_wraps
from games.archive.readers.ballots import instruction_patterns
from games.archive.readers.ballots.quotations import SETTING, masked
from games.archive.readers.source import one_line
from games.engine import limits
from games.engine.actions.request_memo import memoized

Change: TypeAlias = dict[str, Any]
Understood: TypeAlias = tuple[list[Change], int]

# Of a setting's value. No real one comes near it, and it bounds the depth.
MOST_BRACKETS = 200


def by_hand(text: str) -> Change:
    return {"kind": "by_hand", "text": tidy(text)}


@memoized
def tidy(text: str) -> str:
    return line_wraps.unwrapped([line.rstrip() for line in text.split("\n")])


def is_conditional(text: str) -> bool:
    return bool(instruction_patterns.CONDITION.search(masked(text)))


def changes_in(text: str, title: str, kind: str | None) -> list[Change]:
    """`title` is for a new rule that the text does not name."""
    reader = _Reader(text, title)
    if (kind or "").lower() in ("enactment", "enactments") and not instruction_patterns.ENACT.match(
        reader.mask.lstrip()
    ):
        return [{"kind": "enact", "title": title, "text": tidy(text)}]
    return reader.changes()


def _value(written: str) -> Any:
    try:
        return json.loads(written) if written.count("[") + written.count("{") <= MOST_BRACKETS else None
    except ValueError:
        return None


def _fits(change: Change) -> bool:
    return len(change.get("title", "")) <= limits.LINE_CHARACTERS and len(change.get("edits", ())) <= limits.EDITS


def _joined(amendment: Change, further: list[Change]) -> Change | None:
    """None unless one change can do both, in that order."""
    if [(each["kind"], each.get("rule")) for each in further] != [("amend", amendment["rule"])]:
        return None
    [more] = further
    if "edits" in more:
        more = {"edits": [*amendment.get("edits", ()), *more["edits"]]}
    elif amendment.keys() & ({"title"} if "title" in more else {"text", "edits"}):
        return None
    return amendment | more if _fits(amendment | more) else None


@dataclass
class _Unread:
    """Sentences that were not understood, and the rule that they are about if they do not name it."""

    start: int
    end: int
    rule: str | None


class _Reader:
    def __init__(self, text: str, title: str) -> None:
        self.text, self.mask, self.title = text, masked(text), title
        # The rule that the instructions are about, once they have named one.
        self.rule: str | None = None

    def changes(self) -> list[Change]:
        found: list[Change | _Unread] = []
        at = 0
        # Past the limit the whole proposal is left to a keeper, so there is no use in reading on.
        while (start := self._past_lead_in(at)) < len(self.text) and len(found) <= limits.CHANGES:
            about = self.rule
            if end := self._workings(start, found) or self._same_change(start, found):
                at = end
                continue
            understood = self._statement(start)
            if understood and all(map(_fits, understood[0])) and not self._hedged(start, understood):
                changes, at = understood
                found += changes
                continue
            at = self._sentence_end(start)
            if instruction_patterns.OPENING_CONDITION.match(self.mask, start):
                at = len(self.text)
            elif instruction_patterns.CONDITION.search(self.mask[start:at].partition(":")[0]):
                # It may govern what came before it as well.
                return [by_hand(self.text)]
            if instruction_patterns.ANY_RULE.search(self.mask, start, at):
                about, self.rule = None, self.rule if instruction_patterns.SCOPE.match(self.mask, start) else None
            if found and isinstance(found[-1], _Unread) and about is None:
                found[-1].end = at
            else:
                found.append(_Unread(start, at, about))
        return [self._left(each) if isinstance(each, _Unread) else each for each in found]

    def _workings(self, at: int, found: list[Change | _Unread]) -> int | None:
        """A rule's setting, category or precedence joins the change before it, if that is to the same rule."""
        if not (read := self._working(at)):
            return None
        said, fields = read
        rule, last = said["rule"] and said["rule"].lower(), found[-1] if found else None
        if not (isinstance(last, dict) and (last["kind"], last.get("rule")) == ("amend" if rule else "enact", rule)):
            if not rule:
                return None
            found.append(last := {"kind": "amend", "rule": rule})
        if "settings" in fields:
            last.setdefault("settings", {}).update(fields["settings"])
        else:
            last.update(fields)
        return said.end()

    def _working(self, at: int) -> tuple[re.Match[str], Change] | None:
        if said := SETTING.match(self.text, at):
            value = _value(said["value"])
            return None if value is None else (said, {"settings": {said["key"]: value}})
        if said := instruction_patterns.TAKE_SETTING.match(self.mask, at):
            return said, {"settings": {said["key"]: None}}
        if said := instruction_patterns.FILE_UNDER.match(self.mask, at):
            return said, {"category": self._quoted(said, "category")}
        said = instruction_patterns.PRECEDENCE.match(self.mask, at)
        return said and (said, {"precedence": not said["no"]})

    def _same_change(self, at: int, found: list[Change | _Unread]) -> int | None:
        """An instruction that says so joins the amendment before it."""
        said, last = instruction_patterns.SAME_CHANGE.match(self.mask, at), found[-1] if found else None
        if not (said and isinstance(last, dict) and last["kind"] == "amend"):
            return None
        self.rule = last["rule"]
        understood = self._statement(said.end())
        self.rule = last["rule"]
        if not understood or self._hedged(at, understood) or not (joined := _joined(last, understood[0])):
            return None
        found[-1] = joined
        return understood[1]

    def _left(self, unread: _Unread) -> Change:
        words = self.text[unread.start : unread.end]
        return by_hand(f"In rule {unread.rule}: {words}" if unread.rule else words)

    def _past_lead_in(self, at: int) -> int:
        found = instruction_patterns.LEAD_IN.match(self.mask, at)
        return found.end() if found else at

    def _hedged(self, start: int, understood: Understood) -> bool:
        """Whether a condition hides in what passed for a rule's title."""
        changes, end = understood
        is_enactment = any(change["kind"] == "enact" for change in changes)
        return not is_enactment and bool(instruction_patterns.CONDITION.search(self.mask, start, end))

    def _sentence_end(self, start: int) -> int:
        found = instruction_patterns.SENTENCE_END.search(self.mask, start)
        end = found.end() if found else len(self.text)
        return len(self.text) if instruction_patterns.OPEN_ENDED.search(self.mask, start, end) else end

    def _statement(self, at: int) -> Understood | None:
        if understood := self._enactment(at) or self._repeal(at) or self._of_whole_rule(at):
            self.rule = None
            return understood
        if scope := instruction_patterns.SCOPE.match(self.mask, at):
            self.rule, at = scope["rule"].lower(), scope.end()
            if (scope["list"] or self.mask[at : at + 1] in ("*", "•", "-")) and at < len(self.text):
                return [], at
        return self._replacement(at) or self._edit(at)

    def _quoted(self, found: re.Match[str], name: str) -> str:
        start, end = found.span(name)
        words = self.text[start + 1 : end - 1]
        if name not in ("new", "text"):
            return one_line(words)
        # Its first line is as long as it was on the page, which shows whether it was wrapped.
        margin = len(self.text[max(0, start - line_wraps.WIDEST) : start + 1].rpartition("\n")[2])
        return tidy(" " * margin + words if "\n" in words else words)

    def _inserted(self, found: re.Match[str]) -> str:
        """It may begin a new paragraph, or be new rows for a table."""
        words = self.text[found.start("text") + 1 : found.end("text") - 1]
        opening = "\n" * (len(words) - len(words.lstrip("\n")))
        are_rows = opening and all(line.startswith("|") for line in words.lstrip("\n").split("\n"))
        return words if are_rows else opening + self._quoted(found, "text")

    def _enactment(self, at: int) -> Understood | None:
        if not (found := instruction_patterns.ENACT.match(self.mask, at)):
            return None
        if whole := instruction_patterns.QUOTED_TEXT.match(self.mask, found.end()):
            text, end = self._quoted(whole, "text"), whole.end()
        else:
            following = instruction_patterns.NEXT_ORDER.search(self.mask, found.end())
            end = following.start() if following else len(self.text)
            text = tidy(self.text[found.end() : end])
        title = self._quoted(found, "title") if found["title"] else one_line(found["name"] or "")
        number = {"number": found["number"].lower()} if found["number"] else {}
        return ([{"kind": "enact", **number, "title": title or self.title, "text": text}], end) if text else None

    def _repeal(self, at: int) -> Understood | None:
        changes, start = [], at
        found = instruction_patterns.REPEAL.match(self.mask, at)
        while found:
            changes.append({"kind": "repeal", "rule": found["rule"].lower()})
            at = found.end()
            found = instruction_patterns.ANOTHER_REPEAL.match(self.mask, at)
        end = instruction_patterns.REPEAL_END.match(self.mask, at)
        is_whole = changes and not instruction_patterns.PIECE_OF_A_RULE.search(self.mask, start, at)
        return (changes, end.end()) if is_whole and end else None

    def _of_whole_rule(self, at: int) -> Understood | None:
        for kind, form in instruction_patterns.WHOLE_RULE:
            if found := form.match(self.mask, at):
                fields = {
                    name: value.lower() if name in ("rule", "to") else self._quoted(found, name)
                    for name, value in found.groupdict().items()
                }
                return ([{"kind": kind, **fields}], found.end()) if all(fields.values()) else None
        return None

    def _replacement(self, at: int) -> Understood | None:
        if not (first := instruction_patterns.REPLACE.match(self.mask, at)):
            return None
        pairs = []
        found: re.Match[str] | None = first
        while found:
            pairs.append({"old": self._quoted(found, "old"), "new": self._quoted(found, "new")})
            at = found.end()
            found = instruction_patterns.ANOTHER_PAIR.match(self.mask, at)
        if not (end := instruction_patterns.REPLACE_END.match(self.mask, at)) or not all(pair["old"] for pair in pairs):
            return None
        if end["everywhere"]:
            return [{"kind": "replace_everywhere", **pair} for pair in pairs], end.end()
        every = {"all": True} if first["all"] or end["throughout"] else {}
        edits = [{"op": "replace", **pair, **every} for pair in pairs]
        return self._amendment(first["within"] or end["rule"], edits, end.end())

    def _edit(self, at: int) -> Understood | None:
        for op, form in instruction_patterns.EDITS:
            if found := form.match(self.mask, at):
                named = found.groupdict()
                within, rule = named.pop("within", None), named.pop("rule", None)
                fields = {name: self._quoted(found, name) for name in named}
                if op == "insert_after":
                    fields["text"] = self._inserted(found)
                if "starting" in fields:
                    fields["starting"] = re.sub(r" ?(?:\.\.\.|…)$", "", fields["starting"])
                return (
                    self._amendment(within or rule, [{"op": op, **fields}], found.end())
                    if all(fields.values())
                    else None
                )
        return None

    def _amendment(self, named: str | None, edits: list[dict[str, Any]], end: int) -> Understood | None:
        self.rule = named.lower() if named else self.rule
        return ([{"kind": "amend", "rule": self.rule, "edits": edits}], end) if self.rule else None
