from typing import Any

from games.engine.actions.seats import Seat
from games.pages.navigation import Card
from games.webhooks.management import may_have


def _card(seat: Seat, _: None) -> dict[str, Any] | None:
    if not may_have(seat.as_self):
        return None
    return {"hosts": sorted({hook.host for hook in seat.game.webhooks.filter(for_game=True, stopped="")})}


Card("members", "webhooks/card.html", _card, position=60)
