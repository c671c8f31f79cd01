"""WordNet 3.0 as a word list, with the morphology that its own programs use.

The list is sorted lines of fields with tabs between, which `scripts/build_wordnet.py` writes:

    goose   noun    (its spelling, if it only ever has a capital)   its first definition
    geese   noun>   the base forms of this irregular one
"""

import bisect
import functools
import gzip
from dataclasses import dataclass
from importlib.resources import files

PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# Each is an ending and what takes its place. WordNet stops at the first that gives a word.
ENDINGS = {
    "noun": [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")],
    "verb": [("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "adj": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "adv": [],
}  # fmt: skip


@dataclass(frozen=True)
class Sense:
    """The first sense of a base form, as one part of speech."""

    base_form: str
    part_of_speech: str
    definition: str


@dataclass(frozen=True)
class Entry:
    senses: list[Sense]
    # Those that WordNet has only with a capital.
    names: list[Sense]

    @property
    def playable(self) -> bool:
        return bool(self.senses)


@functools.cache
def lines() -> list[str]:
    with (
        (files("scrabble") / "data" / "wordnet.tsv.gz").open("rb") as packed,
        gzip.open(packed, "rt", encoding="utf-8") as text,
    ):
        return [line.rstrip("\n") for line in text]


def _fields(word: str, kind: str) -> list[str]:
    everything, key = lines(), f"{word}\t{kind}\t"
    at = bisect.bisect_left(everything, key)
    return everything[at].split("\t")[2:] if at < len(everything) and everything[at].startswith(key) else []


def _base_forms(word: str, part: str) -> list[str]:
    if irregular := _fields(word, f"{part}>"):
        bases = irregular[0].split()
        # A word listed as its own base is no inflection, however much it looks like one.
        return [] if bases[0] == word else bases
    stem, tail = word, ""
    if part == "noun":
        if word.endswith("ful"):
            stem, tail = word.removesuffix("ful"), "ful"
        elif word.endswith("ss") or len(word) <= 2:
            return []
    for ending, replacement in ENDINGS[part]:
        base = stem.removesuffix(ending) + replacement
        if stem.endswith(ending) and stem != ending and _fields(base, part):
            return [base + tail]
    return []


def look_up(word: str) -> Entry:
    entry = Entry([], [])
    if not (word.isascii() and word.isalpha()):
        return entry
    word = word.lower()
    forms = [(word, part) for part in PARTS] + [(base, part) for part in PARTS for base in _base_forms(word, part)]
    for form, part in dict.fromkeys(forms):
        if found := _fields(form, part):
            name, definition = found
            sense = Sense((name or form).replace("_", " "), PARTS[part], definition)
            (entry.names if name else entry.senses).append(sense)
    return entry
