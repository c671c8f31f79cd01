from typing import Any

from games.engine.actions.seats import Seat
from games.pages.navigation import Card
from games.webhooks.carriers import destination_of
from games.webhooks.management import may_have


def _card(seat: Seat, _: None) -> dict[str, Any] | None:
    if not may_have(seat.as_self):
        return None
    sending = seat.game.webhooks.filter(for_game=True, stopped="")
    return {"destinations": sorted({destination_of(hook) for hook in sending})}


Card("members", "webhooks/card.html", _card, position=60)
