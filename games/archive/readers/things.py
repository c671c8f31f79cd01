"""A table of the things of one kind, as a spreadsheet saves it."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.archive.readers.source import Remark, Unreadable
from games.archive.readers.tables import NOTHING, Column, Table, plain_heading
from games.engine import limits

OWNER_HEADINGS = {"owner", "ownedby", "holder", "heldby", "player", "member"}
NO_OWNER = NOTHING | {"nobody", "no one", "unowned"}
SUMS = {"total", "totals", "grandtotal", "subtotal"}
# Of which a line that only rules the table off is made.
RULING = set("-=_:+\u2013\u2014")


@dataclass(frozen=True)
class ListedThing:
    line: int
    # Empty for nobody.
    owner: str
    # Numbers are in plain figures. An empty cell is left out.
    values: dict[str, str]


@dataclass(frozen=True)
class Inventory:
    things: list[ListedThing]
    warnings: list[Remark]


def read_things(text: str, columns: Mapping[str, Column]) -> Inventory:
    hint = f"The columns can be headed: {', '.join(['owner', *columns])}."
    table = Table(text, columns, OWNER_HEADINGS, hint, limits.READ_THINGS)
    owned = table.places_headed(OWNER_HEADINGS)
    if len(owned) > 1:
        raise Unreadable(f"Line {table.heading_line}: head only one column Owner.")
    table.warn_of_other_columns(owned, "This kind has no field with this column's name, so it was left out.")
    things = []
    for line, row in table.rows:
        padded = table.padded(line, row)
        if row == table.headings or not _could_be_a_thing(row):
            table.leave_out(line, row, "This is no thing's row, and was left out.")
            continue
        owner = padded[owned[0]] if owned else ""
        things.append(ListedThing(line, "" if owner.lower() in NO_OWNER else owner, table.values(line, padded)))
    if not things:
        raise Unreadable("There are no things under the headings.")
    return Inventory(things, sorted(table.warnings))


def _could_be_a_thing(row: list[str]) -> bool:
    first = next(cell for cell in row if cell)
    is_ruling = set("".join(row)) <= RULING
    is_comment = row[0].startswith("# ")
    is_a_code_fence = first.startswith(("```", "~~~"))
    return not (is_ruling or is_comment or is_a_code_fence or plain_heading(first) in SUMS)
