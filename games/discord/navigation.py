from typing import Any

from django.conf import settings

from games.discord.channels import tying
from games.engine.actions.seats import Seat
from games.pages.navigation import Card


def _card(seat: Seat, _: None) -> dict[str, Any] | None:
    if settings.DISCORD is None:
        return None
    channels = list(tying.channels_of(seat.game))
    return {"channels": channels} if channels or seat.as_self.is_keeper else None


Card("members", "discord/card.html", _card, position=55)
