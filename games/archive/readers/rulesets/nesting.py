"""The outline of a ruleset whose headings have no numbers. Its list of contents may give them, and players cite those."""

import itertools
import re
from collections import defaultdict, deque

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.links import folded
from games.archive.readers.rulesets.sections import CONTENTS, GENERAL, ReadRule, Section
from games.rulebook import numbers

ENTRY = re.compile(rf"[-*+ ]*+\[?[*_]{{0,2}}(?P<number>{numbers.PATTERN})\\?[.):]? (?P<title>.{{1,300}})")
TARGET = re.compile(r"\]\([^()#]{0,200}#([^()\s]{1,200})[^()]{0,200}\)")
CHAPTER = re.compile(
    rf"(?:(?i:article|section|law|clause) (?P<named>{numbers.PATTERN})(?:[.:]| [-–—]|$)"
    rf"|(?=[A-Za-z])(?P<bare>{numbers.PATTERN})(?:[.:)]|(?<=[0-9])))(?: |$)"
)


def keep(rules: list[ReadRule], body: list[Section], every: list[Section]) -> None:
    """Gives the rules their places and categories, and any numbers that the text has for them."""
    by_line = {rule.line: rule for rule in rules}
    # A site's name may stand before the outline, and head nothing.
    begins = [after.level > each.level or each.source.number in by_line for each, after in itertools.pairwise(body)]
    body = body[begins.index(True) if True in begins else 0 :]
    # A heading that stands over everything is no level of the outline.
    while (
        len(body) > 1 and body[0].source.number not in by_line and all(each.level > body[0].level for each in body[1:])
    ):
        body = body[1:]
    placed = _placed(body)
    chapters = {place[0]: section for section, place in placed if len(place) == 1}
    if len(chapters) < len(placed):
        _arrange(by_line, placed, chapters)
    stated = _in_contents(body, every) or _in_headings(body, by_line)
    for line, number in stated.items():
        if line in by_line:
            by_line[line].number = number


def _placed(body: list[Section]) -> list[tuple[Section, tuple[int, ...]]]:
    placed = []
    # The sections that the next one may lie within, each with how many it has had so far.
    levels: list[int] = []
    counts = [0]
    for section in body:
        while levels and levels[-1] >= section.level:
            levels.pop()
            counts.pop()
        counts[-1] += 1
        placed.append((section, tuple(counts)))
        levels.append(section.level)
        counts.append(0)
    return placed


def _arrange(
    by_line: dict[int, ReadRule], placed: list[tuple[Section, tuple[int, ...]]], chapters: dict[int, Section]
) -> None:
    """A chapter with no words of its own can only be a category. The rulebook's order then needs all to be."""
    named = {at: each.heading for at, each in chapters.items() if not GENERAL.fullmatch(each.heading[:200])}
    peopled = {place[0] for section, place in placed if section.source.number in by_line}
    has_categories = any(chapters[at].source.number not in by_line for at in peopled & named.keys())
    for section, place in placed:
        if rule := by_line.get(section.source.number):
            rule.place = place
            rule.category = named.get(place[0]) if has_categories else None


def _in_contents(body: list[Section], every: list[Section]) -> dict[int, str]:
    """The number of each heading, by its line. Nothing, unless the list numbers most of them, and each differently."""
    lines = [line for each in every if each.level <= 1 or CONTENTS.fullmatch(each.heading) for line in each.body]
    by_anchor: dict[str, int] = {}
    by_title: dict[str, deque[int]] = defaultdict(deque)
    for section in body:
        by_anchor |= dict.fromkeys(map(folded, section.anchors), section.source.number)
        by_title[folded(section.heading)].append(section.source.number)
    stated: dict[int, str] = {}
    for entry in filter(None, (ENTRY.fullmatch(line.text) for line in lines)):
        target = TARGET.search(entry["title"])
        namesakes = by_title[folded(TARGET.sub("", entry["title"]))]
        namesake = namesakes.popleft() if namesakes else None
        if line := (by_anchor.get(folded(target[1])) if target else None) or namesake:
            stated.setdefault(line, numbers.checked(entry["number"]))
    return stated if 2 * len(stated) > len(body) and _are_distinct(stated) else {}


def _in_headings(body: list[Section], by_line: dict[int, ReadRule]) -> dict[int, str]:
    """As in "II. Voting" or "Article 3: Voting", which would be chapters if the rules under them had numbers."""
    found = {section.source.number: chapter for section in body if (chapter := CHAPTER.match(section.heading))}
    found = {line: chapter for line, chapter in found.items() if line in by_line}
    stated = {line: numbers.checked(chapter["named"] or chapter["bare"]) for line, chapter in found.items()}
    if len(stated) < 2 or not _are_distinct(stated):
        return {}
    for line, chapter in found.items():
        by_line[line].title = labels.unnumbered(chapter.string[chapter.end() :]).title
    return stated


def _are_distinct(stated: dict[int, str]) -> bool:
    return len({number.lower() for number in stated.values()}) == len(stated)
