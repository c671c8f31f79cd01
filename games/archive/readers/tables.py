"""A table with a row of headings, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from games.archive.readers.source import Remark, Unreadable, cleaned, one_line
from games.engine.text.words import plain_number

DELIMITERS = ",;\t|"
NOTHING = {"", "-", "\u2013", "\u2014", "n/a", "na", "#n/a", "null", "none", "nan"}
GROUPED = r"[0-9]{{1,3}}(?:{0}[0-9]{{3}})+"
Rows = list[tuple[int, list[str]]]
HEADINGS_SOUGHT_IN_ROWS = 30


@dataclass(frozen=True)
class Column:
    """A value that the table may have, by its name or its title."""

    title: str
    numeric: bool


def plain_heading(text: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.*\)$", "", text).casefold())


def _cell(text: str) -> str:
    """Without what a spreadsheet adds to keep it from being read as a formula or a number."""
    text = one_line(text)
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@0-9])(.*)""", lambda found: found[1] or found[2] or "", text)


def _rows(lines: list[str], delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    rows = []
    line = 1
    try:
        for row in reader:
            if any(cells := [_cell(each) for each in row]):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(f"Line {line} cannot be read as a row of a table. Is a quotation mark left open?") from None
    return rows


def _best_headings(rows: Rows, known: Collection[str]) -> tuple[int, int]:
    """How many known headings the best row has, and its place."""
    scores = []
    for place, (_, cells) in enumerate(rows[:HEADINGS_SOUGHT_IN_ROWS]):
        scores.append((sum(plain_heading(cell) in known for cell in cells), -place))
    score, place = max(scores, default=(0, 0))
    return score, -place


class Table:
    """Raises Unreadable. Its `rows` are those below the headings, each with the number of its line.

    `own_headings` are those that its reader knows besides the columns', and `hint` says what headings it wants.
    """

    def __init__(
        self, text: str, columns: Mapping[str, Column], own_headings: Collection[str], hint: str, most: int
    ) -> None:
        self.columns = columns
        self._known = {plain_heading(each.title): name for name, each in columns.items()}
        self._known |= {plain_heading(name): name for name in columns}
        lines = cleaned(text, keep_tabs=True).split("\n")
        lines[0] = re.sub(r'^"?sep=."?$', "", lines[0])
        sought = {*self._known, *own_headings}
        readings = {delimiter: _rows(lines, delimiter) for delimiter in DELIMITERS}
        self._delimiter = max(readings, key=lambda each: _best_headings(readings[each], sought)[0])
        rows = readings[self._delimiter]
        score, start = _best_headings(rows, sought)
        if not score:
            raise Unreadable(f"No row of headings was found. {hint}")
        self.warnings: list[Remark] = []
        for line, cells in rows[:start]:
            self.leave_out(line, cells, "This stands above the headings, and was left out.")
        self.heading_line, self.headings = rows[start]
        self.rows = rows[start + 1 :]
        if len(self.rows) > most:
            raise Unreadable(f"This has {len(self.rows):,} rows, and can have {most:,} at the most.")
        self._places = self._places_of_columns()
        self._point = _decimal_point(self._numeric_cells(), self._delimiter)

    def _places_of_columns(self) -> dict[str, int]:
        places: dict[str, int] = {}
        for place, heading in enumerate(self.headings):
            name = self._known.get(plain_heading(heading))
            if name and places.setdefault(name, place) != place:
                raise Unreadable(f"Line {self.heading_line}: two columns are headed {heading}.")
        return places

    def _numeric_cells(self) -> list[str]:
        places = [place for name, place in self._places.items() if self.columns[name].numeric]
        return [row[place] for _, row in self.rows for place in places if place < len(row)]

    def places_headed(self, headings: Collection[str]) -> list[int]:
        """Of the columns that have one of these headings, and are no value's."""
        plain = [plain_heading(heading) for heading in self.headings]
        return [place for place, each in enumerate(plain) if each in headings and each not in self._known]

    def warn_of_other_columns(self, used: Collection[int], message: str) -> None:
        for place, heading in enumerate(self.headings):
            if heading and place not in used and place not in self._places.values():
                self.warnings.append(Remark(self.heading_line, message, heading))

    def leave_out(self, line: int, cells: list[str], message: str) -> None:
        self.warnings.append(Remark(line, message, " ".join(cells).strip()))

    def padded(self, line: int, row: list[str]) -> list[str]:
        """With a cell under every heading."""
        if any(row[len(self.headings) :]):
            advice = f"Put quotation marks round a cell that holds {self._delimiter!r}."
            raise Unreadable(f"Line {line} has more cells than there are headings. {advice}")
        return [*row, *[""] * len(self.headings)]

    def values(self, line: int, padded: list[str]) -> dict[str, str]:
        """By name. Numbers are in plain figures, and an empty cell is left out."""
        values = {}
        for name, place in self._places.items():
            cell = padded[place]
            column = self.columns[name]
            if cell and not column.numeric:
                values[name] = cell
            elif cell.lower() not in NOTHING:
                values[name] = _number(cell, self._point, column, line)
        return values


def _figures(cell: str) -> str:
    cell = (
        re.sub(r"[\s'\u2019$\u20ac\u00a3]", "", unicodedata.normalize("NFKC", cell))
        .replace("\u2212", "-")
        .replace("\u2013", "-")
    )
    return re.sub(r"^\((.*)\)$|^(.*)-$", lambda found: f"-{found[1] or found[2]}", cell)


def _readings(cell: str) -> dict[str, str]:
    """The number under each decimal mark with which it makes sense."""
    if power := re.fullmatch(r"[+-]?[0-9]{1,3}(?:([.,])[0-9]+)?e[+-]?[0-9]{1,2}", cell, re.IGNORECASE):
        return dict.fromkeys(power[1] or ".,", plain_number(Decimal(cell.replace(",", "."))))
    found = {}
    for point, comma in ((".", ","), (",", ".")):
        whole = f"(?!0){GROUPED.format(re.escape(comma))}|[0-9]*"
        if re.fullmatch(rf"[+-]?(?=.*[0-9])(?:{whole})(?:{re.escape(point)}[0-9]*)?", figures := _figures(cell)):
            found[point] = figures.replace(comma, "").replace(point, ".")
    return found


def _decimal_point(cells: list[str], delimiter: str) -> str | None:
    """By the cells that can be read only one way."""
    marks = {mark for cell in cells if len(readings := _readings(cell)) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else "." if not marks and delimiter == "," else None


def _number(cell: str, point: str | None, column: Column, line: int) -> str:
    readings = _readings(cell)
    if not readings:
        raise Unreadable(f'Line {line}: "{cell[:40]}" under {column.title} is not a number.')
    if point not in readings and len(set(readings.values())) > 1:
        either = " or ".join(sorted(readings.values()))
        raise Unreadable(
            f'Line {line}: "{cell}" under {column.title} could be {either}. Write it with no mark between the thousands.'
        )
    return readings.get(point or "") or next(iter(readings.values()))
