from typing import Any

from games.engine.actions.seats import Seat
from games.engine.time import durations
from games.pages.navigation import Card, Offer, Tab
from games.rounds.fantasy_rules import post_fantasy_rule, risk
from games.rounds.judging.judges import select_stand_in
from games.rounds.judging.overrules import propose_overrule
from games.rounds.models import FantasyRule, Verdict
from games.rounds.settings import OVERRULE_PERIOD, ROUNDS
from games.rounds.summaries import bar, current_round


def _for_this_round(seat: Seat) -> dict[str, Any]:
    return {"new_round": True} if current_round.of(seat.game)["over"] else {}


def _round_card(seat: Seat, _: None) -> dict[str, Any] | None:
    facts = current_round.of(seat.game)
    if not seat.runs(ROUNDS):
        return None
    return {"facts": facts, "bar": bar(facts, seat.name) if facts and not facts["over"] else None}


def _rules_to_obey(seat: Seat, action: str) -> dict[str, Any] | None:
    """The thread opens with plain talk, so only one who is writing a rule pays for the query."""
    facts = current_round.of(seat.game)
    if action != post_fantasy_rule.name or not facts:
        return None
    rules = FantasyRule.objects.filter(
        round__game=seat.game, round__number=facts["number"], verdict_given__in=("", Verdict.VALID)
    )
    return {"facts": facts, "binding": [] if facts["over"] else list(rules.select_related("round"))}


def _terms_of_an_overrule(seat: Seat, action: str) -> dict[str, Any] | None:
    if action != propose_overrule.name or not (period := seat.settings.get(OVERRULE_PERIOD)):
        return None
    return {"period": durations.in_words(period), "rule": seat.settings.rule(OVERRULE_PERIOD)}


def _warning(seat: Seat, action: str) -> dict[str, Any] | None:
    facts = current_round.of(seat.game)
    warning = action == post_fantasy_rule.name and facts and not bar(facts, seat.name) and risk(facts, seat.name)
    return {"warning": warning} if warning else None


Tab("Round", "latest-round", 20, lambda seat: seat.runs(ROUNDS) or bool(current_round.of(seat.game)))
Card("aside", "rounds/card.html", _round_card, position=20)
Card("composer", "rounds/composer.html", _rules_to_obey, position=20)
Card("composer", "rounds/overruling.html", _terms_of_an_overrule)
Card("composer", "pages/warning.html", _warning)
Offer(post_fantasy_rule, "Fantasy rule", 20, inline=True, initial=_for_this_round)
Offer(propose_overrule, "Overrule", 50)
Offer(select_stand_in, "Select a stand-in", 60)
