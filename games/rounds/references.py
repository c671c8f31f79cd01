import re
from typing import Annotated

from games.engine.actions.seats import Seat
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.schema.references import Reference, refer_to
from games.engine.text.markup import link_numbers
from games.rounds.models import FantasyRule
from games.rounds.summaries import current_round

NUMBER = r"[0-9]{1,6}\.[0-9]{1,6}"


def fantasy_rule_numbered(game: Game, number: str) -> FantasyRule | None:
    if not re.fullmatch(NUMBER, number):
        return None
    round_number, position = map(int, number.split("."))
    rules = FantasyRule.objects.select_related("round", "author", "judge")
    rule = rules.filter(round__game=game, round__number=round_number, position=position).first()
    if rule:
        rule.round.game = game
    return rule


def _since(seat: Seat, round: int = 0) -> list[FantasyRule]:
    rules = FantasyRule.objects.filter(round__game=seat.game, round__number__gte=round).select_related(
        "round", "author"
    )
    return list(rules.only("position", "verdict_given", "too_late", "round__number", "author__name").order_by("-post"))


def _of_late(seat: Seat) -> list[FantasyRule]:
    """Those of the latest round and the one before, which is as far back as a judge's work goes."""
    return _since(seat, current_round.of(seat.game).get("number", 0) - 1)


Recent = Annotated[FantasyRule, Ask(options=_of_late)]


link_numbers("FRs?|fantasy rules?", NUMBER, "fantasy-rule")
link_numbers("round", "[0-9]{1,6}", "round")
refer_to(
    FantasyRule,
    Reference(
        "fantasy rule",
        find=fantasy_rule_numbered,
        example="0.1",
        key=lambda rule: rule.number,
        options=_since,
        describe=lambda rule: f"{rule} by {rule.author} ({rule.verdict or 'not yet judged'})",
    ),
)
