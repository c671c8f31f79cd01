"""Reads the steps that amend a rule. Those in one list, or joined by "and", make one change, which applies all or none."""

import contextlib
import itertools
import re
from typing import Any, NamedTuple, TypeAlias

from games.engine import limits
from games.proposals.reader import notes, sentences, steps
from games.proposals.reader.conditions import CONDITION
from games.proposals.reader.grammar import Fields, Match, Matcher, past_gap
from games.proposals.reader.quotations import Quotation, indent_at, line_start, tidy
from games.proposals.reader.rule_names import RuleNames, Unclear

Change: TypeAlias = dict[str, Any]

ANY_RULE = re.compile(r"\brules?(?:set)?\b|\bR[0-9]|\A(?:amend|repeal|retitle|enact) ", re.IGNORECASE)
# One more than the edits that a change can have, so that reading stops soon after the limit is passed.
MOST_STEPS = limits.EDITS + 1


class Understood(NamedTuple):
    changes: list[Change]
    end: int


class Steps(NamedTuple):
    said: list[Fields]
    end: int


def by_hand(text: str) -> Change:
    return {"kind": "by_hand", "text": tidy(text)}


class AmendmentReader:
    def __init__(self, matcher: Matcher, names: RuleNames, *, splits_lists: bool) -> None:
        self.matcher, self.text, self.names = matcher, matcher.text, names
        self.splits_lists = splits_lists
        # The rule that the instructions are about, once they have named one.
        self.rule: str | None = None

    def past_lead_in(self, at: int) -> int:
        for _ in range(4):
            if not (found := self.matcher.matches("lead-in", at)):
                break
            at = found[0].end
        return past_gap(self.text, at)

    def end_of(self, match: Match) -> int | None:
        """Where its sentence ends, if nothing more of it follows but another instruction."""
        for joint in self.matcher.matches("and-then", match.end):
            if any(self.matcher.matches(name, joint.end) for name in ("statement", "repeal", "scope")):
                return joint.end
        has_a_block = any(isinstance(value, Quotation) and value.is_a_block for value in match.fields.values())
        return sentences.end_after(self.text, match.end, after_a_block=has_a_block)

    def amendment(self, start: int) -> Understood | None:
        """Raises Unclear."""
        for scope in self.matcher.matches("scope", start):
            is_a_list = "list" in scope.fields or bool(self.matcher.matches("BULLET", scope.end))
            said = None if is_a_list else self._steps(scope.end)
            if not (said or is_a_list):
                continue
            named = self.names.named_in(scope.fields)
            if "could_be_words" in scope.fields and self._could_be_in_the_subject(scope.fields, named):
                raise Unclear
            self.rule = named or self.rule
            if said:
                return Understood(self._changes(said.said, is_scoped=True), said.end)
            return self._list(start, scope.end)
        said = self._steps(start)
        return said and Understood(self._changes(said.said, is_scoped=False), said.end)

    def _could_be_in_the_subject(self, scope: Fields, named: str | None) -> bool:
        """Once another rule is the subject, a title alone may be some of that rule's words."""
        return "rule" not in scope and self.rule not in (None, named)

    def _list(self, start: int, at: int) -> Understood | None:
        """If one step is not understood, the whole list is left to a person, unless lists are split."""
        first = past_gap(self.text, at)
        said: list[Fields] = []
        unread: list[Change] = []
        for _ in range(MOST_STEPS):
            item = self._past_notes(at)
            if item == len(self.text) or not (item == first or self._is_in_the_list(start, first, item)):
                break
            opening = self.past_lead_in(item)
            if found := self._steps(opening):
                said += found.said
                at = found.end
            else:
                at = sentences.unread_sentence(self.text, opening).end
                unread.append(by_hand(f"In rule {self.rule}: {self.text[opening:at]}"))
        else:
            return Understood([by_hand(self.text[start:])], len(self.text))
        can_be_split = self.splits_lists and not any(CONDITION.search(each["text"]) for each in unread)
        with contextlib.suppress(Unclear):
            if said and (can_be_split or not unread):
                return Understood(self._changes(said, is_scoped=True) + unread, at)
        return Understood([by_hand(self.text[start:at])], at)

    def _past_notes(self, at: int) -> int:
        at = past_gap(self.text, at)
        while end := notes.note_at(self.text, at):
            at = past_gap(self.text, end)
        return at

    def _is_in_the_list(self, start: int, first: int, item: int) -> bool:
        margin = indent_at(self.text, start)
        begins_a_line = not self.text[line_start(self.text, item) : item].strip()
        if begins_a_line and indent_at(self.text, item) > margin:
            return True
        opening = self.past_lead_in(item)
        if self.matcher.matches("BULLET", first):
            is_an_item = bool(self.matcher.matches("BULLET", item)) or not begins_a_line
        else:
            is_an_item = not begins_a_line or indent_at(self.text, first) <= margin
        return is_an_item and not ANY_RULE.search(self._opening_words(opening))

    def _opening_words(self, at: int) -> str:
        """Those of a step are left out, since "amend" may begin one and it may say which rule it is for."""
        if self.matcher.matches("scope", at) or not self.matcher.matches("step", at):
            return sentences.unread_sentence(self.text, at).own_words
        return ""

    def _steps(self, at: int) -> Steps | None:
        said: list[Fields] = []
        candidates = self.matcher.matches("step", at)
        while candidates and len(said) < MOST_STEPS:
            for match in candidates:
                following = self._following(match)
                if following or (end := self.end_of(match)) is not None:
                    break
            else:
                return None
            said.append(_in_the_same_passage(said[-1], match.fields) if said else match.fields)
            if not following:
                return Steps(said, end or match.end)
            candidates = following
        return None

    def _following(self, match: Match) -> list[Match]:
        """The ways to read a step that is joined to this one."""
        found = []
        for joint in self.matcher.matches("and-then", match.end):
            if self.matcher.matches("scope", joint.end):
                continue
            for start in (joint, *self.matcher.matches("BULLET", joint.end)):
                found += self.matcher.matches("step", start.end)
        if match.fields["op"] == "replace" and "old" in match.fields:
            shared = {"all": "yes"} if "all" in match.fields else {}
            found += [Match(end, {**shared, **pair}) for end, pair in self.matcher.matches("another-pair", match.end)]
        return sorted(found, key=lambda each: -each.end)

    def _changes(self, said: list[Fields], *, is_scoped: bool) -> list[Change]:
        if any("everywhere" in fields for fields in said):
            return _everywhere(said, is_scoped=is_scoped)
        named = [self.names.named_in(fields) for fields in said]
        if is_scoped and any(fields.keys() & {"could_be_words", "could_be_a_piece"} for fields in said):
            raise Unclear
        if not is_scoped and any("could_be_argument" in fields for fields in said):
            raise Unclear
        if not is_scoped:
            self.rule = next(filter(None, named), self.rule)
        rules = []
        for number in named:
            self.rule = number or self.rule
            rules.append(self.rule)
        if None in rules:
            raise Unclear
        runs = itertools.groupby(zip(rules, said, strict=True), key=lambda pair: pair[0])
        return [_amendment(str(rule), [fields for _, fields in run]) for rule, run in runs]


def _in_the_same_passage(last: Fields, step: Fields) -> Fields:
    """A passage that is named before a step holds for those joined to it, until one names a place of its own."""
    has_a_place = step.keys() & {"within.unit", "rule", "name", "same_rule", "everywhere"}
    if (
        "opens_with_a_passage" not in last
        or has_a_place
        or step.get("passage.unit") in ("paragraph", last["within.unit"])
    ):
        return step
    passage = {name: value for name, value in last.items() if name.startswith(("within.", "opens_with_a_passage"))}
    return {**passage, **step}


def _amendment(rule: str, said: list[Fields]) -> Change:
    change: Change = {"kind": "amend", "rule": rule}
    for fields in said:
        if fields["op"] == "retitle":
            change["title"] = fields["title"]
        else:
            change.setdefault("edits", []).extend(steps.edits_of(fields))
    if any(itertools.starmap(steps.upsets_the_count, itertools.combinations(change.get("edits", ()), 2))):
        raise Unclear
    return change


def _everywhere(said: list[Fields], *, is_scoped: bool) -> list[Change]:
    changes = []
    for fields in said:
        edit = steps.edit_of(fields) if fields["op"] == "replace" else {}
        names_a_rule = is_scoped or "rule" in fields or "name" in fields
        if names_a_rule or edit.keys() - {"all"} != {"op", "old", "new"}:
            raise Unclear
        changes.append({"kind": "replace_everywhere", "old": edit["old"], "new": edit["new"]})
    return changes
