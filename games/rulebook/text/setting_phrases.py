"""Words that the site wrote for a setting, which are written again when the setting changes.

Nothing marks them in a rule. They are known by the words themselves and those around them, so once the players have
reworded a passage it is theirs, and the clerk leaves it alone.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.rulebook.text import word_search
from games.rulebook.text.word_search import Span

CONTEXT_WORDS = 5
# Fewer words than these, with none beside them, could stand anywhere.
WORDS_THAT_NEED_NO_CONTEXT = 4
LEAST_CONTEXT_WORDS = 2


@dataclass(frozen=True)
class Phrase:
    """How the site puts a setting's old and new values, and what it writes on either side of them."""

    old: str
    new: str
    before: str = ""
    after: str = ""
    # It is a rule's whole title, and not a part of its text.
    is_title: bool = False
    # The words on both sides must stand as they were written, since the text may say much the same of another setting.
    needs_both_sides: bool = False


# Given a setting's key and its old and new values, as they are stored.
PhraseSource = Callable[[str, Any, Any], Iterable[Phrase]]


def retitled(title: str, phrases: Sequence[Phrase]) -> str:
    return next((phrase.new for phrase in phrases if phrase.is_title and phrase.old == title), title)


def reworded(text: str, phrases: Sequence[Phrase]) -> str:
    places: dict[Span, str] = {}
    for phrase in phrases:
        if not phrase.is_title and (place := _place_of(text, phrase)):
            places.setdefault(place, phrase.new)
    parts, position = [], 0
    for (start, end), words in sorted(places.items()):
        if start >= position:
            parts += [text[position:start], words]
            position = end
    return "".join(parts) + text[position:]


def _place_of(text: str, phrase: Phrase) -> Span | None:
    """One side may have been reworded, so long as the word or sign next to the phrase has not."""
    far_before, near_before = _ending(phrase.before, word_search.WORD, CONTEXT_WORDS), _ending(phrase.before)
    far_after, near_after = _beginning(phrase.after, word_search.WORD, CONTEXT_WORDS), _beginning(phrase.after)
    contexts = [(far_before, far_after)]
    if not phrase.needs_both_sides:
        contexts += [(far_before, near_after), (near_before, far_after)]
    for before, after in contexts:
        if not _is_distinctive(phrase.old, before + " " + after):
            continue
        places = word_search.find(text, before + phrase.old + after)
        if len(places) != 1:
            continue
        # A longer value can begin with the old one, as a list does when an item is added.
        if len(phrase.new) > len(phrase.old) and word_search.find(text, before + phrase.new + after):
            return None
        start = places[0][0]
        if before:
            start += word_search.find(text[start:], before, word_search.Manner.INSIDE_WORDS)[0][1]
        return start, start + word_search.find(text[start:], phrase.old, word_search.Manner.INSIDE_WORDS)[0][1]
    return None


def _is_distinctive(words: str, context: str) -> bool:
    is_long = len(word_search.WORD.findall(words)) >= WORDS_THAT_NEED_NO_CONTEXT
    return is_long or len(word_search.WORD.findall(context)) >= LEAST_CONTEXT_WORDS


def _ending(text: str, unit: re.Pattern[str] = word_search.WORD_OR_SIGN, count: int = 1) -> str:
    starts = [each.start() for each in unit.finditer(text)]
    return text[starts[-count] :] if len(starts) >= count else text.lstrip()


def _beginning(text: str, unit: re.Pattern[str] = word_search.WORD_OR_SIGN, count: int = 1) -> str:
    ends = [each.end() for each in unit.finditer(text)]
    return text[: ends[count - 1]] if len(ends) >= count else text.rstrip()
