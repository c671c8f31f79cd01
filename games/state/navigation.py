from typing import Any

from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.settings.definitions import Family
from games.engine.summaries import Facts, summary
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.navigation import the_ledger
from games.pages.navigation import OWN_PAGES, Offer, Tab
from games.panel.desk import ALSO_FOR_KEEPERS
from games.state.by_hand.actions import destroy_thing, edit_thing, make_thing, update
from games.state.by_hand.rights import may_change_as_a_member
from games.state.by_hand.undo import undo
from games.state.gifts import give_thing
from games.state.kinds import KINDS


@summary
def repealed_things(game: Game) -> Facts:
    """Things can still be read once no rule declares any kind."""
    return {"exist": True} if not game.settings.all_of(KINDS) and game.thing_versions.exists() else {}


@on(SettingsChanged, order=1)
def remember_that_there_were_things(turn: Turn, change: SettingsChanged) -> None:
    if bool(change.before.all_of(KINDS)) != bool(change.after.all_of(KINDS)):
        repealed_things.outdate(turn)


def _has_state(seat: Seat) -> bool:
    if the_ledger.of(seat.game) or repealed_things.of(seat.game):
        return True
    # A script's buttons and motions are on this tab too.
    return any(key.startswith((f"{TRACKERS.prefix}.", f"{KINDS.prefix}.", "script.")) for key in seat.settings.stored)


def _keeping_by_hand(seat: Seat) -> list[tuple[str, str]]:
    families: list[Family[Any]] = [TRACKERS, KINDS]
    for family in families:
        if any(may_change_as_a_member(seat, family[name]) for name in seat.settings.all_of(family)):
            return [("Update the state", seat.game.url("state"))]
    return []


Tab("State", "state", 60, _has_state)
Offer(undo, "Update the state", 64, each=_keeping_by_hand)
Offer(give_thing, "Give a thing", 66)
for each in (update, make_thing, edit_thing, destroy_thing):
    OWN_PAGES[each.name] = "by-hand"
for each in (update, make_thing, edit_thing, destroy_thing, undo):
    ALSO_FOR_KEEPERS[each.name] = each
