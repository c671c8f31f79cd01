from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from games.engine.actions.definitions import Action
from games.engine.models import Game
from games.pages.navigation import OWN_PAGES


@dataclass(frozen=True)
class Button:
    """Opens a keeper's action with some of its form filled in."""

    label: str
    action: Action
    values: dict[str, Any] = field(default_factory=dict)
    # Whether its values are the whole form, so that a list of tasks can send it in one press.
    is_complete: bool = False

    def url(self, game: Game) -> str:
        name = self.action.name
        page = game.url(OWN_PAGES[name]) if name in OWN_PAGES else reverse("panel:keep", args=[game.pk, name])
        return f"{page}?{urlencode(self.values)}".rstrip("?")
