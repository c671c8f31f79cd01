"""What a reader can do with a thing, as buttons beside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from games.engine.registry import Registry
from games.pages.forms import new_key
from games.pages.visits import Visit
from games.state.gifts import give_thing
from games.state.models import ThingVersion
from games.state.pages.snapshot import Snapshot


@dataclass(frozen=True)
class Move:
    title: str
    url: str
    # What a form sends there, for a move that needs nothing more from the player. Any other is a link to its own form.
    sends: Mapping[str, str] | None = None
    key: str = field(default_factory=new_key)


# Handed a reader and some of their things, it gives the moves for each by its number. House actions are above the state.
MoveFinder = Callable[[Visit, Sequence[ThingVersion]], Mapping[int, list[Move]]]
MOVE_FINDERS: Registry[MoveFinder, MoveFinder] = Registry("finder of moves for things")
# Handed a reader and the name of a board's kind, it gives the page of an action that takes an `x` and a `y` there, if any does.
SquareFinder = Callable[[Visit, str], str | None]
SQUARE_FINDERS: Registry[SquareFinder, SquareFinder] = Registry("finder of a move for empty squares")


def page_for_squares(state: Snapshot, kind: str) -> str | None:
    if state.as_of:
        return None
    return next(filter(None, (find(state.seat, kind) for find in SQUARE_FINDERS)), None)


def moves_for(state: Snapshot, things: Sequence[ThingVersion]) -> dict[int, list[Move]]:
    """By number."""
    moves: dict[int, list[Move]] = {thing.number: [] for thing in things}
    if state.as_of:
        return moves
    for find in MOVE_FINDERS:
        for number, found in find(state.seat, things).items():
            moves[number] += found
    for thing in things:
        if _can_be_given(state, thing):
            form = state.url("action", give_thing.name, thing=thing.number, next=state.url("state"))
            moves[thing.number].append(Move("Give it away", form))
    return moves


def _can_be_given(state: Snapshot, thing: ThingVersion) -> bool:
    kind = state.things.kinds.get(thing.kind)
    is_own = thing.owner is not None and thing.owner == state.seat.member
    return is_own and kind is not None and bool(kind.transferable) and give_thing.is_offered(state.seat)
