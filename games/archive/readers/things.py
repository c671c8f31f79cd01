"""A table of the things of one kind, as a spreadsheet saves it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.archive.readers.grids import Grid
from games.archive.readers.tables import Column, Table, Tables, plain_heading
from games.engine import limits
from games.engine.text.source import Remark, Unreadable

OWNER_HEADINGS = {"owner", "ownedby", "holder", "heldby", "player", "member"}
SUMS = {"total", "totals", "grandtotal", "subtotal"}
# Of which a line that only rules the table off is made.
RULING = set("-=_:+\u2013\u2014")


@dataclass(frozen=True)
class ListedThing:
    line: int
    # As it was typed, which may be a word for nobody.
    owner: str
    # Numbers are in plain figures. An empty cell is left out.
    values: dict[str, str]


@dataclass(frozen=True)
class Inventory:
    things: list[ListedThing]
    warnings: list[Remark]


def read_things(text: str, columns: Mapping[str, Column]) -> Inventory:
    hint = f"The columns can be headed: {', '.join(['owner', *columns])}."
    tables = Tables(text, columns, _heads_owners, hint, limits.READ_THINGS)
    things = [thing for grid in tables.grids for thing in _things_in(tables, grid)]
    if not things:
        raise Unreadable(f"There are no things under headings that the clerk knows. {hint}")
    return Inventory(things, sorted(tables.warnings))


def _heads_owners(heading: str) -> bool:
    return plain_heading(heading) in OWNER_HEADINGS


def _things_in(tables: Tables, grid: Grid) -> Iterator[ListedThing]:
    table = Table(tables, grid)
    headings = grid.heading.cells
    owned = [place for place, each in enumerate(headings) if _heads_owners(each) and not tables.value_headed(each)]
    if len(owned) > 1:
        raise Unreadable(f"Line {grid.heading.line}: head only one column Owner.")
    if not (owned or table.has_values):
        tables.leave_out(grid.heading, "This table has none of the kind's fields, and was left out.")
        return
    table.warn_of_other_columns(owned, "This kind has no field with this column's name, so it was left out.")
    for row in grid.rows:
        if table.is_a_row(row) and _could_be_a_thing(row.cells):
            yield ListedThing(row.line, table.padded(row)[owned[0]] if owned else "", table.values(row))
        elif not row.is_ruling:
            tables.leave_out(row, "This is no thing's row, and was left out.")


def _could_be_a_thing(row: list[str]) -> bool:
    first = next(cell for cell in row if cell)
    is_ruling = set("".join(row)) <= RULING
    is_comment = row[0].startswith("# ")
    is_a_code_fence = first.startswith(("```", "~~~"))
    return not (is_ruling or is_comment or is_a_code_fence or plain_heading(first) in SUMS)
