from apto.models import OPEN, Card, Square
from games.sdk import Game, Reference, refer_to


def _on_the_latest_board(game: Game, position: int) -> Square | None:
    """An earlier board may have been larger, before a verdict was overruled."""
    apto = game.apto_games.last()
    return apto.squares.filter(position=position).first() if apto else None


refer_to(
    Card,
    Reference(
        "card",
        find=lambda game, number: Card.objects.filter(apto__game=game, number=number).first(),
        key=lambda card: card.number,
        options=lambda seat: Card.objects.filter(apto__game=seat.game, apto__status__in=OPEN, spent=False),
        describe=lambda card: f"{card.number}. {card.instruction}",
        numbered=True,
    ),
)
refer_to(
    Square,
    Reference(
        "aPTo! square",
        find=_on_the_latest_board,
        key=lambda square: square.position,
        options=lambda seat: Square.objects.filter(apto__game=seat.game, apto__status__in=OPEN).select_related(
            "fantasy_rule__round"
        ),
        numbered=True,
    ),
)
