"""Edits to a rule's text. The clerk never guesses: an edit lands where its voters saw it, or is not made."""

import contextlib
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.rulebook.text import passage_edits, passages, word_search
from games.rulebook.text.passages import Passage
from games.rulebook.text.word_search import MOST_PLACES, Manner, NoMatch, Span, quoted

Edit = Mapping[str, Any]

PARAGRAPH_BREAK = re.compile(r"\n(?:[^\S\n]*\n)+")
BEFORE_A_PARAGRAPH = re.compile(rf"{PARAGRAPH_BREAK.pattern}[^\S\n]*")
# Half of a surrogate pair, which no stored text can hold.
PARAGRAPH_MARK = "\ud800"
NAMING_A_PASSAGE = {"passage", "within"}
TOO_LONG = "The text would be longer than the {:,} characters that a rule can have."


@dataclass(frozen=True)
class AsProposed:
    """What the voters were shown: the text then, and the manner in which each edit matched it, if it did."""

    text: str
    manners: Sequence[Manner | None]

    def manners_for(self, position: int) -> tuple[Manner, ...]:
        manner = self.manners[position] if position < len(self.manners) else None
        return (manner,) if manner else word_search.FOR_AN_EDIT_THAT_MATCHED_NOTHING


@dataclass
class Attempt:
    """How a list of edits went. With a `problem`, none of them is to be made."""

    text: str
    manners: list[Manner | None] = field(default_factory=list)
    problem: str = ""


def apply(text: str, edits: Sequence[Edit], most: int, manners: Sequence[Manner] = word_search.FOR_A_NEW_EDIT) -> str:
    """All of them in order, or raises NoMatch. The text may grow to `most` characters."""
    made = attempt(text, edits, most, manners)
    if made.problem:
        raise NoMatch(made.problem)
    return made.text


def attempt(
    text: str,
    edits: Sequence[Edit],
    most: int,
    how: AsProposed | Sequence[Manner],
    searching: Callable[[str], object] = len,
) -> Attempt:
    """`how` is what voters saw, or for new edits, the manners to try. `searching` is told of each pass over the text.

    It goes on after an edit that fails, to learn how the others match.
    """
    made = Attempt(text)
    seen = how.text if isinstance(how, AsProposed) else text
    for position, edit in enumerate(edits):
        searching(made.text)
        manners = how.manners_for(position) if isinstance(how, AsProposed) else how
        before = made.text
        made.manners.append(None)
        try:
            start, end = _scope(seen, before, edit)
            made.manners[-1], places = _search(before, edit, manners, start, end)
            if seen != before and not edit.keys() & NAMING_A_PASSAGE:
                _check_place(seen, before, edit, manners, places)
            made.text = _edited(seen, before, edit, places, most)
        except NoMatch as mismatch:
            made.problem = made.problem or str(mismatch)
        if seen == before:
            seen = made.text
        else:
            with contextlib.suppress(NoMatch):
                _, places = _search(seen, edit, manners, *_scope(seen, seen, edit))
                seen = _edited(seen, seen, edit, places, most)
    if not made.text.strip():
        made.problem = made.problem or "Nothing would be left of the text."
    made.text = made.text.rstrip().lstrip("\n")
    return made


def _sought(edit: Edit) -> str:
    match edit["op"]:
        case "replace" | "remove":
            return str(edit["old"])
        case "insert_after" | "insert_before":
            return str(edit["anchor"])
        case "remove_paragraph":
            return str(edit["starting"]).strip().removesuffix("...").removesuffix("…").rstrip()
    return ""


def _passage(seen: str, text: str, edit: Edit, name: str) -> Passage:
    """The one that voters saw, wherever it now stands. If they saw none, an earlier proposal may have supplied it."""

    def found_in(version: str) -> Passage:
        within = passages.find(version, edit["within"]) if name == "passage" and "within" in edit else None
        return passages.find(version, edit[name], within)

    if seen == text:
        return found_in(text)
    try:
        passage = found_in(seen)
    except NoMatch:
        return found_in(text)
    return passages.find_again(seen, passage, edit[name], text)


def _scope(seen: str, text: str, edit: Edit) -> Span:
    """The part of the text in which its words are looked for."""
    if "within" not in edit or "passage" in edit:
        return 0, len(text)
    within = _passage(seen, text, edit, "within")
    return within.start, within.list_end


def _search(
    text: str, edit: Edit, manners: Sequence[Manner], start: int = 0, end: int | None = None
) -> tuple[Manner | None, list[Span]]:
    words = _sought(edit)
    if edit["op"] == "remove_paragraph":
        return word_search.first_match(manners, lambda manner: _paragraphs_starting(text, words, manner))
    occurrence = edit.get("occurrence")
    every = bool(edit.get("all") or occurrence)
    manner, places = word_search.first_match(
        manners, lambda manner: word_search.find(text[start:end], words, manner, every=every)
    )
    if occurrence:
        counted = places if occurrence > 0 else places[::-1]
        places = counted[abs(occurrence) - 1 : abs(occurrence)] if len(places) <= MOST_PLACES else places
    return manner, [(start + first, start + last) for first, last in places]


def _paragraphs_starting(text: str, words: str, manner: Manner) -> list[Span]:
    padding = "\n\n"
    marked = BEFORE_A_PARAGRAPH.sub(lambda gap: gap[0][:-1] + PARAGRAPH_MARK, padding + text)
    found = []
    for mark, _ in word_search.find(marked, PARAGRAPH_MARK + words, manner) if words else ():
        first_word = mark + 1 - len(padding)
        following = PARAGRAPH_BREAK.search(text, first_word)
        found.append((text.rfind("\n", 0, first_word) + 1, following.start() if following else len(text)))
    return found


def _check_place(seen: str, text: str, edit: Edit, manners: Sequence[Manner], places: list[Span]) -> None:
    """An edit that had no one place when it was proposed has none to keep to."""
    places_seen = _search(seen, edit, manners)[1]
    if edit.get("all") or len(places_seen) != 1 or len(places) != 1:
        return
    words = quoted(_sought(edit))
    if not word_search.is_same_place(seen, places_seen[0], text, places[0], edit.get("new", "")):
        raise NoMatch(f"{words} is no longer in the place that this was written for.")
    if edit["op"] == "remove_paragraph" and seen[slice(*places_seen[0])].split() != text[slice(*places[0])].split():
        raise NoMatch(f"The paragraph that begins with {words} has changed since this was written.")


def _edited(seen: str, text: str, edit: Edit, places: list[Span], most: int) -> str:
    match edit["op"]:
        case "append":
            gap = "" if edit["text"][0].isspace() else "\n\n"
            text = text + gap + edit["text"]
        case "prepend":
            gap = "" if edit["text"][-1].isspace() else "\n\n"
            text = edit["text"] + gap + text
        case "replace" if edit.get("all") and places:
            text = _replace(text, places, edit["old"], edit["new"], most)
        case "replace":
            text = _replace(text, [_only(places, edit)], edit["old"], edit["new"], most)
        case "remove" if edit.get("all") and 0 < len(places) <= MOST_PLACES:
            text = functools.reduce(_remove, reversed(_joined(places)), text)
        case "remove":
            text = _remove(text, _only(places, edit))
        case "remove_paragraph":
            text = _remove_paragraph(text, _only(places, edit))
        case "insert_after":
            text = _insert_after(text, _only(places, edit), edit["text"])
        case "insert_before":
            text = _insert_before(text, _only(places, edit), edit["text"])
        case "replace_passage":
            text = passage_edits.replaced(text, _passage(seen, text, edit, "passage"), edit["passage"], edit["new"])
        case "remove_passage":
            passage = _passage(seen, text, edit, "passage")
            text = passage_edits.removed(text, passage, edit["passage"])
        case "add_to_passage":
            passage = _passage(seen, text, edit, "passage")
            text = passage_edits.added_to(text, passage, edit["passage"], edit["at"], edit["text"])
    if len(text) > most:
        raise NoMatch(TOO_LONG.format(most))
    return text


def _only(places: list[Span], edit: Edit) -> Span:
    if len(places) == 1:
        return places[0]
    words = quoted(_sought(edit))
    if edit["op"] == "remove_paragraph":
        raise NoMatch(f"{'More than one' if places else 'No'} paragraph begins with {words}.")
    where = passages.named(edit["within"]) if "within" in edit else "the text"
    if places:
        raise NoMatch(f"{words} is in {where} more than once.")
    raise NoMatch(f"{words} is not in {where}{' that many times' if edit.get('occurrence') else ''}.")


def _replace(text: str, spans: list[Span], old: str, new: str, most: int) -> str:
    if len(spans) > MOST_PLACES:
        raise NoMatch(f"{quoted(old)} is in the text more than {MOST_PLACES:,} times, which is too many to replace.")
    if len(spans) * len(new) > most:
        raise NoMatch(TOO_LONG.format(most))
    keeps_left, keeps_right = _gaps_in_common(old, new)
    words = new.lstrip() if keeps_left else new
    words = words.rstrip() if keeps_right else words
    parts, position = [], 0
    for start, end in spans:
        left, right = _gaps(text[start:end]) if keeps_left or keeps_right else ("", "")
        parts += [text[position:start], left * keeps_left, words, right * keeps_right]
        position = end
    return "".join(parts) + text[position:]


def _gaps_in_common(old: str, new: str) -> tuple[bool, bool]:
    """Whether both begin with the same spaces, and whether both end so.

    Such a space may stand for the end of a paragraph, which nobody asked to remove.
    """
    if not new.strip():
        return False, False
    old_left, old_right = _gaps(old)
    new_left, new_right = _gaps(new)
    return bool(old_left) and old_left == new_left, bool(old_right) and old_right == new_right


def _gaps(text: str) -> tuple[str, str]:
    """The spaces with which it begins and ends."""
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def _joined(places: list[Span]) -> list[Span]:
    """Places that touch become one, since removing the later would close up spaces that belong to the earlier."""
    joined: list[Span] = []
    for start, end in places:
        if joined and joined[-1][1] == start:
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def _remove(text: str, place: Span) -> str:
    start, end = place
    before, after = text[:start], text[end:]
    left, right = _gaps(before)[1], _gaps(after)[0]
    if not before:
        return after.lstrip(" ")
    if after[:1] in tuple(".,;:!?)"):
        return before.rstrip() + after
    # The widest gap stays, so that a paragraph's end is kept.
    gap = max(left, right, *_gaps(text[start:end]), key=lambda gap: gap.count("\n"))
    if (left and right) or "\n" in gap:
        return before.rstrip() + gap + after.lstrip()
    return before + after


def _remove_paragraph(text: str, place: Span) -> str:
    start, end = place
    following = PARAGRAPH_BREAK.match(text, end)
    return text[:start] + text[following.end() if following else end :]


def _insert_after(text: str, anchor: Span, words: str) -> str:
    end = anchor[1]
    runs_on = words[:1].isalnum() and not text[end - 1].isspace() and not text[end : end + 1].isalnum()
    runs_into = text[end - 1].isspace() and not words[-1].isspace() and text[end : end + 1].isalnum()
    return f"{text[:end]}{' ' * runs_on}{words}{' ' * runs_into}{text[end:]}"


def _insert_before(text: str, anchor: Span, words: str) -> str:
    start = anchor[0]
    if words[0] in ",;:.":
        start = len(text[:start].rstrip())
    runs_into = not words[-1].isspace() and words[-1] not in "(-/" and text[start].isalnum()
    is_inside_a_word = text[start - 1 : start].isalnum() and text[start].isalnum()
    return f"{text[:start]}{words}{' ' * (runs_into and not is_inside_a_word)}{text[start:]}"
