"""The reader's secret things, laid out as a hand of cards, each with the moves that can take it."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.state.models import Secrecy, ThingVersion
from games.state.pages.moves import Move, moves_for
from games.state.pages.snapshot import Cell, Snapshot
from games.state.pages.squares import colour_of, icon_of, words_of
from games.state.reading import Holdings

CARDS_SHOWN = 30
FIELDS_ON_A_FACE = 3
# These are drawn, and not listed.
PICTURED = ("name", "icon", "colour")


@dataclass(frozen=True)
class HeldCard:
    number: int
    title: str
    icon: str
    colour: str
    facts: list[Cell]
    url: str
    moves: list[Move]


def _kinds_held_in_hand(state: Snapshot) -> list[str]:
    """The things of a secret board are on that board instead."""
    return [name for name, kind in state.things.kinds.items() if kind.secret and not kind.is_board]


def cards_in_hand(state: Snapshot, holdings: Mapping[str, Holdings]) -> list[HeldCard]:
    """In the order in which they came to the reader, kind by kind."""
    kinds = [name for name in _kinds_held_in_hand(state) if state.seat.name in holdings[name].held]
    if not kinds:
        return []
    own = state.things.all().filter(kind__in=kinds, secrecy=Secrecy.SECRET).order_by("kind", "post", "number")
    things = list(own[:CARDS_SHOWN])
    state.things.preload(things)
    moves = moves_for(state, things)
    return [_card(state, thing, moves[thing.number]) for thing in things]


def _card(state: Snapshot, thing: ThingVersion, moves: list[Move]) -> HeldCard:
    kind = state.things.kinds[thing.kind]
    cells = state.field_cells(thing)
    facts = [cell for name, cell in cells.items() if name not in PICTURED and not cell.is_empty]
    return HeldCard(
        number=thing.number,
        title=words_of(thing, kind, "name") or state.kind_title(thing.kind),
        icon=icon_of(words_of(thing, kind, "icon")),
        colour=colour_of(words_of(thing, kind, "colour")),
        facts=facts[:FIELDS_ON_A_FACE],
        url=state.url("thing", thing.number),
        moves=moves,
    )
