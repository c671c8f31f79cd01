from typing import Any

from games.sdk import Card, Offer, Seat, Tab
from mornington.actions import mornington_move
from mornington.entry_actions import mornington_enter, mornington_start
from mornington.models import Status
from mornington.play.week import GameTime
from mornington.rules.timetable import game_time
from mornington.settings import MORNINGTON, rules_of
from mornington.summaries import mornington, status


def _card(seat: Seat, _: None) -> dict[str, Any] | None:
    """Its Game Time is that of the turn to be played, as on the map."""
    if not seat.runs(MORNINGTON):
        return None
    facts = mornington.of(seat.game)
    if status(seat) != Status.PLAYING:
        return {"facts": facts}
    latest = GameTime.parse(facts["time"]) if facts["time"] else None
    return {"facts": facts, "time": game_time.of_next_turn(latest, rules_of(seat.settings))}


Tab("Map", "mornington", 22, lambda seat: seat.runs(MORNINGTON) or bool(mornington.of(seat.game)))
Card("aside", "mornington/card.html", _card, position=22)
Offer(mornington_move, "Take your turn", 22, page="mornington")
Offer(mornington_enter, "Enter Mornington Crescent", 23, page="mornington")
Offer(mornington_start, "Start Mornington Crescent", 24, page="mornington")
