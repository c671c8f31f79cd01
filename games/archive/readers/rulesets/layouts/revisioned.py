"""One line of heading with the rule's revision, then its text, then numbered lines of history.

Rule 204/3(m) : Title
Text.
0. Created by Proposal 204, 12 March 1998
"""

import re

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.sections import LOWEST, Section
from games.engine.text.source import Line
from games.rulebook import numbers

HEADER = re.compile(
    rf" {{0,3}}(?:Rule )?{numbers.PATTERN}/[0-9]{{1,6}} *+(?:[(\[](?:[mi]|(?:im)?mutable)\b|: |[\"“]).{{0,400}}",
    re.IGNORECASE,
)


def fits(lines: list[Line]) -> int:
    return sum(bool(HEADER.fullmatch(line.text)) for line in lines)


def sections(lines: list[Line]) -> list[Section]:
    found = [Section(Line(0, ""), 0, "")]
    for line in lines:
        if HEADER.fullmatch(line.text):
            found.append(Section(line, LOWEST, line.text, labels.label_of(line.text.strip())))
        else:
            found[-1].body.append(line)
    return found
