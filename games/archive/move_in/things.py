"""A keeper brings in the things of a game that was kept elsewhere."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from games.archive.move_in.actions import PASTED, Read, ReadingWarning, read_by, warn_of
from games.archive.move_in.cells import BLANKS, fault_on, read_cells
from games.archive.readers.tables import Column
from games.archive.readers.things import Inventory, read_things
from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask
from games.engine.schema.fields import for_message
from games.engine.text.words import counted
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import Holds, Value
from games.state.by_hand.actions import quoted
from games.state.kinds import KINDS, kind_named, kind_options
from games.state.store import things_of


@dataclass(frozen=True)
class ThingsImported:
    numbers: list[int]
    warnings: list[ReadingWarning]


def inventory_of(game: Game, kind_name: str, text: str) -> Read[Inventory]:
    kind = kind_named(game.settings, kind_name)
    columns = {name: Column(field.label, field.holds is Holds.NUMBER) for name, field in kind.by_name.items()}
    return read_by(partial(read_things, columns=columns), text)


def checked_things(game: Game, kind_name: str, inventory: Inventory) -> list[tuple[Member | None, dict[str, Value]]]:
    """Each one's owner and values. Raises Malformed."""
    kind = kind_named(game.settings, kind_name)
    referents = Referents(game)
    things = []
    for listed in inventory.things:
        owner = referents.member(listed.owner)
        if owner is None and listed.owner.lower() not in BLANKS:
            raise fault_on(listed.line, f"{for_message(listed.owner)} is not a member. Bring the players in first.")
        things.append((owner, read_cells(listed.line, listed.values, kind.by_name, referents)))
    return things


def _reading(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    return {"text": inventory_of(game, given["kind"], given["text"])}


@action("Bring in things", by=Role.KEEPER, prepare=_reading, offered=lambda seat: bool(kind_options(seat)))
def import_things(
    turn: Turn,
    kind: Annotated[str, Ask(label="Their kind", options=kind_options)],
    text: Annotated[Read[Inventory], PASTED, Ask(example="owner\nnobody")],
) -> ThingsImported:
    """Add things of one kind from a spreadsheet, which has a row for each."""
    declared = kind_named(turn.settings, kind)
    listed = checked_things(turn.game, kind, text.found)
    store = things_of(turn)
    store.check_room(kind, len(listed))
    rule = turn.settings.rule(KINDS[kind])
    numbers = []
    for owner, values in listed:
        numbers.append(store.make(kind, owner, quoted(turn, declared, values), rule, "Brought in by a keeper").number)
    turn.did(f"brought in {counted(len(numbers), 'thing')} of the kind {title_of(kind, declared)}")
    turn.note(f"The first is thing {numbers[0]}.")
    return ThingsImported(numbers, warn_of(turn, text.found.warnings))
