"""What a reader typed, as terms to look for, and a passage of a text with those terms marked."""

import re
import unicodedata
from dataclasses import dataclass

from games.thread.search.letters import plain

TERM = re.compile(r'(?P<minus>-?)(?:"(?P<phrase>[^"]*)"?|(?P<word>[^\s"]+))')
WORD = re.compile(r"([^\W_]+)")
ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|s|e|y)$")
PASSAGE = 220
LEAD_IN = 60


@dataclass(frozen=True)
class Terms:
    """Each is a word or a phrase, which the database splits as it split the texts."""

    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]

    @classmethod
    def read(cls, typed: str) -> "Terms":
        typed = "".join(letter if letter.isprintable() else " " for letter in re.sub("[“”„]", '"', typed))
        found = [(match["minus"], match["phrase"] or match["word"] or "") for match in TERM.finditer(typed)]
        worded = [(minus, term) for minus, term in found if WORD.search(term)]
        return cls(tuple(term for minus, term in worded if not minus), tuple(term for minus, term in worded if minus))

    @property
    def loosened(self) -> "Terms":
        """The wanted words, in any order and whatever else is there."""
        return Terms(tuple(word for term in self.wanted for word in WORD.findall(term)), ())

    def passage(self, *texts: str) -> list[tuple[str, bool]]:
        """The text around the first match, in runs that are marked or not. Only the database decides what is found."""
        stems = {_stem(word) for word in self.loosened.wanted}
        matches = ((text, word.start()) for text in texts for word in WORD.finditer(text) if _stem(word[0]) in stems)
        text, first = next(matches, (texts[0], 0))
        start = 0 if first <= LEAD_IN else text.find(" ", first - LEAD_IN, first) + 1 or first
        end = start + PASSAGE
        if end < len(text):
            end = max(text.rfind(" ", start, end), end - LEAD_IN)
        shown = f"{'… ' if start else ''}{text[start:end]}{' …' if end < len(text) else ''}"
        return [(run, _stem(run) in stems) for run in WORD.split(shown) if run]


def _stem(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", plain(word.lower()))
    bare = "".join(each for each in decomposed if not unicodedata.combining(each))
    return re.sub(r"(?<=..)(\D)\1$", r"\1", ENDING.sub("", bare))
