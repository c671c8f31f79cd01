"""A text cut at its headings, and the rules that are made of those pieces."""

import re
from dataclasses import dataclass, field

from games.archive.readers.rulesets import history
from games.archive.readers.rulesets.labels import Label
from games.engine.text.source import Line, Remark

# Below every heading: the level of a rule that begins with a bare or bold number.
LOWEST = 7
CONTENTS = re.compile(
    r"(?:table of )?contents:?|index(?: of rules)?:?|navigation|player list|(?:list of|current) players", re.IGNORECASE
)
RULING = re.compile(r" *+(?>(?:[-=*_~] ?){3,})")
GENERAL = re.compile(
    r"(?:[IVX]+\. )?(?:(?:the|initial|current|mutable|immutable|rules?|ruleset)\b ?)+(?:\(.*\))?:?", re.IGNORECASE
)


@dataclass
class Section:
    """A heading with the lines under it. What comes before the first heading is a section of level 0."""

    source: Line
    level: int
    heading: str
    label: Label | None = None
    body: list[Line] = field(default_factory=list)
    # The layout knows that it is neither a rule nor a group of them.
    aside: bool = False
    # The names by which links in the same ruleset find it.
    anchors: list[str] = field(default_factory=list)

    @property
    def has_text(self) -> bool:
        return any(line.text and not RULING.fullmatch(line.text) for line in self.body)


@dataclass
class ReadRule:
    line: int
    number: str | None
    title: str | None
    text: str
    revision: int | None
    mutable: bool | None
    category: str | None
    history: list[history.Event]
    heading: str = ""
    anchors: list[str] = field(default_factory=list)
    # Where unnumbered sections are nested: (5, 4) for the fourth under the fifth.
    place: tuple[int, ...] = ()


@dataclass
class Ruleset:
    rules: list[ReadRule] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    # Why it hardly looks like a ruleset, if it does not. It is among the warnings too.
    doubt: str = ""
