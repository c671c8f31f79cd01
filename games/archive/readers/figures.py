"""Numbers as spreadsheets and people write them: 1,200.5, 1.200,5, (3) and $2."""

import re
import unicodedata
from decimal import Decimal

from games.engine.text.source import Unreadable
from games.engine.text.words import plain_number

GROUPED = r"[0-9]{{1,3}}(?:{0}[0-9]{{3}})+"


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


def is_number(cell: str) -> bool:
    return len(cell) < 40 and any(map(str.isdigit, cell)) and bool(_readings(cell))


def decimal_point(cells: list[str], delimiter: str) -> str | None:
    """By the cells that can be read only one way."""
    marks = {mark for cell in cells if len(readings := _readings(cell)) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else "." if not marks and delimiter == "," else None


def number(cell: str, point: str | None, title: str, line: int) -> str:
    readings = _readings(cell)
    if not readings:
        raise Unreadable(f'Line {line}: "{cell[:40]}" under {title} is not a number.')
    if point not in readings and len(set(readings.values())) > 1:
        either = " or ".join(sorted(readings.values()))
        raise Unreadable(
            f'Line {line}: "{cell}" under {title} could be {either}. Write it with no mark between the thousands.'
        )
    return readings.get(point or "") or next(iter(readings.values()))
