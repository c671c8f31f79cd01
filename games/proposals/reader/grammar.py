"""Reads the notation of `phrases.txt`, and finds every way in which a phrase fits a text at some position."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Any, NamedTuple, TypeAlias

Fields: TypeAlias = Mapping[str, Any]
# Given a text and a position in it, a terminal gives each value that it can read there, with where that ends.
Terminal: TypeAlias = Callable[[str, int], list[tuple[Any, int]]]

NOTATION = re.compile(r"<[^>]+>|\{[^}]+\}|[\[\]()|]|[^\s\[\]()|]+")
ANY, NOTHING = "<any>", "<nothing>"
GAP = re.compile(r"(?>(?:[\s,]|:-?)*)")
WORD = re.compile(r"[^\W_]++(?>(?:['’-][^\W_]++)*)|\S")


class Match(NamedTuple):
    end: int
    fields: Fields


@dataclass(frozen=True)
class Word:
    spelling: str


@dataclass(frozen=True)
class Reference:
    name: str
    # The field under which what it finds is kept. With none, a phrase's fields are the referrer's own.
    field: str


@dataclass(frozen=True)
class Note:
    field: str
    value: str


@dataclass(frozen=True, eq=False)
class Choice:
    sequences: tuple[tuple["Element", ...], ...]


Element: TypeAlias = Word | Reference | Note | Choice


def _choice(symbols: Iterator[str], *, optional: bool = False) -> Choice:
    """Reads up to the bracket that closes it."""
    sequences: list[list[Element]] = [[]]
    for symbol in symbols:
        if symbol in ")]":
            break
        if symbol == "|":
            sequences.append([])
        else:
            sequences[-1].append(_element(symbol, symbols))
    if optional:
        sequences.append([])
    return Choice(tuple(map(tuple, sequences)))


def _element(symbol: str, following: Iterator[str]) -> Element:
    match symbol[0]:
        case "(" | "[":
            return _choice(following, optional=symbol == "[")
        case "<":
            field, _, name = symbol[1:-1].rpartition(":")
            return Reference(name, field)
        case "{":
            return Note(*symbol[1:-1].split("="))
    return Word(symbol)


def parsed(notation: str) -> dict[str, Choice]:
    lines: dict[str, list[str]] = {}
    for line in notation.splitlines():
        if line.startswith(" "):
            lines[next(reversed(lines))].append(line)
        elif line and not line.startswith("#"):
            lines[line.removesuffix(":")] = []
    return {name: _choice(iter(NOTATION.findall("|".join(ways)))) for name, ways in lines.items()}


NOTATION_FILE = resources.files("games.proposals.reader") / "phrases.txt"
PHRASES = parsed(NOTATION_FILE.read_text(encoding="utf-8"))


@functools.cache
def words_before(terminal: str) -> frozenset[str]:
    """The words that can stand straight before that terminal in some phrase."""
    found: set[str] = set()

    def last_words(element: Element, before: frozenset[str]) -> frozenset[str]:
        match element:
            case Word():
                return frozenset([element.spelling])
            case Reference() if element.name in PHRASES:
                return after_phrase(element.name, before)
            case Reference():
                found.update(before if element.name == terminal else ())
                return frozenset()
            case Choice():
                return frozenset().union(*(functools.reduce(step, each, before) for each in element.sequences))
        return before

    def step(before: frozenset[str], element: Element) -> frozenset[str]:
        return last_words(element, before)

    @functools.cache
    def after_phrase(name: str, before: frozenset[str]) -> frozenset[str]:
        return last_words(PHRASES[name], before)

    for name in PHRASES:
        after_phrase(name, frozenset())
    return frozenset(found)


def _first_words(sequence: tuple[Element, ...]) -> frozenset[str]:
    """Those with which it can begin. ANY stands for a terminal, and NOTHING says that all of it can be left out."""
    found = frozenset([NOTHING])
    for element in sequence:
        if NOTHING not in found:
            break
        match element:
            case Word():
                own = frozenset([element.spelling])
            case Note():
                own = frozenset([NOTHING])
            case Reference():
                own = _first_words((PHRASES[element.name],)) if element.name in PHRASES else frozenset([ANY])
            case Choice():
                own = frozenset().union(*map(_first_words, element.sequences))
        found = (found - {NOTHING}) | own
    return found


@functools.cache
def _ways_by_first_word(choice: Choice) -> dict[str, list[tuple[Element, ...]]]:
    """So that only those are tried which could fit. Under ANY are those for every word that is not listed."""
    firsts = [(sequence, _first_words(sequence)) for sequence in choice.sequences]
    words = {ANY}.union(*(first for _, first in firsts))
    return {word: [sequence for sequence, first in firsts if first & {word, ANY, NOTHING}] for word in words}


class Matcher:
    """For one text. It works each phrase out once at each position, so its time stays in line with the text."""

    def __init__(self, text: str, terminals: Mapping[str, Terminal]) -> None:
        self.text = text
        self.terminals = terminals
        self._words: dict[int, tuple[str, int]] = {}
        self._known: dict[tuple[str, int], list[Match]] = {}

    def matches(self, name: str, at: int) -> list[Match]:
        """The longest comes first."""
        if (name, at) not in self._known:
            if name in PHRASES:
                found = self._element(PHRASES[name], at)
            else:
                found = [Match(end, {"": value}) for value, end in self.terminals[name](self.text, at)]
            self._known[name, at] = sorted(found, key=lambda match: -match.end)
        return self._known[name, at]

    def _next_word(self, at: int) -> tuple[str, int]:
        if at not in self._words:
            word = WORD.match(self.text, past_gap(self.text, at))
            self._words[at] = (word[0].lower(), word.end()) if word else ("", at)
        return self._words[at]

    def _element(self, element: Element, at: int) -> list[Match]:
        match element:
            case Word():
                word, end = self._next_word(at)
                return [Match(end, {})] if word == element.spelling else []
            case Note():
                return [Match(at, {element.field: element.value})]
            case Reference():
                return [Match(end, _under(element.field, fields)) for end, fields in self.matches(element.name, at)]
        found: list[Match] = []
        ways = _ways_by_first_word(element)
        for sequence in ways.get(self._next_word(at)[0], ways[ANY]):
            found += [match for match in self._sequence(sequence, at) if match not in found]
        return found

    def _sequence(self, sequence: tuple[Element, ...], at: int) -> list[Match]:
        so_far = [Match(at, {})]
        for element in sequence:
            so_far = [
                Match(end, {**match.fields, **fields})
                for match in so_far
                for end, fields in self._element(element, match.end)
            ]
            if not so_far:
                break
        return so_far


def past_gap(text: str, at: int) -> int:
    gap = GAP.match(text, at)
    return gap.end() if gap else at


def _under(field: str, fields: Fields) -> Fields:
    """A terminal's value has no name of its own. A phrase's fields are named as `passage.unit` is."""
    if not field:
        return {name: value for name, value in fields.items() if name}
    return {f"{field}.{name}".rstrip("."): value for name, value in fields.items()}
