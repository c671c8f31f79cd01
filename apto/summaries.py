"""What every page knows of the latest game of aPTo!"""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils.text import Truncator

from apto.models import Claim, Player, Square, Stage
from games.sdk import Facts, Game, Seat, summary

# Of the square's rule, in the composer. The notice is read with every page, so it stays small.
QUOTED_CHARACTERS = 400


@summary
def apto_table(game: Game) -> Facts:
    apto = game.apto_games.last()
    if apto is None:
        return {}
    players = apto.everyone() if apto.is_open else []
    squares = apto.squares_under(players)
    claims = Claim.objects.filter(player__in=players, roll=F("player__rolls"), square__position=F("player__position"))
    scored = set(claims.exclude(scored=None).values_list("player", flat=True))
    return {
        "status": apto.status,
        "players": {str(each): _standing(each, squares[each.position], scored=each.pk in scored) for each in players},
    }


def _standing(player: Player, square: Square, *, scored: bool) -> Facts:
    rule = square.fantasy_rule
    return {
        "square": str(square),
        "rule": rule and Truncator(rule.html).chars(QUOTED_CHARACTERS, html=True),
        "scored": scored,
        "points": player.points,
        "cards": len(player.held),
        "rolled_at": player.rolled_at and player.rolled_at.isoformat(),
        "wait": int(player.wait.total_seconds()),
    }


def stage_of(seat: Seat) -> str | None:
    return apto_table.of(seat.game).get("status")


def own_standing(seat: Seat) -> Facts:
    """Empty, for one who is not in an open game."""
    standing: Facts = apto_table.of(seat.game).get("players", {}).get(seat.name, {})
    return standing


def is_playing(seat: Seat) -> bool:
    return stage_of(seat) == Stage.PLAYING and bool(own_standing(seat))


def waits_until(seat: Seat) -> datetime | None:
    standing = own_standing(seat)
    if not standing.get("rolled_at"):
        return None
    until = seat.game.pauses.after(datetime.fromisoformat(standing["rolled_at"]), timedelta(seconds=standing["wait"]))
    return until if (seat.game.paused_at or seat.now) < until else None
