"""The template filters that give a tracker's title."""

from fractions import Fraction

from django import template

from games.engine.models import Game
from games.ledger import amounts
from games.ledger.declarations import trackers

register = template.Library()


@register.filter
def called(name: str, game: Game) -> str:
    return trackers.called(game.settings, name)


@register.filter
def after_the_amount(title: str, amount: str) -> str:
    return amounts.unit(Fraction(amount), title)
