"""Giving a thing away."""

from collections.abc import Iterable
from typing import Annotated

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.schema.annotations import Ask, Prose
from games.ledger.declarations.value_rules import title_of
from games.ledger.quotes import GIVEN_BY
from games.members.admission.actions import OtherMember
from games.state.kinds import KINDS, kind_in_force
from games.state.models import ThingVersion
from games.state.reading import THINGS_OFFERED, Things
from games.state.store import things_of


def _transferable_kinds(seat: Seat) -> list[str]:
    return [name for name, kind in seat.settings.all_of(KINDS).items() if kind.transferable]


def _own_things(seat: Seat) -> Iterable[ThingVersion]:
    if seat.member is None or seat.member.pk is None:
        return []
    things = Things(seat.game, reader=seat.member).all()
    return things.filter(owner=seat.member, kind__in=_transferable_kinds(seat))[:THINGS_OFFERED]


OwnThing = Annotated[ThingVersion, Ask(options=_own_things)]


@action("Give a thing", offered=lambda seat: bool(_transferable_kinds(seat)))
def give_thing(
    turn: Turn,
    thing: OwnThing,
    to: OtherMember,
    text: Annotated[Prose, Ask(label="A word with it")] = "",
) -> None:
    """Give one of your own things to another member."""
    setting = KINDS[thing.kind]
    kind = kind_in_force(turn.settings, thing.kind)
    if kind is None or not kind.transferable:
        raise turn.refusal(setting, f"No {title_of(thing.kind, kind)} can be given away.", "not_transferable")
    if thing.owner != turn.actor:
        whose = f"is {thing.owner}'s" if thing.owner else "has no owner"
        raise turn.refusal(setting, f"The {thing.cited(turn.game)} {whose}, so you cannot give it.", "not_yours")
    if to == turn.actor or not to.is_member:
        raise turn.refusal(setting, "A gift must go to another member.", "not_another_member")
    things_of(turn).change(thing, to, {}, turn.settings.rule(setting), f"{GIVEN_BY}{turn.actor}")
    if thing.is_secret:
        turn.seal_input("thing")
        turn.did(f"gave a secret {title_of(thing.kind, kind)} to {to}")
    else:
        turn.did(f"gave their {thing.cited(turn.game)} to {to}")
