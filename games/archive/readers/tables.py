"""Tables whose columns are a game's values."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from games.archive.readers import figures
from games.archive.readers.grids import NOTHING, Grid, Row, grids_in
from games.engine.text.source import Remark, Unreadable, one_line


@dataclass(frozen=True)
class Column:
    """A value that the table may have, by its name or its title."""

    title: str
    numeric: bool


def plain_heading(text: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.*\)$", "", text).casefold())


def _columns_by_heading(columns: Mapping[str, Column]) -> dict[str, str]:
    """By each title and name, in small letters. Its plain form serves too, unless that could be another column's."""
    exact = {one_line(each.title).casefold(): name for name, each in columns.items()}
    exact |= {name: name for name in columns if name not in exact}
    plain = defaultdict(set)
    for heading, name in exact.items():
        plain[plain_heading(heading)].add(name)
    loose = {heading: names.pop() for heading, names in plain.items() if heading and len(names) == 1}
    return loose | exact


class Tables:
    """All that a text has. Raises Unreadable.

    `is_own` tells a heading that its reader knows besides the columns', and `hint` says what headings it wants.
    `chosen` gives, by heading, the name of the value that a column is. Any other word there means that it is none.
    """

    def __init__(
        self,
        text: str,
        columns: Mapping[str, Column],
        is_own: Callable[[str], bool],
        hint: str,
        most: int,
        chosen: Mapping[str, str] | None = None,
    ) -> None:
        self.columns = columns
        self._known = _columns_by_heading(columns)
        self._chosen = {one_line(heading).casefold(): name for heading, name in (chosen or {}).items()}
        # What is chosen does not help to find the headings, so that a choice cannot change what there is to choose.
        is_known = functools.cache(lambda heading: bool(self._named_by(heading)) or is_own(heading))
        self.grids, self.warnings = grids_in(text, is_known, most)
        if not self.grids:
            raise Unreadable(f"No row of headings was found. {hint}")
        count = sum(len(grid.rows) for grid in self.grids)
        if count > most:
            raise Unreadable(f"This has {count:,} rows, and can have {most:,} at the most.")

    def _named_by(self, heading: str) -> str | None:
        # The site's own downloads are headed by names, so a name outranks another column's title.
        if heading in self.columns:
            return heading
        return self._known.get(heading.casefold()) or self._known.get(plain_heading(heading))

    def chosen_for(self, heading: str) -> str | None:
        return self._chosen.get(heading.casefold())

    def value_headed(self, heading: str) -> str | None:
        chosen = self.chosen_for(heading)
        if chosen is None:
            return self._named_by(heading)
        return chosen if chosen in self.columns else None

    def leave_out(self, row: Row, message: str) -> None:
        self.warnings.append(row.left_out(message))


def headings_of(grid: Grid) -> list[str]:
    """A column that has cells and no heading is called by its place."""
    headings = []
    for place, heading in enumerate(grid.heading.cells):
        is_used = heading or any(place < len(row.cells) and row.cells[place] for row in grid.rows)
        headings.append(heading[:100].strip() or (f"Column {place + 1}" if is_used else ""))
    return headings


class Table:
    """One of them. Raises Unreadable."""

    def __init__(self, tables: Tables, grid: Grid) -> None:
        self._tables, self._grid = tables, grid
        self._places: dict[str, int] = {}
        for place, heading in enumerate(headings_of(grid)):
            name = tables.value_headed(heading)
            if name and self._places.setdefault(name, place) != place:
                raise Unreadable(f"Line {grid.heading.line}: two columns are both {tables.columns[name].title}.")
        numeric = [place for name, place in self._places.items() if tables.columns[name].numeric]
        cells = [row.cells[place] for row in grid.rows for place in numeric if place < len(row.cells)]
        self._point = figures.decimal_point(cells, grid.delimiter)

    @property
    def has_values(self) -> bool:
        return bool(self._places)

    def warn_of_other_columns(self, used: Collection[int], message: str) -> None:
        for place, heading in enumerate(headings_of(self._grid)):
            if heading and place not in used and place not in self._places.values():
                self._tables.warnings.append(Remark(self._grid.heading.line, message, heading))

    def is_a_row(self, row: Row) -> bool:
        """Not a ruling, the headings over again, or a line of prose beside a Markdown table."""
        is_prose = self._grid.delimiter == "|" and len(row.cells) == 1 < len(self._grid.heading.cells)
        return not (is_prose or row.is_ruling or row.cells == self._grid.heading.cells)

    def padded(self, row: Row) -> list[str]:
        """With a cell under every heading."""
        width = len(self._grid.heading.cells)
        if any(row.cells[width:]):
            advice = f"Put quotation marks round a cell that holds {self._grid.delimiter!r}."
            raise Unreadable(f"Line {row.line} has more cells than there are headings. {advice}")
        return [*row.cells, *[""] * width]

    def values(self, row: Row) -> dict[str, str]:
        """By name. Numbers are in plain figures, and an empty cell is left out."""
        padded = self.padded(row)
        values = {}
        for name, place in self._places.items():
            cell = padded[place]
            column = self._tables.columns[name]
            if cell and not column.numeric:
                values[name] = cell
            elif cell.lower() not in NOTHING:
                values[name] = figures.number(cell, self._point, column.title, row.line)
        return values
