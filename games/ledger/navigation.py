from typing import Any

from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.summaries import Facts, summary
from games.ledger.actions import transfer
from games.ledger.events import ValuesChanged
from games.ledger.life_cycle import forfeits
from games.ledger.life_cycle.victory import GameWon
from games.members.admission.actions import resign
from games.members.events import MemberJoined
from games.pages.navigation import Card, Offer


@summary
def the_ledger(game: Game) -> Facts:
    return {"has_a_past": True} if game.holdings.exists() or game.wins.exists() else {}


@on(SettingsChanged, order=2)
@on(MemberJoined, order=2)
@on(ValuesChanged, order=1)
@on(GameWon)
def remember_that_scores_were_kept(turn: Turn, _: object) -> None:
    if not the_ledger.of(turn.game):
        the_ledger.outdate(turn)


def _cost_of_resigning(seat: Seat, action: str) -> dict[str, Any] | None:
    if action != resign.name or seat.member is None:
        return None
    warning = forfeits.warning_for(seat.game, seat.member)
    return {"warning": warning} if warning else None


Card("composer", "pages/warning.html", _cost_of_resigning)
Offer(transfer, "Give", 65)
