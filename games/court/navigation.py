from typing import Any

from games.court.actions import appeal, call_for_judgment
from games.court.models import case_name
from games.court.settings import CASE_NAME, COURT
from games.court.summaries import the_court
from games.engine.actions.seats import Seat
from games.engine.text.words import capitalised
from games.pages.navigation import Card, Offer, Tab

SHOWN = 5


def _court_card(seat: Seat, _: None) -> dict[str, Any] | None:
    pending = the_court.of(seat.game).get("pending")
    if not (pending and seat.runs(COURT)):
        return None
    return {"pending": pending[:SHOWN], "more": len(pending[SHOWN:]), "name": case_name(seat.settings)}


def _by_the_games_own_name(seat: Seat) -> list[tuple[str, str]]:
    label = seat.settings.get(CASE_NAME) or call_for_judgment.title
    return [(capitalised(label), seat.game.url("action", call_for_judgment.name))]


Tab("Court", "cases", 70, lambda seat: seat.runs(COURT) or bool(the_court.of(seat.game)))
Card("aside", "court/card.html", _court_card, position=40)
Offer(call_for_judgment, call_for_judgment.title, 70, each=_by_the_games_own_name)
Offer(appeal, "Appeal", 71)
