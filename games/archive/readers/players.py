"""A table of players and their values, as a spreadsheet saves it."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.archive.readers.source import Remark, Unreadable
from games.archive.readers.tables import Column, Table, plain_heading
from games.engine import limits, player_names

NAME_HEADINGS = {"name", "names", "player", "players", "member", "members", "playername", "membername", "username"}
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


def read_players(text: str, columns: Mapping[str, Column]) -> Roster:
    hint = f"Head one column Name, and any others: {', '.join(columns) or 'none yet'}."
    table = Table(text, columns, NAME_HEADINGS, hint, limits.READ_PLAYERS)
    named = table.places_headed(NAME_HEADINGS)
    if len(named) != 1:
        raise Unreadable(f"Line {table.heading_line}: head exactly one column Name.")
    table.warn_of_other_columns(named, "No tracker of this game has this column's name, so it was left out.")
    players: dict[str, Player] = {}
    for line, row in table.rows:
        padded = table.padded(line, row)
        name = padded[named[0]]
        is_ruled_off = not any(map(plain_heading, row))
        if row == table.headings or is_ruled_off or not _could_be_a_name(name):
            table.leave_out(line, row, "This is no player's row, and was left out.")
            continue
        values = table.values(line, padded)
        player = Player(line, _name(name, line), values)
        first = players.setdefault(player_names.folded(player.name), player)
        if first is not player:
            raise Unreadable(f"{player.name} is on line {first.line} and again on line {line}.")
    if not players:
        raise Unreadable("There are no players under the headings.")
    return Roster(list(players.values()), sorted(table.warnings))


def _could_be_a_name(cell: str) -> bool:
    return bool(cell) and not cell.startswith("#") and plain_heading(cell) not in SUMS


def _name(cell: str, line: int) -> str:
    try:
        return player_names.checked(cell)
    except ValueError as error:
        raise Unreadable(f"Line {line}: {error}") from None
