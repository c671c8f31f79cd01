"""A ruleset that has lost its line ends. Where a title stopped can no longer be told, so it stays in the rule's text."""

import re

from games.archive.readers.rulesets import history
from games.engine import limits
from games.engine.text.source import Line, Unreadable, lines_of
from games.rulebook import numbers

HEADER = re.compile(
    rf"\b(Rule {numbers.PATTERN}/[0-9]{{1,6}} ?\((?:[mi]|(?:im)?mutable|Power=[0-9.]{{1,5}})\))(?: ?:)?", re.IGNORECASE
)
HISTORY = re.compile(rf" (?=[0-9]{{1,6}}\. {history.EVENT.pattern})", re.IGNORECASE)
RULED = re.compile(r"([-=]{20,}+)")
NUMBER = re.compile(rf"(?:(?<=[.!?)\"”])|(?<=[Rr]ules)) (?=(?:Rule {numbers.PATTERN}|{numbers.PLAIN})[.:] [A-Z])")
WARNING = (
    "This is all on one line, so it was cut at its rules' numbers. Titles stay in the text, and paragraphs are joined."
)


def unflattened(lines: list[Line]) -> list[Line] | None:
    """None unless it is one line that holds several rules."""
    worded = [line.text for line in lines if line.text]
    if len(worded) != 1:
        return None
    text, headers = HEADER.subn(r"\n\1\n", worded[0])
    text, cuts = (RULED.sub(r"\n\1\n", HISTORY.sub("\n", text)), headers - 1) if headers else NUMBER.subn("\n\n", text)
    if text.count("\n") > limits.READ_LINES:
        raise Unreadable(f"This is too long: it can have {limits.READ_LINES:,} lines at the most.")
    return [Line(line.number, line.text.strip()) for line in lines_of(text)] if cuts else None
