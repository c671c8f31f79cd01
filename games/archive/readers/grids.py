"""A text cut into its tables, each a row of headings and the rows under it."""

import csv
import io
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from games.archive.readers import bundles, figures
from games.archive.readers.rulesets.layouts import markdown, mediawiki
from games.engine import limits
from games.engine.text.source import Line, Remark, Unreadable, cleaned, lines_of, one_line

DELIMITERS = ",;\t|"
NOTHING = {"", "-", "\u2013", "\u2014", "n/a", "na", "#n/a", "null", "none", "nan"}
RULING = re.compile(r"[-=_:+\u2013\u2014]{3,}")
HEADINGS_SOUGHT_IN_ROWS = 30
IsKnown = Callable[[str], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]
    follows_a_gap: bool

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def is_ruling(self) -> bool:
        return bool(RULING.fullmatch("".join(self.cells)))

    def left_out(self, message: str) -> Remark:
        return Remark(self.line, message, " ".join(self.cells).strip())


@dataclass
class Grid:
    heading: Row
    delimiter: str
    rows: list[Row] = field(default_factory=list)


def grids_in(text: str, is_known: IsKnown, most_rows: int) -> tuple[list[Grid], list[Remark]]:
    """With a warning for each row that is in none. `is_known` tells a heading that the game has a use for."""
    lines = lines_of(cleaned(text, keep_tabs=True))
    filled = sum(bool(line.text.strip(DELIMITERS)) for line in lines)
    # The rows proper are counted later. This only spares the work of reading a text that is far too long.
    if filled > 5 * most_rows:
        raise Unreadable(f"This has {filled:,} rows, and can have {most_rows:,} at the most.")
    grids, remarks = [], []
    for file in bundles.files_in(lines):
        delimiter, rows = _read(file.lines, is_known)
        found, strays = _cut(rows, delimiter, is_known)
        grids += found
        remarks += [row.left_out("This stands above the headings, and was left out.") for row in strays]
    return grids, remarks


def _read(lines: list[Line], is_known: IsKnown) -> tuple[str, list[Row]]:
    if any(line.text.startswith("{|") for line in lines):
        lines, _ = mediawiki.as_markdown(lines)
    lines = [line for line in lines if not re.fullmatch(r'"?sep=."?', line.text)]
    readings = {delimiter: _rows(lines, delimiter) for delimiter in DELIMITERS}

    def fit(delimiter: str) -> tuple[int, int]:
        rows = readings[delimiter]
        widths = [len(row.cells) for row in rows]
        even = sum(width > 1 and width == before for before, width in itertools.pairwise(widths))
        return max((_known(row, is_known) for row in rows[:HEADINGS_SOUGHT_IN_ROWS]), default=0), even

    best = max(readings, key=fit)
    return best, readings[best]


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    is_markdown = delimiter == "|"
    text = io.StringIO("\n".join(line.text.replace("\\|", "&#124;") if is_markdown else line.text for line in lines))
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
    rows = []
    at, follows_a_gap = 0, True
    try:
        for raw in reader:
            if any(each.strip() for each in raw[limits.READ_COLUMNS :]):
                raise csv.Error
            cells = [_cell(each, is_markdown=is_markdown) for each in raw[: limits.READ_COLUMNS]]
            if any(cells):
                rows.append(Row(lines[at].number, cells, follows_a_gap))
            at, follows_a_gap = reader.line_num, not any(cells)
    except csv.Error:
        raise Unreadable(
            f"Line {lines[at].number} cannot be read as a row of a table, of {limits.READ_COLUMNS} cells at the most. "
            "Is a quotation mark left open?"
        ) from None
    return rows


def _cell(text: str, *, is_markdown: bool) -> str:
    """Without what a spreadsheet adds to keep it from being read as a formula or a number, or Markdown's marks."""
    text = one_line(text)
    # A name may begin and end with an underscore.
    if is_markdown and re.search(r"[*`\[\\&<]", text):
        text = markdown.plain(text.strip("`"))
    if not text.startswith(("=", "'")):
        return text
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@0-9])(.*)""", lambda found: found[1] or found[2] or "", text)


def _known(row: Row, is_known: IsKnown) -> int:
    return sum(is_known(cell) for cell in row.cells if cell)


def _cut(rows: list[Row], delimiter: str, is_known: IsKnown) -> tuple[list[Grid], list[Row]]:
    first = _first_heading(rows, is_known)
    grids: list[Grid] = []
    strays = rows[:first]
    for at in range(first, len(rows)):
        if not grids or _heads_another(rows, at, grids[-1], is_known):
            if grids:
                strays += _take_title(grids[-1])
            grids.append(Grid(rows[at], delimiter))
        else:
            grids[-1].rows.append(rows[at])
    return grids, strays


def _first_heading(rows: list[Row], is_known: IsKnown) -> int:
    """Past the last row, if there is none."""
    opening = rows[:HEADINGS_SOUGHT_IN_ROWS]
    scores = [(_known(row, is_known), row.filled > 1) for row in opening]
    for at, row in enumerate(opening):
        # A title may hold a known word too, so it yields to any better row that comes before the figures begin.
        below = next((end for end in range(at + 1, len(opening)) if _has_figures(opening[end])), len(opening))
        is_best = scores[at] >= max(scores[at + 1 : min(below, at + 5)], default=(0, False))
        # A note such as "Players, 12" yields to a better row anywhere.
        if _has_figures(row):
            is_best = scores[at] == max(scores)
        if scores[at][0] and (is_best or _is_underlined(rows, at)):
            return at
    return next((at for at in range(len(opening)) if _is_underlined(rows, at) or _is_over_figures(rows, at)), len(rows))


def _heads_another(rows: list[Row], at: int, above: Grid, is_known: IsKnown) -> bool:
    row = rows[at]
    if row.cells == above.heading.cells or row.is_ruling or _has_figures(row):
        return False
    known = _known(row, is_known)
    if row.filled == 1:
        return bool(known) and row.follows_a_gap and _is_underlined(rows, at)
    if known > 1:
        return True
    is_set_off = row.follows_a_gap or (rows[at - 1].filled == 1 and rows[at - 1].follows_a_gap)
    return is_set_off and (bool(known) or _is_underlined(rows, at) or _is_over_figures(rows, at))


def _take_title(above: Grid) -> list[Row]:
    """Lines of one cell between two tables are about the second, if a gap parts them from the first."""
    start = len(above.rows)
    while start and above.rows[start - 1].filled == 1:
        start -= 1
    start = next((at for at in range(start, len(above.rows)) if above.rows[at].follows_a_gap), len(above.rows))
    title, above.rows = above.rows[start:], above.rows[:start]
    return title


def _has_figures(row: Row) -> bool:
    return any(map(figures.is_number, row.cells))


def _is_underlined(rows: list[Row], at: int) -> bool:
    """As a Markdown table's headings are."""
    return at + 1 < len(rows) and rows[at + 1].is_ruling and len(rows[at + 1].cells) > 1


def _is_over_figures(rows: list[Row], at: int) -> bool:
    if at + 1 == len(rows) or rows[at].filled < 2 or _has_figures(rows[at]):
        return False
    pairs = zip(rows[at].cells, rows[at + 1].cells, strict=False)
    return any(word.lower() not in NOTHING and figures.is_number(below) for word, below in pairs)
