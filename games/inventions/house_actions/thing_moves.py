"""The house actions that can be used on each of some things, for a thing's page and a hand of cards, or on a board's squares."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from django.utils.http import urlencode

from games.engine.errors import Refusal
from games.inventions.house_actions.actions import perform
from games.inventions.house_actions.availability import ActionAvailability, buttons
from games.inventions.house_actions.playable import Playable
from games.language import tree
from games.language.run.values import Ref
from games.language.types import KIND, Type
from games.pages.visits import Visit
from games.scripts.programs import program_of
from games.state.models import ThingVersion
from games.state.pages.moves import MOVE_FINDERS, SQUARE_FINDERS, Move


@MOVE_FINDERS.add
def _moves_for(seat: Visit, things: Sequence[ThingVersion]) -> dict[int, list[Move]]:
    availability = ActionAvailability(seat)
    refs = [Ref(KIND + thing.kind, thing.number) for thing in things]
    moves = defaultdict(list)
    for playable in buttons(seat) if perform.is_offered(seat) else ():
        with suppress(Refusal):
            takers = playable.inputs_that_take(availability, refs)
            if not takers or availability.refusal(playable):
                continue
            for ref, name in takers.items():
                moves[int(ref.key)].append(_move(seat, playable, name, ref))
    return moves


def _move(seat: Visit, playable: Playable, name: str, thing: Ref) -> Move:
    page = seat.game.url("house-action", playable.name)
    given = {f"inputs.{name}": str(thing.key), "next": seat.game.url("state")}
    # Any other action's form is seen first, since it shows what the action will cost.
    if playable.takes_one_value and playable.is_sealed:
        return Move(playable.title, page, given)
    return Move(playable.title, f"{page}?{urlencode(given)}")


@SQUARE_FINDERS.add
def _page_for_squares(seat: Visit, kind: str) -> str | None:
    """The first action that has inputs called `x` and `y`, and that finds or makes a thing of this kind."""
    if not (seat.is_member and perform.is_offered(seat)):
        return None
    program = program_of(seat.settings)
    for name, function in program.actions.items():
        if program.works(name) and {"x", "y"} <= {parameter.name for parameter in function.parameters}:
            types = {program.findings.types.get(node) for node, _ in tree.walk(function)}
            if Type(KIND + kind) in types:
                return seat.game.url("house-action", name)
    return None
