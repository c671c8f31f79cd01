"""The cells of a table of players or of things, read as the values that the rules declare."""

from collections.abc import Mapping

from games.archive.readers.grids import NOTHING
from games.engine.errors import Malformed
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.value_rules import ValueRules
from games.ledger.declarations.value_types import Value

# What people put in a cell that has nothing to say. It counts only once it has failed as a value, since Nan is also a name.
BLANKS = NOTHING | {"nobody", "no one", "nothing", "not set", "unowned"}


def fault_on(line: int, message: str, column: str = "") -> Malformed:
    where = f"Line {line}, {column}" if column else f"Line {line}"
    return Malformed.at("text", message=f"{where}: {message}")


def read_cells(
    line: int, cells: Mapping[str, str], declared: Mapping[str, ValueRules], referents: Referents
) -> dict[str, Value]:
    """Raises Malformed. A blank is left out."""
    values = {}
    for name, cell in cells.items():
        rules = declared.get(name)
        if rules is None:
            raise fault_on(line, "The rules have just changed, and no longer have this value.", name)
        try:
            values[name] = rules.read(cell, referents)
        except ValueError as error:
            if cell.lower() not in BLANKS:
                raise fault_on(line, str(error), rules.title or name) from None
    return values
