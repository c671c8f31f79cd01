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


def _what_it_will_be_called(seat: Seat, action: str) -> dict[str, Any] | None:
    """The button that led to this form had the game's own name for a case, which the form's title lacks."""
    if action != call_for_judgment.name or CASE_NAME not in seat.settings:
        return None
    return {"name": case_name(seat.settings), "rule": seat.settings.rule(CASE_NAME)}


Tab("Court", "cases", 70, lambda seat: seat.runs(COURT) or bool(the_court.of(seat.game)))
Card("aside", "court/card.html", _court_card, position=40)
Card("composer", "court/own_name.html", _what_it_will_be_called)
Offer(call_for_judgment, call_for_judgment.title, 70, each=_by_the_games_own_name)
Offer(appeal, "Appeal", 71)
