"""Turns a part of a proposal into changes. The clerk never guesses: what is not plain is left to a person."""

import contextlib
import json
import re
from dataclasses import dataclass, field
from typing import Any

from games.engine import limits
from games.engine.text.words import capitalised
from games.proposals.reader import conditions, notes, sentences
from games.proposals.reader.amendments import ANY_RULE, AmendmentReader, Change, Understood, by_hand
from games.proposals.reader.awards import AwardReader, Scores
from games.proposals.reader.conditions import Reach
from games.proposals.reader.grammar import Fields, Match, Matcher, past_gap
from games.proposals.reader.masks import SETTING, masked
from games.proposals.reader.quotations import LAST_LINE_IN_BRACKETS, marked_at, tidy
from games.proposals.reader.rule_names import RuleNames, Unclear, UnknownRule
from games.proposals.reader.terminals import TERMINALS, VERBS
from games.rulebook import numbers

# Of a setting's value. No real one comes near it, and it bounds the depth.
MOST_BRACKETS = 200
AN_EDITING_VERB = re.compile(rf"(?:{VERBS}|reword|rewrite|move|put|swap|prepend)\b", re.IGNORECASE)
QUOTED_LINE = re.compile(r"\n *+>")
# Where a new rule's text, having no quotation marks, must be taken to stop.
NEXT_ORDER = re.compile(
    r"(?<=[.!?\"”\n])\s?(?:Enact(?::|\s++(?:the\s++following|a)\s)"
    r"|(?:Repeal|Amend|Rename|Renumber)\s++(?:[Rr]ules?\s++|R)[0-9]|(?:Create|Add) a (?:new )?rule\b"
    rf"|In\s++[Rr]ule\s++[0-9][^\n\"“]{{0,100}}?\b{VERBS}\b)"
)
# Among a new rule's unmarked words, these may be the author's own: a note, a signature or another instruction.
MAY_BE_THE_AUTHORS = re.compile(
    r"\n\n(?:(?:Note|NB|PS|Explanation|Reason):|/\*|-- ?\n)"
    rf"|\n\n(?:If [^\n,]{{1,100}}+, )?(?i:{VERBS}|transmute|prepend)\b(?: [\"“]|[^\n]{{0,200}}?\b(?:[Rr]ule |R)[0-9])"
)
# With one of these, the author turns from a new rule's unmarked words to the voters, or to the next thing to be done.
AUTHOR_SPEAKS = re.compile(
    r"(?<=[.!?])\s++(?:I(?:['’](?:m|d|ve)| (?:think|hope|like|feel|know|want|propose))\b|(?i:imh?o)\b"
    r"|This (?:proposal|should|would)\b|(?:Any t|T)houghts\?|What do you|Let me know|Please vote|Vote (?:yes|for this)\b"
    r"|Also,? (?:give|award|grant)\b)"
)
MOST_DOUBTS = 3
WHAT_IT_LACKS = {
    "place": 'Say where the new words go, as in "at the end of Rule 5" or "after" some words that you quote.',
    "marks": "Put quotation marks round the old words and the new ones.",
}


@dataclass
class Unread:
    """Sentences that were not understood, and the rule that they are about if they do not name it."""

    start: int
    end: int
    rule: str | None


@dataclass
class Reading:
    changes: list[Change] = field(default_factory=list)
    # As they were written, with their brackets.
    notes: list[str] = field(default_factory=list)
    # Why some of its sentences were not understood, where that can be told.
    doubts: list[str] = field(default_factory=list)


def read_instructions(
    text: str, title: str, kind: str | None, names: RuleNames, scores: Scores, *, splits_lists: bool
) -> Reading:
    """`title` is for a new rule that the text does not name. `kind` is the type that its heading gives.

    With `splits_lists`, a list's plain steps are made without those that are left to a person. Mornington's ballots list
    changes that stand alone.
    """
    reader = _Reader(text, title, names, scores, splits_lists=splits_lists)
    if (kind or "").lower() in ("enactment", "enactments") and not reader.opens_with_an_enactment():
        words = reader.plain_words(0, len(text))
        return Reading([{"kind": "enact", "title": title, "text": words}] if words else [], reader.notes)
    return Reading(reader.changes(), reader.notes, reader.doubts)


def _value(written: str) -> Any:
    try:
        return json.loads(written) if written.count("[") + written.count("{") <= MOST_BRACKETS else None
    except ValueError:
        return None


def _fits(change: Change) -> bool:
    has_a_title = 0 < len(change.get("title", "-")) <= limits.LINE_CHARACTERS
    has_a_text = bool(change.get("text", "-"))
    return has_a_title and has_a_text and len(change.get("edits", ())) <= limits.EDITS


def _joined(amendment: Change, further: list[Change]) -> Change | None:
    """None unless one change can do both, in that order."""
    if [(each["kind"], each.get("rule")) for each in further] != [("amend", amendment["rule"])]:
        return None
    [more] = further
    if "edits" in more:
        more = more | {"edits": [*amendment.get("edits", ()), *more["edits"]]}
    elif amendment.keys() & ({"title"} if "title" in more else {"text", "edits"}):
        return None
    return amendment | more if _fits(amendment | more) else None


def _detail(fields: Fields) -> Change:
    match fields["detail"]:
        case "take":
            return {"settings": {fields["key"]: None}}
        case "category":
            return {"category": fields["category"]}
        case "confirm":
            return {"settings_fit": True}
    return {"precedence": fields["detail"] == "precedence"}


class _Reader(AmendmentReader):
    def __init__(self, text: str, title: str, names: RuleNames, scores: Scores, *, splits_lists: bool) -> None:
        super().__init__(Matcher(text, TERMINALS), names, splits_lists=splits_lists)
        self.title = title
        self.scores = scores
        self.found: list[Change | Unread] = []
        self.notes: list[str] = []
        self.doubts: list[str] = []
        # By where a sentence opens, the first rule that it named in vain.
        self._unknown: dict[int, UnknownRule] = {}

    def changes(self) -> list[Change]:
        at = 0
        # Past the limit the whole proposal is left to a keeper, so there is no use in reading on.
        for _ in range(limits.READ_SENTENCES):
            start = past_gap(self.text, at)
            if start == len(self.text) or len(self.found) > limits.CHANGES:
                return [self._left(each) if isinstance(each, Unread) else each for each in self.found]
            opening = self.past_lead_in(start)
            end = self._note(start) or self._detail(opening) or self._same_change(opening) or self._statement(opening)
            end = end or self._unread(start, opening)
            if end is None:
                break
            at = end
        return [by_hand(self.plain_words(0, len(self.text)))]

    @property
    def _follows_unread_words(self) -> bool:
        return bool(self.found) and isinstance(self.found[-1], Unread)

    def opens_with_an_enactment(self) -> bool:
        return bool(self.matcher.matches("enactment", self._past_notes(0)))

    def plain_words(self, start: int, end: int) -> str:
        """Words that nothing marks as quoted, without the notes among them."""
        words = self.text[start:end]
        spans = notes.among_plain_words(words)
        self.notes += [words[first:last] for first, last in spans if words[first:last] not in self.notes]
        return tidy(notes.without(words, spans))

    def _note(self, start: int) -> int | None:
        if end := notes.note_at(self.text, start):
            self.notes.append(self.text[start:end].rstrip())
        return end

    def _unread(self, start: int, opening: int) -> int | None:
        """Gives where it ends, or None if it is a condition that may govern what came before it as well."""
        self._note_a_doubt(opening)
        is_a_step = opening > start or AN_EDITING_VERB.match(self.text, opening)
        about = self.rule if is_a_step else None
        end, own_words = sentences.unread_sentence(self.text, opening)
        match conditions.reach_of(own_words):
            case Reach.EVERYTHING:
                return None
            case Reach.THE_REST:
                end = len(self.text)
        if ANY_RULE.search(own_words):
            about = None
            self.rule = self._subject_of(opening)
        last = self.found[-1] if self.found else None
        if isinstance(last, Unread) and about is None and past_gap(self.text, last.end) == start:
            last.end = end
        else:
            self.found.append(Unread(start, end, about))
        return end

    def _note_a_doubt(self, at: int) -> None:
        if len(self.doubts) == MOST_DOUBTS:
            return
        if unknown := self._unknown.get(at):
            self.doubts.append(self.names.explanation_of(unknown))
        elif near_misses := self.matcher.matches("near-miss", at):
            self.doubts.append(WHAT_IT_LACKS[near_misses[0].fields["lacks"]])

    def _subject_of(self, at: int) -> str | None:
        with contextlib.suppress(Unclear):
            for scope in self.matcher.matches("scope", at):
                return self.names.named_in(scope.fields)
        return None

    def _left(self, unread: Unread) -> Change:
        words = self.text[unread.start : unread.end]
        return by_hand(f"In rule {unread.rule}: {words}" if unread.rule else words)

    def _detail(self, at: int) -> int | None:
        """A rule's setting, category, precedence or confirming joins the change before it, if that is to the same rule."""
        if not (read := self._detail_at(at)):
            return None
        rule, fields, end = read
        last = self.found[-1] if self.found else None
        if not (isinstance(last, dict) and (last["kind"], last.get("rule")) == ("amend" if rule else "enact", rule)):
            if not rule:
                return None
            self.found.append(last := {"kind": "amend", "rule": rule})
        if "settings" in fields:
            last.setdefault("settings", {}).update(fields["settings"])
        else:
            last.update(fields)
        return end

    def _detail_at(self, at: int) -> tuple[str | None, Change, int] | None:
        """The rule, which is None for a new one, what is said of it, and where that ends."""
        if (said := SETTING.match(self.text, at)) and (value := _value(said["value"])) is not None:
            rule = said["rule"] and numbers.checked(said["rule"])
            return rule, {"settings": {said["key"]: value}}, said.end()
        for match in self.matcher.matches("detail", at):
            with contextlib.suppress(Unclear):
                if end := self.end_of(match):
                    return self.names.named_in(match.fields), _detail(match.fields), end
        return None

    def _same_change(self, at: int) -> int | None:
        """An instruction that says so joins the amendment before it."""
        said = self.matcher.matches("same-change", at)
        last = self.found[-1] if self.found else None
        if not (said and isinstance(last, dict) and last["kind"] == "amend"):
            return None
        self.rule = last["rule"]
        understood = self._understood(past_gap(self.text, said[0].end))
        self.rule = last["rule"]
        if not understood or not (joined := _joined(last, understood.changes)):
            return None
        self.found[-1] = joined
        return understood.end

    def _statement(self, at: int) -> int | None:
        if understood := self._understood(at):
            self.found += understood.changes
        return understood.end if understood else None

    def _understood(self, at: int) -> Understood | None:
        subject = self.rule
        for read in (self._of_a_whole_rule, self._repeal, self.amendment, self._award):
            try:
                understood = read(at)
            except Unclear as unclear:
                understood = None
                if isinstance(unclear, UnknownRule):
                    self._unknown.setdefault(at, unclear)
            if understood and all(map(_fits, understood.changes)):
                return understood
            self.rule = subject
        return None

    def _named(self, fields: Fields) -> str:
        rule = self.names.named_in(fields) or self.rule
        needs_its_title = "exact_name" in fields or fields.get("name", "").endswith(".")
        if needs_its_title and self.names.is_misnamed(fields):
            raise UnknownRule(rule, fields["name"])
        could_be_words = "could_be_words" in fields and self.rule not in (None, rule) and not fields["text"].is_a_block
        if rule is None or could_be_words:
            raise Unclear
        return rule

    def _of_a_whole_rule(self, at: int) -> Understood | None:
        # Where "before" can be a word of a new rule's text, it is not taken for that rule's place.
        for match in sorted(self.matcher.matches("statement", at), key=lambda each: "goes_before" in each.fields):
            fields = match.fields
            if fields["kind"] == "enact":
                understood = self._enactment(match)
            elif end := self.end_of(match):
                change = {"kind": fields["kind"], "rule": self._named(fields)}
                change |= {name: fields[name] for name in ("title", "to") if name in fields}
                change |= {"text": fields["text"].as_markdown} if "text" in fields else {}
                understood = Understood([change], end)
            else:
                continue
            if understood:
                self.rule = understood.changes[0]["rule"] if fields["kind"] == "amend" else None
                return understood
        return None

    def _enactment(self, match: Match) -> Understood | None:
        fields = match.fields
        if "could_be_a_piece" in fields and (self.rule or self._follows_unread_words):
            return None
        if "text" not in fields:
            following = NEXT_ORDER.search(self.text, match.end)
            end = following.start() if following else len(self.text)
            if aside := AUTHOR_SPEAKS.search(masked(self.text[match.end : end])):
                end = match.end + aside.start()
            if not self._is_all_the_rules(match.end, end):
                return None
            text = self.plain_words(match.end, end)
        elif after_it := self._end_of_a_new_rule(match):
            end = after_it
            text = fields["text"].as_markdown
        else:
            return None
        given = fields.get("number") or self.names.number_placed_by(fields, text)
        number = {"number": given} if given else {}
        title = fields.get("title") or capitalised(fields.get("tag", "").replace("-", " ")) or self.title
        return Understood([{"kind": "enact", **number, "title": title, "text": text}], end)

    def _is_all_the_rules(self, start: int, end: int) -> bool:
        """Where some of the words are marked as the rule's, the others may not be."""
        first = past_gap(self.text, start)
        marked = marked_at(self.text, first)
        if marked and (self.text[first] == "{" or marked[0].on_one_line.endswith((".", "!", "?"))):
            return False
        words = self.text[start:end]
        words = notes.without(words, notes.among_plain_words(words))
        signs = (QUOTED_LINE, MAY_BE_THE_AUTHORS, LAST_LINE_IN_BRACKETS, conditions.ON_THE_WHOLE_PROPOSAL)
        return not any(sign.search(words) for sign in signs)

    def _end_of_a_new_rule(self, match: Match) -> int | None:
        """Words that go on after a quotation show that it was only the start of the rule's text."""
        end = self.end_of(match)
        if end is None or match.fields["text"].is_a_block:
            return end
        following = self.past_lead_in(self._past_notes(end))
        is_last = following == len(self.text) or "\n\n" in self.text[match.end : following]
        goes_on = any(self.matcher.matches(name, following) for name in ("statement", "repeal", "scope", "detail"))
        return end if is_last or goes_on else None

    def _repeal(self, at: int) -> Understood | None:
        rules: list[str] = []
        found = self.matcher.matches("repeal", at)
        is_plural = bool(found) and "plural" in found[0].fields
        exactness = {"exact_name": "yes"} if found and "exact_name" in found[0].fields else {}
        while found and len(rules) <= limits.CHANGES:
            last = found[0]
            rules += self.names.range_in(last.fields, is_plural=is_plural) or [
                self._named({**last.fields, **exactness})
            ]
            found = self.matcher.matches("another-repeal", last.end)
        if not rules or not (end := self.end_of(last)):
            return None
        self.rule = None
        return Understood([{"kind": "repeal", "rule": rule} for rule in rules], end)

    def _award(self, at: int) -> Understood | None:
        """After words that were not understood, it may be the text of a rule which they introduce."""
        if not self.scores.titles or self._follows_unread_words:
            return None
        return AwardReader(self.matcher, self.scores, self.end_of).read(at)
