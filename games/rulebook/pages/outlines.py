"""A rulebook is read a part at a time, since it has no limit on its size. Its outline says which rules each part has."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Length

from games.engine import limits
from games.rulebook import numbers

SEARCHED_AT_ONCE = 100


class Heading(NamedTuple):
    key: int
    number: str
    category: str
    characters: int


def outline_of(rules: QuerySet[Any], words: str = "") -> list[Heading]:
    """Those that have all the words, in the book's order. They are rules, or lines of their histories."""
    headings = [Heading(*row) for row in rules.values_list("pk", "number", "category", Length("text"))]
    if wanted := words.casefold().split():
        found = set(_with_words(rules, wanted))
        headings = [each for each in headings if each.key in found]
    return sorted(headings, key=lambda each: numbers.order(each.number))


def _with_words(rules: QuerySet[Any], wanted: list[str]) -> Iterator[int]:
    for key, *parts in rules.values_list("pk", "number", "title", "category", "text").iterator(SEARCHED_AT_ONCE):
        words = " ".join(["rule", *parts]).casefold()
        if all(word in words for word in wanted):
            yield key


def by_category(outline: Sequence[Heading]) -> list[Heading]:
    """Each is given the category that it is filed under. A sub-rule with none goes with the rule that it lies under."""
    categories: dict[str, list[Heading]] = {}
    filed: numbers.ByNumber[str] = numbers.ByNumber({})
    for heading in outline:
        inherited = next((filed[each] for each in numbers.ancestors(heading.number) if each in filed), "")
        category = filed[heading.number] = heading.category or inherited
        categories.setdefault(category, []).append(heading._replace(category=category))
    return [heading for name in sorted(categories, key=lambda name: not name) for heading in categories[name]]


def in_parts(outline: Sequence[Heading]) -> list[list[Heading]]:
    """There is always a first part, though it may be empty."""
    parts: list[list[Heading]] = [[]]
    characters = 0
    for heading in outline:
        characters += heading.characters
        if parts[-1] and (characters > limits.PART_CHARACTERS or len(parts[-1]) == limits.PART_RULES):
            parts.append([])
            characters = heading.characters
        parts[-1].append(heading)
    return parts


def read(rules: QuerySet[Any], part: Sequence[Heading]) -> list[tuple[Heading, Any]]:
    """One that has been repealed since the outline was made is left out."""
    rows = {row.pk: row for row in rules.filter(pk__in=[heading.key for heading in part])}
    return [(heading, rows[heading.key]) for heading in part if heading.key in rows]
