"""Finding words in a rule's text, and telling whether they are still in the place where voters saw them."""

import bisect
import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import TypeVar

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from games.engine.text import markup

T = TypeVar("T")
Span = tuple[int, int]
# Words and signs, each written as one character, which is far quicker to compare than a list of them.
Words = str

STRAIGHT = dict.fromkeys("\u2018\u2019\u201a\u201b", "'") | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
# A number such as 2.5 or 1,000 is one word. So is "can't", though "Judge's" still holds the word "Judge".
WORD = re.compile(r"[^\W_]+(?:(?<=[0-9])[.,][0-9]+)*(?:(?<=[nN])['\u2019][tT]\b)?")
WORD_AND_REST = re.compile(f"({WORD.pattern})")
WORD_OR_SIGN = re.compile(rf"{WORD.pattern}|\S")
# No rule's text holds a NUL, so it can mark the edges of words.
EDGE = "\0"
MOST_PLACES = 2_000
LONGEST_QUOTE = 60


class NoMatch(Exception):
    """Says why, in words for the player."""


class Manner(StrEnum):
    """How words are matched. Wrapping, runs of spaces and curly quotes never count. The values are stored."""

    EXACT = "exact"
    ANY_CASE = "any_case"
    INSIDE_WORDS = "inside_words"
    ANY_CASE_INSIDE_WORDS = "any_case_inside_words"

    @property
    def ignores_case(self) -> bool:
        return self in (Manner.ANY_CASE, Manner.ANY_CASE_INSIDE_WORDS)

    @property
    def in_whole_words(self) -> "Manner":
        return Manner.ANY_CASE if self.ignores_case else Manner.EXACT


# Each lists the manners that are tried, in order, until one finds something.
FOR_A_NEW_EDIT = (Manner.EXACT, Manner.ANY_CASE, Manner.INSIDE_WORDS)
FOR_AN_EDIT_THAT_MATCHED_NOTHING = (Manner.EXACT, Manner.ANY_CASE)


def quoted(words: str) -> str:
    words = " ".join(words.split())
    words = markup.without_needless_escapes(words)
    return f'"{words[:LONGEST_QUOTE]}{"…" if len(words) > LONGEST_QUOTE else ""}"'


def first_match(manners: Iterable[Manner], search: Callable[[Manner], list[T]]) -> tuple[Manner | None, list[T]]:
    """What the first manner to find anything finds, and the strictest manner that finds just that."""
    for manner in manners:
        if found := search(manner):
            stricter = manner.in_whole_words
            if stricter is not manner and search(stricter) == found:
                return stricter, found
            return manner, found
    return None, []


def flattened(text: str) -> str:
    """With straight quotes, and one space for each run of white space, those at its ends included."""
    for curly, straight in STRAIGHT.items():
        text = text.replace(curly, straight)
    return " ".join(f"<{text}>".split())[1:-1]


def _lower(text: str) -> str:
    """Of the same length, so that positions hold."""
    return text.replace("\u0130", "i").lower().replace("\u03c2", "\u03c3")


def find(text: str, words: str, manner: Manner = Manner.EXACT, *, every: bool = False) -> list[Span]:
    """Where the words stand.

    Two places are enough to show an ambiguity, and they may overlap. With `every`, all of those that do not.
    """
    flat, wanted = flattened(text), flattened(words)
    if manner.ignores_case:
        flat, wanted = _lower(flat), _lower(wanted)
    if not wanted.strip() or wanted not in flat:
        return []
    search = _starts_of_whole_words if manner is manner.in_whole_words else _starts
    unflattened = _positions_in(text)
    return [(unflattened(start), unflattened(start + len(wanted))) for start in search(flat, wanted, every=every)]


def _starts(text: str, wanted: str, *, every: bool) -> Iterator[int]:
    at = text.find(wanted)
    for _ in range(MOST_PLACES + 1 if every else 2):
        if at < 0:
            return
        yield at
        at = text.find(wanted, at + (len(wanted) if every else 1))


def _starts_of_whole_words(text: str, wanted: str, *, every: bool) -> Iterator[int]:
    """The edges are marked first, since checking each match in turn is slow for a very repetitive text."""
    # No word has a space in it, so only the stretch between the spaces round the matches needs to be marked.
    start = text.rfind(" ", 0, text.find(wanted)) + 1
    end = text.find(" ", text.rfind(wanted) + len(wanted))
    marked = _with_edges(text[start : end if end >= 0 else None])
    edges = counted_to = 0
    for at in _starts(marked, _with_edges(wanted), every=every):
        edges += marked.count(EDGE, counted_to, at)
        counted_to = at
        yield start + at - edges


def _with_edges(text: str) -> str:
    return EDGE.join(WORD_AND_REST.split(text))


def _positions_in(text: str) -> Callable[[int], int]:
    """Gives what turns a position in the flattened text into its position in this one."""
    # Where each run of spaces ends in the flat text, and how much has been squeezed out by then.
    ends, lost = [0], [0]
    for run in re.finditer(r"\s\s+", text):
        lost.append(lost[-1] + len(run[0]) - 1)
        ends.append(run.end() - lost[-1])
    return lambda at: at + lost[bisect.bisect(ends, at) - 1]


def is_same_place(old_text: str, old_place: Span, new_text: str, new_place: Span, replacement: str = "") -> bool:
    """Whether words in a later text are those of the earlier one, and not the same words said somewhere else.

    That must also hold for just the part of them that a `replacement` changes, since the rest is only context.
    """
    parts = [*_around(old_text, old_place), *_around(new_text, new_place), replacement]
    old_before, words, old_after, new_before, _, new_after, replacing = _as_words(parts)
    kept_at_start = Prefix.similarity(words, replacing)
    kept_at_end = Postfix.similarity(words[kept_at_start:], replacing[kept_at_start:])
    for start, end in {(0, len(words)), (kept_at_start, len(words) - kept_at_end)}:
        old = (old_before + words[:start], words[end:] + old_after)
        new = (new_before + words[:start], words[end:] + new_after)
        if start < end and not _must_be_paired(words[start:end], old, new):
            return False
    return True


def _must_be_paired(words: Words, around_old: tuple[Words, Words], around_new: tuple[Words, Words]) -> bool:
    """Whether pairing the two places leaves the texts more words in common than they have with either left out."""
    (old_before, old_after), (new_before, new_after) = around_old, around_new
    in_common = LCSseq.similarity
    paired = in_common(old_before, new_before) + len(words) + in_common(old_after, new_after)
    without_the_old = in_common(old_before + old_after, new_before + words + new_after)
    without_the_new = in_common(old_before + words + old_after, new_before + new_after)
    return paired > max(without_the_old, without_the_new)


def _around(text: str, place: Span) -> tuple[str, str, str]:
    start, end = place
    return text[:start], text[start:end], text[end:]


def _as_words(texts: list[str]) -> list[Words]:
    """The same word is the same character in all of them."""
    lists = [WORD_OR_SIGN.findall(flattened(text)) for text in texts]
    characters = {word: chr(place) for place, word in enumerate(set().union(*lists))}
    return ["".join(map(characters.__getitem__, words)) for words in lists]
