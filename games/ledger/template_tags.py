"""The template filter that gives a tracker's title."""

from django import template

from games.engine.models import Game
from games.ledger import trackers

register = template.Library()


@register.filter
def called(name: str, game: Game) -> str:
    return trackers.called(game.settings, name)
