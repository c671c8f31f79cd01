"""A table of players and their values, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from games.archive.readers.source import Remark, Unreadable, cleaned, one_line
from games.engine import limits, player_names
from games.engine.text.words import plain_number

DELIMITERS = ",;\t|"
NAME_HEADINGS = {"name", "names", "player", "players", "member", "members", "playername", "membername", "username"}
SUMS = {"total", "totals", "sum", "grandtotal", "subtotal", "average"}
NOTHING = {"", "-", "\u2013", "\u2014", "n/a", "na", "#n/a", "null", "none", "nan"}
GROUPED = r"[0-9]{{1,3}}(?:{0}[0-9]{{3}})+"
Table = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Column:
    """A tracker that the table may have, by its name or its title."""

    title: str
    numeric: bool


@dataclass(frozen=True)
class Player:
    line: int
    name: str
    # Numbers are in plain figures. An empty cell is left out.
    values: dict[str, str]


@dataclass(frozen=True)
class Roster:
    players: list[Player]
    warnings: list[Remark]


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.*\)$", "", text).casefold())


def _cell(text: str) -> str:
    """Without what a spreadsheet adds to keep it from being read as a formula or a number."""
    text = one_line(text)
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@0-9])(.*)""", lambda found: found[1] or found[2] or "", text)


def _table(lines: list[str], delimiter: str) -> Table:
    reader, rows, line = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True), [], 1
    try:
        for row in reader:
            if any(cells := [_cell(each) for each in row]):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(f"Line {line} cannot be read as a row of a table. Is a quotation mark left open?") from None
    return rows


def _heading(table: Table, known: Mapping[str, str]) -> tuple[int, int]:
    """How well the best row serves as the headings, and its place."""
    scores = [
        (sum(key in known or key in NAME_HEADINGS for key in map(_key, cells)), -place)
        for place, (_, cells) in enumerate(table[:30])
    ]
    score, place = max(scores, default=(0, 0))
    return score, -place


def read_players(text: str, columns: Mapping[str, Column]) -> Roster:
    lines = cleaned(text, keep_tabs=True).split("\n")
    lines[0] = re.sub(r'^"?sep=."?$', "", lines[0])
    known = {_key(each.title): name for name, each in columns.items()} | {_key(name): name for name in columns}
    tables = {delimiter: _table(lines, delimiter) for delimiter in DELIMITERS}
    delimiter = max(tables, key=lambda each: _heading(tables[each], known)[0])
    table, (score, start) = tables[delimiter], _heading(tables[delimiter], known)
    if not score:
        raise Unreadable(
            f"No row of headings was found. Head one column Name, and any others: {', '.join(columns) or 'none yet'}."
        )
    warnings = [
        Remark(line, "This stands above the headings, and was left out.", " ".join(cells).strip())
        for line, cells in table[:start]
    ]
    (heading_line, headings), rows = table[start], table[start + 1 :]
    name_at, places = _places(heading_line, headings, known, warnings)
    if len(rows) > limits.READ_PLAYERS:
        raise Unreadable(f"This has {len(rows):,} rows, and can have {limits.READ_PLAYERS} at the most.")
    cells = [row[at] for _, row in rows for name, at in places.items() if columns[name].numeric and at < len(row)]
    point = _decimal_point(cells, delimiter)
    players: dict[str, Player] = {}
    for line, row in rows:
        padded = [*row, *[""] * len(headings)]
        if any(row[len(headings) :]):
            raise Unreadable(
                f"Line {line} has more cells than there are headings. Put quotation marks round a cell that holds {delimiter!r}."
            )
        ruled_off = not any(map(_key, row))
        if (
            row == headings
            or ruled_off
            or _key(padded[name_at]) in SUMS
            or not padded[name_at]
            or padded[name_at].startswith("#")
        ):
            warnings.append(Remark(line, "This is no player's row, and was left out.", " ".join(row).strip()))
            continue
        given = {
            name: padded[at]
            for name, at in places.items()
            if padded[at] and not (columns[name].numeric and padded[at].lower() in NOTHING)
        }
        values = {
            name: _number(cell, point, columns[name], line) if columns[name].numeric else cell
            for name, cell in given.items()
        }
        player = Player(line, _name(padded[name_at], line), values)
        if (first := players.setdefault(player_names.folded(player.name), player)) is not player:
            raise Unreadable(f"{player.name} is on line {first.line} and again on line {line}.")
    if not players:
        raise Unreadable("There are no players under the headings.")
    return Roster(list(players.values()), sorted(warnings))


def _name(cell: str, line: int) -> str:
    try:
        return player_names.checked(cell)
    except ValueError as error:
        raise Unreadable(f"Line {line}: {error}") from None


def _places(
    line: int, headings: list[str], known: Mapping[str, str], warnings: list[Remark]
) -> tuple[int, dict[str, int]]:
    keys = [_key(heading) for heading in headings]
    named = [at for at, key in enumerate(keys) if key in NAME_HEADINGS and key not in known]
    if len(named) != 1:
        raise Unreadable(f"Line {line}: head exactly one column Name.")
    places: dict[str, int] = {}
    for at, key in enumerate(keys):
        if key in known and places.setdefault(known[key], at) != at:
            raise Unreadable(f"Line {line}: two columns are headed {headings[at]}.")
        if headings[at] and key not in known and at != named[0]:
            warnings.append(
                Remark(line, "No tracker of this game has this column's name, so it was left out.", headings[at])
            )
    return named[0], places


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
