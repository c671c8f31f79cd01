"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from games.ledger import amounts
from games.ledger.declarations.value_types import Value, value_as_json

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


def _lines(rows: Iterable[Sequence[str]]) -> str:
    """Of cells that are safe already."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def in_pieces(headings: Sequence[str], batches: Iterable[Iterable[Sequence[str]]]) -> Iterator[str]:
    """A piece for each batch of rows, whose cells are safe already. The first has the headings too."""
    opening = BYTE_ORDER_MARK + _lines([[cell(heading) for heading in headings]])
    for rows in batches:
        yield opening + _lines(rows)
        opening = ""
    if opening:
        yield opening
