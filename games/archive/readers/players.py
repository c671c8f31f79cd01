"""Tables of players and their values, as a spreadsheet or a page keeps them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.archive.readers.grids import Grid
from games.archive.readers.tables import Column, Table, Tables, headings_of, plain_heading
from games.engine import limits, player_names
from games.engine.text.source import Remark, Unreadable, one_line

# What is chosen for the column of names. No tracker can be called so.
NAME = "@name"
NAME_HEADINGS = {"name", "names", "player", "players", "member", "members", "playername", "membername", "username"}
# These serve where a table has none of those, as in "User" or "Active players".
NAME_WORDS = re.compile(
    r"(?:[^\W\d]+ ){0,2}(?:player|member|name|user|nick(?:name)?|handle|participant|person|people|who)s?:?(?: ?\(.*\))?",
    re.IGNORECASE,
)
ONE_NAME = "head exactly one column Name, or choose which has the names."
SUMS = {"total", "totals", "sum", "grandtotal", "subtotal", "average"}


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


@dataclass(frozen=True)
class Heading:
    """A column, for a keeper to choose what it is."""

    words: str
    # NAME, the name of a value, or nothing.
    taken_for: str
    first_cells: list[str]


def scoreboard(text: str, columns: Mapping[str, Column], chosen: Mapping[str, str] | None = None) -> Tables:
    hint = f"Head one column Name, and any others: {', '.join(columns) or 'none yet'}."
    return Tables(text, columns, _could_head_names, hint, limits.READ_PLAYERS, chosen)


def headings_in(tables: Tables) -> list[Heading]:
    """Columns of the same heading in several tables are one."""
    found: dict[str, Heading] = {}
    for grid in tables.grids:
        named = _name_places(tables, grid)
        rows = [row for row in grid.rows if not row.is_ruling][:3]
        for place, words in enumerate(headings_of(grid)):
            taken_for = NAME if named == [place] else tables.value_headed(words) or ""
            cells = [row.cells[place] for row in rows if place < len(row.cells) and row.cells[place]]
            if words:
                found.setdefault(words.casefold(), Heading(words, taken_for, cells))
    return list(found.values())


def read_players(text: str, columns: Mapping[str, Column], chosen: Mapping[str, str] | None = None) -> Roster:
    """`chosen` says, by heading, what a column is: NAME, the name of a value, or nothing."""
    tables = scoreboard(text, columns, chosen)
    _check_chosen(tables, chosen or {})
    if not any(_name_places(tables, grid) for grid in tables.grids):
        raise Unreadable(f"Line {tables.grids[0].heading.line}: {ONE_NAME}")
    players: dict[str, Player] = {}
    for grid in tables.grids:
        for player in _players_in(tables, grid):
            first = players.setdefault(player_names.folded(player.name), player)
            if first is not player:
                _add_values(first, player, grid, columns)
    if not players:
        raise Unreadable("There are no players under the headings.")
    return Roster(list(players.values()), sorted(tables.warnings))


def _check_chosen(tables: Tables, chosen: Mapping[str, str]) -> None:
    present = {heading.casefold() for grid in tables.grids for heading in headings_of(grid)}
    for heading, name in chosen.items():
        if one_line(heading).casefold() not in present:
            raise Unreadable(f'No column is headed "{heading}".')
        if name not in (NAME, "", *tables.columns):
            raise Unreadable(f'The column "{heading}" cannot be {name}: players have no such tracker.')


def _could_head_names(heading: str) -> bool:
    return plain_heading(heading) in NAME_HEADINGS or bool(NAME_WORDS.fullmatch(heading))


def _name_places(tables: Tables, grid: Grid) -> list[int]:
    headings = dict(enumerate(headings_of(grid)))
    chosen = [place for place, each in headings.items() if tables.chosen_for(each) == NAME]
    free = {
        place: each
        for place, each in headings.items()
        if tables.chosen_for(each) is None and not tables.value_headed(each)
    }
    usual = [place for place, each in free.items() if plain_heading(each) in NAME_HEADINGS]
    return chosen or usual or [place for place, each in free.items() if _could_head_names(each)]


def _players_in(tables: Tables, grid: Grid) -> Iterator[Player]:
    named = _name_places(tables, grid)
    if len(named) > 1:
        raise Unreadable(f"Line {grid.heading.line}: {ONE_NAME}")
    if not named:
        tables.leave_out(grid.heading, "This table has no column of names, and was left out.")
        return
    table = Table(tables, grid)
    table.warn_of_other_columns(named, "This column is no tracker's, so it was left out.")
    for row in grid.rows:
        name = table.padded(row)[named[0]]
        if table.is_a_row(row) and any(map(plain_heading, row.cells)) and _could_be_a_name(name):
            yield Player(row.line, _name(name, row.line), table.values(row))
        elif not row.is_ruling:
            tables.leave_out(row, "This is no player's row, and was left out.")


def _add_values(first: Player, again: Player, grid: Grid, columns: Mapping[str, Column]) -> None:
    """One table may have a player's points, and another their coins."""
    twice = f"{again.name} is on line {first.line} and again on line {again.line}"
    if first.line > grid.heading.line:
        raise Unreadable(f"{twice}.")
    for name, value in again.values.items():
        if first.values.setdefault(name, value) != value:
            raise Unreadable(f"{twice}, and the two differ in {columns[name].title}. Take one of them out.")


def _could_be_a_name(cell: str) -> bool:
    return bool(cell) and not cell.startswith("#") and plain_heading(cell) not in SUMS


def _name(cell: str, line: int) -> str:
    try:
        return player_names.checked(cell)
    except ValueError as error:
        raise Unreadable(f"Line {line}: {error}") from None
