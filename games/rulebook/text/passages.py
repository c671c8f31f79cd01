"""The paragraphs, sentences and list items of a rule's text, and finding the one that an edit names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.engine.text import line_wraps
from games.engine.text.source import indent
from games.rulebook.text import word_search
from games.rulebook.text.word_search import Manner, NoMatch, quoted

# A passage as an edit names it: its `unit`, and one of `number`, `label`, `starting`, `containing` and `ending`.
Place = Mapping[str, Any]

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
BY_WORDS = {"starting": "beginning", "containing": "containing", "ending": "ending"}
LINE = re.compile(r"^.*\S.*$", re.MULTILINE)
SENTENCE_END = re.compile(r"""[.!?]["'”’)\]*_]{0,3}(?=(?P<gap>\s++)["'“‘(\[*_]{0,3}[^\W_a-z])""")
ABBREVIATION = re.compile(r"(?<![^\s(])(?:[A-Z]|e\.g|i\.e|cf|syn|viz|vs|Mr|Mrs|Ms|Dr|St|No)\.\Z")
ELLIPSIS = re.compile(r"\A(?:\.\.\.|…)|(?:\.\.\.|…)\Z")


class Unit(StrEnum):
    PARAGRAPH = "paragraph"
    SENTENCE = "sentence"
    ITEM = "item"


@dataclass(frozen=True)
class Passage:
    """Positions in a text."""

    start: int
    end: int
    # Where its words begin, after a list item's bullet or number.
    words_start: int
    # Where the list that it introduces ends. With no such list, this is `end`.
    list_end: int

    @property
    def is_item(self) -> bool:
        return self.words_start > self.start

    @property
    def has_a_list(self) -> bool:
        return self.list_end > self.end


def in_words(place: Place) -> str:
    """Such as: the last paragraph."""
    unit = "list item" if place["unit"] == Unit.ITEM else place["unit"]
    if label := place.get("label"):
        return f"{unit} ({label})"
    for name, word in BY_WORDS.items():
        if words := place.get(name):
            return f'the {unit} {word} "{words}"'
    return f"the {ordinal(place['number'])} {unit}"


def ordinal(number: int) -> str:
    """A negative number counts from the end."""
    if number < 0:
        return "last" if number == -1 else f"{ordinal(-number)} to last"
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    is_a_teen = number % 100 in (11, 12, 13)
    ending = "th" if is_a_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def named(place: Place) -> str:
    """For a message, in which long words are cut short."""
    shortened = {name: quoted(place[name])[1:-1] for name in BY_WORDS if place.get(name)}
    return in_words({**place, **shortened})


def find(text: str, place: Place, within: Passage | None = None) -> Passage:
    """Raises NoMatch unless the place names exactly one passage."""
    candidates = _all(text, place["unit"])
    if within:
        candidates = [each for each in candidates if within.start <= each.start and each.end <= within.list_end]
    if place.get("number"):
        return _counted(candidates, place)
    if place.get("label"):
        found = [each for each in candidates if _label(text, each) == place["label"].lower()]
    else:
        manners = word_search.FOR_AN_EDIT_THAT_MATCHED_NOTHING
        _, found = word_search.first_match(
            manners, lambda manner: [each for each in candidates if _fits(text, each, place, manner)]
        )
    if len(found) > 1:
        raise NoMatch(f"More than one passage could be {named(place)}.")
    if not found:
        raise NoMatch(f"The clerk cannot find {named(place)}.")
    return found[0]


def find_again(seen: str, passage: Passage, place: Place, text: str) -> Passage:
    """The passage of a later text that reads as this one of the earlier text did, wherever it now stands."""
    words = seen[passage.start : passage.list_end].split()
    alike = [each for each in _all(text, place["unit"]) if text[each.start : each.list_end].split() == words]
    old_place = (passage.start, passage.list_end)
    # Each comparison reads both texts whole, so a passage that is repeated very often is given up.
    for each in alike[:5]:
        if word_search.is_same_place(seen, old_place, text, (each.start, each.list_end)):
            return each
    raise NoMatch(f"What was {named(place)} has changed since this was written.")


def _counted(candidates: list[Passage], place: Place) -> Passage:
    """Some players count a list's items as paragraphs, or those of an inner list as items, and some do not."""
    outermost = _outermost(candidates) if place["unit"] != Unit.SENTENCE else candidates
    position: int = place["number"] - 1 if place["number"] > 0 else place["number"]
    readings = {each[position] for each in (candidates, outermost) if -len(each) <= position < len(each)}
    if not readings:
        raise NoMatch(f"The clerk cannot find {named(place)}: there are too few.")
    if len(readings) > 1:
        raise NoMatch(f"Because of the rule's lists, it is not clear which is {named(place)}. Quote its first words.")
    return readings.pop()


def _outermost(candidates: list[Passage]) -> list[Passage]:
    outermost: list[Passage] = []
    for each in candidates:
        if not outermost or each.start >= outermost[-1].list_end:
            outermost.append(each)
    return outermost


def _label(text: str, passage: Passage) -> str:
    return text[passage.start : passage.words_start].strip(" ().").lower()


def _fits(text: str, passage: Passage, place: Place, manner: Manner) -> bool:
    own = text[passage.start : passage.end]
    name = next(name for name in BY_WORDS if place.get(name))
    spans = word_search.find(own, ELLIPSIS.sub("", place[name].strip()).strip(), manner, every=True)
    if name == "starting":
        return any(not own[passage.words_start - passage.start : start].strip("*_") for start, _ in spans[:1])
    if name == "ending":
        return any(not own[end:].strip(".;:,!?*_") for _, end in spans[-1:])
    return bool(spans)


def _all(text: str, unit: str) -> list[Passage]:
    blocks = _with_their_lists(text, list(_blocks(text)))
    if unit == Unit.SENTENCE:
        return [sentence for block in blocks for sentence in _sentences(text, block)]
    if unit == Unit.ITEM:
        return [block for block in blocks if block.is_item]
    return blocks


def _blocks(text: str) -> Iterator[Passage]:
    """Each ends at an empty line or at the next list item."""
    block = None
    for line in LINE.finditer(text):
        start, end = line.start() + indent(line[0]), line.start() + len(line[0].rstrip())
        marker = line_wraps.ITEM.match(text, start, end)
        if block and not marker and text.count("\n", block.end, start) == 1:
            block = replace(block, end=end, list_end=end)
            continue
        if block:
            yield block
        block = Passage(start, end, marker.end() if marker else start, end)
    if block:
        yield block


def margin(text: str, passage: Passage) -> int:
    """How far its first line is indented."""
    return passage.start - text.rfind("\n", 0, passage.start) - 1


def _with_their_lists(text: str, blocks: list[Passage]) -> list[Passage]:
    """What is indented under a block belongs to it, and so do the list items that follow a paragraph."""
    list_ends = [block.end for block in blocks]
    depths = [(margin(text, block), block.is_item) for block in blocks]
    above: list[int] = []
    for at, block in enumerate(blocks):
        while above and depths[above[-1]] >= depths[at]:
            above.pop()
        for owner in above:
            list_ends[owner] = block.end
        above.append(at)
    return [replace(block, list_end=end) for block, end in zip(blocks, list_ends, strict=True)]


def _sentences(text: str, block: Passage) -> Iterator[Passage]:
    start = block.words_start
    for stop in SENTENCE_END.finditer(text, start, block.end):
        if not ABBREVIATION.search(text, max(0, stop.start() - 4), stop.end()):
            yield Passage(start, stop.end(), start, stop.end())
            start = stop.end() + len(stop["gap"])
    runs_into_its_list = text[block.end - 1] not in ".!?"
    yield Passage(start, block.end, start, block.list_end if runs_into_its_list else block.end)
