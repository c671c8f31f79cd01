"""A keeper's correction of one of a proposal's fields."""

from typing import Annotated, Any

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.fields import for_message
from games.engine.text.words import capitalised
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.store import store_of
from games.proposals.corrections import AnyProposal
from games.proposals.procedure import field_changes
from games.proposals.procedure.fields import FIELDS, stored_value
from games.proposals.vote_kinds import AMENDMENT


def _fields_in_force(seat: Seat) -> list[tuple[str, str]]:
    return [(name, title_of(name, field)) for name, field in seat.settings.all_of(FIELDS).items()]


@action("Correct a proposal's field", by=Role.KEEPER, offered=lambda seat: bool(_fields_in_force(seat)))
def correct_field(
    turn: Turn,
    proposal: AnyProposal,
    field: Annotated[str, Ask(options=_fields_in_force)],
    value: Annotated[AnyValue | None, Ask(label="New value", help="For a list, its items with commas between.")] = None,
    *,
    reason: Prose,
) -> None:
    """Set a value that the rules give a proposal, such as its quorum. Its ballots, and any outcome, stay as they are."""
    declared = turn.settings.all_of(FIELDS).get(field)
    if declared is None or proposal.kind != AMENDMENT:
        raise Malformed.at("field", message=f"{capitalised(str(proposal))} has no field {for_message(field)}.")
    store = store_of(turn)
    try:
        given = declared.read(value, store.referents)
    except ValueError as error:
        raise Malformed.at("value", message=str(error)) from None
    before: Any = stored_value(proposal.field_values, field, declared, store.quotes)
    after = field_changes.quoted(turn, proposal, {field: given}, keep=False)
    field_changes.save_fields(turn, proposal, after)
    turn.did(f"corrected a field of {proposal}")
    turn.corrected(title_of(field, declared), store.quotes.cited_value(before), store.quotes.cited_value(after[field]))
