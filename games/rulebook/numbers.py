"""Rule numbers, such as 347, 7a, 1.4.1, 1-2, 4E14, ii, B.2 and -216. Two that differ only in case are one number."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_PART = "[0-9]{1,9}[a-z]{0,2}"
_ROMAN = "(?=[clxvi])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[clxvi])(?![a-z])"
# R12 is how players cite rule 12.
_LETTER = "[a-z](?=[.-][0-9])|[a-qs-z](?=[0-9])"

# The usual kind, which is always kept in small letters.
PLAIN = rf"{_PART}(?:\.{_PART}){{0,5}}"
PATTERN = rf"(?ai:(?:-?{_PART}|{_ROMAN}|{_LETTER})(?:(?:[.-]|(?<=[a-z])){_PART}){{0,5}})"
# After the word "rule" in a sentence. One letter counts only after a capital, or "the rule I wrote" would cite a rule.
CITED = rf"(?![a-zA-Z]['’])(?:(?-i:(?<=Rule\s))|(?![a-zA-Z](?![.-]?[0-9])\b)){PATTERN}"
TOO_HIGH = 10**9

_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
NEGATIVE, ROMAN, ARABIC, LETTERED = range(4)


class Part(NamedTuple):
    """One part of a number, such as the 4 of 1.4.1, in the order in which parts sort."""

    series: int
    value: int
    letters: str = ""
    mark_before: str = ""


def is_plain(number: str) -> bool:
    return bool(re.fullmatch(PLAIN, number.lower()))


def checked(number: str) -> str:
    """As it is stored. Raises ValueError, in words for the player."""
    if not re.fullmatch(PATTERN, number):
        raise ValueError("A rule's number looks like 7, 7a, 1.4.1, 1-2, 4E14, ii or -216.")
    return number.lower() if is_plain(number) else number


def same(one: str, other: str) -> bool:
    return one.lower() == other.lower()


def order(number: str) -> list[Part]:
    """Negative numbers come first, then Roman ones, then the usual kind, and last those that begin with a letter."""
    parts = []
    if opening := re.match("[a-z]+", number.lower()):
        parts.append(_opening_part(opening[0], stands_alone=opening.end() == len(number)))
    for mark, digits, letters in re.findall("([.-]?)([0-9]+)([a-z]*)", number.lower()):
        if mark == "-" and not parts:
            parts.append(Part(NEGATIVE, -int(digits), letters))
        else:
            parts.append(Part(ARABIC, int(digits), letters, mark))
    return parts


def _opening_part(letters: str, *, stands_alone: bool) -> Part:
    # C.1 is far more likely to follow B.1 than XCIX.1.
    if len(letters) == 1 and letters not in "ivx" and not stands_alone:
        return Part(LETTERED, 0, letters)
    values = [_ROMAN_DIGITS[letter] for letter in letters]
    total = 0
    for value, following in zip(values, [*values[1:], 0], strict=True):
        total += -value if value < following else value
    return Part(ROMAN, total)


def whole(number: str) -> int:
    """The 7 of 7a, after which the clerk counts on. It is 0 for a number outside that series."""
    first = order(number)[0]
    return first.value if first.series == ARABIC else 0


def ancestors(number: str) -> list[str]:
    """The numbers of the rules that it would be a sub-rule of, nearest first: 1.4 and 1, for 1.4.1."""
    parts = number.split(".")
    return [".".join(parts[:length]) for length in range(len(parts) - 1, 0, -1)]


class ByNumber(MutableMapping[str, T]):
    """A dictionary that finds a rule's number in any case."""

    def __init__(self, given: Mapping[str, T]) -> None:
        self._items: dict[str, tuple[str, T]]
        if isinstance(given, ByNumber):
            self._items = dict(given._items)
        else:
            self._items = {number.lower(): (number, value) for number, value in given.items()}

    def __getitem__(self, number: str) -> T:
        return self._items[str(number).lower()][1]

    def __setitem__(self, number: str, value: T) -> None:
        self._items[number.lower()] = number, value

    def __delitem__(self, number: str) -> None:
        del self._items[number.lower()]

    def __iter__(self) -> Iterator[str]:
        return (number for number, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)
