"""Replacing or removing a whole paragraph, sentence or list item, and adding words in it or beside it."""

import re

from games.engine.text import line_wraps
from games.rulebook.text import passages
from games.rulebook.text.passages import Passage, Place, Unit
from games.rulebook.text.word_search import NoMatch

LIST_LINE = re.compile(rf"\n *{line_wraps.ITEM.pattern}")
UNCLEAR_END = "A list follows {}, and it is not clear whether that is meant too. Quote the words instead."


def replaced(text: str, passage: Passage, place: Place, new: str) -> str:
    """A list item keeps its bullet or its number, unless the new words bring their own."""
    start = passage.start if line_wraps.ITEM.match(new) else passage.words_start
    if not passage.has_a_list or (new.endswith(":") and not LIST_LINE.search(new)):
        end = passage.end
    elif LIST_LINE.search(new):
        end = passage.list_end
    else:
        raise NoMatch(UNCLEAR_END.format(passages.named(place)))
    return text[:start] + _indented(text, passage, place, new) + text[end:]


def removed(text: str, passage: Passage, place: Place) -> str:
    """A list goes with the words that introduce it. After a full stop, it may be meant to stay."""
    if passage.has_a_list and not passage.is_item and text[passage.end - 1] in ".!?":
        raise NoMatch(UNCLEAR_END.format(passages.named(place)))
    before, after = text[: passage.start].rstrip(), text[passage.list_end :].lstrip()
    gap_before = text[len(before) : passage.start]
    gap_after = text[passage.list_end : len(text) - len(after)]
    if not before:
        return after
    # The wider gap stays, so that a paragraph's end is kept, and what follows keeps its own indent.
    line_ends = max(gap_before.count("\n"), gap_after.count("\n"))
    last_gap = gap_after if "\n" in gap_after else gap_before
    return before + "\n" * line_ends + last_gap.rpartition("\n")[2] + after


def added_to(text: str, passage: Passage, place: Place, at: str, words: str) -> str:
    match at:
        case "start":
            return f"{text[: passage.words_start]}{words.rstrip()} {text[passage.words_start :]}"
        case "end" if passage.has_a_list:
            raise NoMatch(UNCLEAR_END.format(passages.named(place)))
        case "end":
            gap = " " * (not words[0].isspace() and words[0] not in ",;:.")
            return text[: passage.end] + gap + words + text[passage.end :]
    gap, words = _gap(text, passage, place), _indented(text, passage, place, words.strip())
    if place["unit"] == Unit.ITEM:
        words = _with_a_bullet(text, passage, words)
    if at == "before":
        return text[: passage.start] + words + gap + text[passage.start :]
    return text[: passage.list_end] + gap + words + text[passage.list_end :]


def _with_a_bullet(text: str, neighbour: Passage, words: str) -> str:
    if line_wraps.ITEM.match(words):
        return words
    marker = text[neighbour.start : neighbour.words_start]
    if any(map(str.isalnum, marker)):
        raise NoMatch("The list is numbered, and the new item has no number. Give it one.")
    return marker + words


def _gap(text: str, passage: Passage, place: Place) -> str:
    """What parts it from a new neighbour of its own kind."""
    if place["unit"] == Unit.SENTENCE:
        return "\n\n" if passage.has_a_list else " "
    margin = passages.margin(text, passage)
    before, after = text[: passage.start - margin], text[passage.list_end :]
    is_in_a_tight_list = bool(LIST_LINE.match(after)) or (bool(before) and not before.endswith("\n\n"))
    line_ends = 1 if passage.is_item and is_in_a_tight_list else 2
    return "\n" * line_ends + " " * margin


def _indented(text: str, passage: Passage, place: Place, words: str) -> str:
    """So that further lines stay within a nested list."""
    margin = 0 if place["unit"] == Unit.SENTENCE else passages.margin(text, passage)
    return re.sub(r"\n(?=.)", "\n" + " " * margin, words)
