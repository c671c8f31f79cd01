"""The table of the members, with their values and how many things of each kind they have."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import QueryDict

from games.engine.models import Member
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds, TimeValue, value_in_words
from games.ledger.scores import standings
from games.state.pages.snapshot import Cell, Snapshot
from games.state.reading import Holdings

# A column of a kind has this before its name, since a tracker can have the same name.
KIND = "kind."
BY_NAME = "member.name"


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    is_number: bool


@dataclass(frozen=True)
class Row:
    place: int | None
    member: Member
    cells: list[Cell]


def member_table(state: Snapshot, holdings: Mapping[str, Holdings], asked: QueryDict) -> dict[str, Any]:
    trackers = state.values.trackers
    everything = standings.members_trackers(state.values)
    names = [name for name in everything if trackers[name].is_listed or "all" in asked]
    kinds = [name for name, each in holdings.items() if each.held]
    columns = [Column(name, title_of(name, trackers[name]), trackers[name].holds is Holds.NUMBER) for name in names]
    columns += [Column(KIND + name, state.kind_title(name), is_number=True) for name in kinds]

    cells = {}
    for member in state.values.members:
        cells[member] = [state.cell(member, name) for name in names]
        cells[member] += [_count_cell(state, member, name, holdings[name]) for name in kinds]

    by = _sorted_by(columns, asked.get("by") or standings.ranked_by(state.values))
    rows = _in_order(cells, columns, by)
    is_reversed = "reverse" in asked
    is_ranked = by is not None and by.is_number
    return {
        "columns": columns,
        "rows": rows[::-1] if is_reversed else rows,
        "by": by,
        "is_ranked": is_ranked,
        "order": "descending" if is_ranked != is_reversed else "ascending",
        "unlisted": sum(not trackers[name].is_listed for name in everything),
    }


def _count_cell(state: Snapshot, member: Member, kind: str, holdings: Holdings) -> Cell:
    count = Fraction(holdings.held.get(member.name, 0))
    return Cell(state.kind_title(kind), count, state.url("kind", kind, owner=member.name))


def _sorted_by(columns: list[Column], asked: str | None) -> Column | None:
    """The column that was asked for, or else the first number."""
    if asked == BY_NAME:
        return Column(BY_NAME, "Member", is_number=False)
    wanted = [column for column in columns if column.key == asked]
    numbers = [column for column in columns if column.is_number]
    return next(iter(wanted + numbers), None)


def _in_order(cells: dict[Member, list[Cell]], columns: list[Column], by: Column | None) -> list[Row]:
    """Numbers run from the highest, and equals share a place. Without a column, members are in the order of joining."""
    if by is None:
        return [Row(None, member, own) for member, own in cells.items()]
    if by.key == BY_NAME:
        keys = {member: (False, member.folded_name) for member in cells}
    else:
        keys = {member: _sort_key(own[columns.index(by)]) for member, own in cells.items()}
    places: dict[Any, int] = {}
    rows = []
    for position, member in enumerate(sorted(cells, key=keys.__getitem__), 1):
        place = places.setdefault(keys[member], position)
        rows.append(Row(place if by.is_number else None, member, cells[member]))
    return rows


def _sort_key(cell: Cell) -> tuple[bool, Any]:
    """An empty value comes last."""
    if isinstance(cell.value, Fraction):
        return False, -cell.value
    if isinstance(cell.value, TimeValue) and cell.value.at:
        return False, cell.value.at.isoformat()
    return cell.is_empty, value_in_words(cell.value).casefold()
