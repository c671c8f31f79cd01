"""Two rare layouts, which are rewritten line for line into a common one."""

import re

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.layouts import markdown
from games.engine.text.source import Line
from games.rulebook import numbers

ROMAN = re.compile(r"(?P<bold>\*\*|)(?P<number>[ivxl]{1,7}|[IVXL]{1,7})[.)](?P=bold) ")
CELL_EDGE = re.compile(r"(?<!\\)\|")


def from_roman_paragraphs(lines: list[Line]) -> list[Line] | None:
    """`II. Its text.` heads a rule only where nothing else does, since it more often heads a chapter or an item."""
    starts = {line.number: found for line in lines if (found := ROMAN.match(line.text))}
    stated = [found["number"] for found in starts.values()]
    if (
        len(stated) < 2
        or len(set(stated)) < len(stated)
        or not all(re.fullmatch(numbers.PATTERN, each) for each in stated)
    ):
        return None
    return [
        Line(line.number, f"Rule {found['number']}. {line.text[found.end() :]}")
        if (found := starts.get(line.number))
        else line
        for line in lines
    ]


def from_a_table(lines: list[Line]) -> list[Line] | None:
    """A row for each rule: its number first, and its text in the longest cell. Any others make its heading."""
    written = []
    for line in lines:
        cells = [cell.strip() for cell in CELL_EDGE.split(line.text.strip("| "))]
        if len(cells) < 2 or not labels.label_of(markdown.plain(cells[0])):
            written.append(line)
            continue
        text = max(cells[1:], key=len)
        others = " - ".join(cell for cell in cells[1:] if cell and cell != text)
        written += [Line(line.number, f"###### {cells[0]} {others}"), Line(line.number, text)]
    rows = len(written) - len(lines)
    return written if 2 * rows >= sum(bool(line.text) for line in lines) - 4 and rows > 1 else None
