from typing import Any

from apto.actions import apto_add_card, apto_roll
from apto.corrections import apto_correct, apto_move_card, apto_rewrite_square
from apto.models import Claim, Stage
from apto.points import in_play, on_a_rule_square
from apto.settings import APTO, LARGEST_AWARD, LARGEST_MOVE, POINTS_FOR_RULE, POINTS_TO_WIN
from apto.sign_up import apto_join, apto_open, events_to_come
from apto.summaries import apto_table, own_standing, stage_of, waits_until
from games.sdk import Card, FantasyRule, Offer, Seat, Tab, post_fantasy_rule


def _own_piece(seat: Seat, _: None) -> dict[str, Any] | None:
    if not (in_play(seat) and own_standing(seat)):
        return None
    return {"standing": own_standing(seat), "until": waits_until(seat), "to_win": seat.settings[POINTS_TO_WIN]}


def _square_to_satisfy(seat: Seat, action: str) -> dict[str, Any] | None:
    if action != post_fantasy_rule.name or not on_a_rule_square(seat):
        return None
    return {"standing": own_standing(seat), "worth": seat.settings[POINTS_FOR_RULE]}


def _authors_square(seat: Seat, rule: FantasyRule) -> dict[str, Any] | None:
    claims = Claim.objects.filter(fantasy_rule=rule, player__apto__status=Stage.PLAYING)
    claim = claims.select_related("square__fantasy_rule__round").first() if in_play(seat) else None
    return {"claim": claim} if claim else None


def _bounds_of_an_effect(seat: Seat, action: str) -> dict[str, Any] | None:
    if action not in (apto_open.name, apto_add_card.name, apto_rewrite_square.name) or not seat.runs(APTO):
        return None
    return {
        "largest_move": seat.settings[LARGEST_MOVE],
        "largest_award": seat.settings[LARGEST_AWARD],
        "events": events_to_come(seat.game) if action == apto_open.name else 0,
    }


def _standings_to_correct(seat: Seat, action: str) -> dict[str, Any] | None:
    players = apto_table.of(seat.game).get("players")
    return {"players": players} if players and action in (apto_correct.name, apto_move_card.name) else None


Tab("aPTo!", "apto", 35, lambda seat: seat.runs(APTO) or stage_of(seat) is not None)
Card("aside", "apto/card.html", _own_piece, position=65)
Card("composer", "apto/composer.html", _square_to_satisfy)
Card("composer", "apto/bounds.html", _bounds_of_an_effect)
Card("composer", "apto/correcting.html", _standings_to_correct)
Card("judging", "apto/judging.html", _authors_square)
Offer(apto_open, "Open aPTo!", 75, page="apto")
Offer(apto_join, "Sign up for aPTo!", 75, page="apto")
Offer(apto_roll, "Roll in aPTo!", 75, page="apto")
