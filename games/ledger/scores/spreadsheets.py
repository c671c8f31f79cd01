"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

from games.ledger import amounts
from games.ledger.value_types import Value, value_as_json

FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
# Without this mark, Excel takes the file for one in the reader's local encoding.
BYTE_ORDER_MARK = "\ufeff"


def cell(value: Value | int) -> str:
    """A number stays a number. Text that a spreadsheet would run as a formula gains an apostrophe."""
    if isinstance(value, Fraction | int):
        return amounts.figures(value)
    plain = value_as_json(value)
    if isinstance(plain, bool):
        return "yes" if plain else "no"
    if isinstance(plain, list):
        plain = ", ".join(plain)
    text = "" if plain is None else str(plain)
    # Where the separator is a semicolon, a spreadsheet begins a cell after each.
    return ";".join(_as_text(part) for part in text.split(";"))


def _as_text(part: str) -> str:
    if part.lstrip(' \t\r\n"').startswith(FORMULA_SIGNS):
        return f"'{part}"
    return part


def written(rows: Iterable[Sequence[Value | int]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow([cell(value) for value in row])
    return BYTE_ORDER_MARK + file.getvalue()
