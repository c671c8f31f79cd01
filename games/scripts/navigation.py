"""The motions' cards on a game's pages."""

from typing import Any

from games.engine.actions.seats import Seat
from games.pages.navigation import Card
from games.scripts.motions.life_cycle import open_motions


def _open_motions(seat: Seat, _: None) -> dict[str, Any] | None:
    questions = open_motions.of(seat.game)
    return {"motions": sorted((int(number), text) for number, text in questions.items())} if questions else None


Card("state", "scripts/motions_card.html", _open_motions, position=40)
