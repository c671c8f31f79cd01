"""What a judge does: verdicts, the theme and style points. And the verdict of a silent judge."""

from datetime import datetime
from typing import Annotated

from django.db.models import Q, QuerySet

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.schema.annotations import Ask, Prose
from games.engine.text import markup
from games.engine.text.words import listed
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.ledger.amounts import signed
from games.rounds.judging.judges import JUDGING
from games.rounds.judging.verdicts import give_verdict
from games.rounds.life_cycle import round_begun_since
from games.rounds.models import FantasyRule, Verdict, last_valid
from games.rounds.references import Recent, fantasy_rule_numbered
from games.rounds.round_end import reckon
from games.rounds.settings import JUDGING_PERIOD, OVERRULE_PERIOD, ROUNDS
from games.rounds.summaries import current_round

Style = Annotated[
    int,
    Ask(
        label="Style points",
        help="They are totalled, and decide nothing.",
        least=-3,
        most=3,
        options=lambda _: [(points, signed(points)) for points in range(3, -4, -1)],
    ),
]


def verdicts_open(rule: FantasyRule, now: datetime) -> list[Verdict]:
    """Those that its judge can give without an overrule."""
    if rule.too_late or rule.overruled:
        return []
    if rule.awaits_judgment or (now < rule.judging_ends_at and not rule.by_default):
        return list(Verdict)
    round = rule.round
    between_rounds = round.is_over and not round.game.rounds.filter(number__gt=round.number).exists()
    return [Verdict.UNREASONABLE] if between_rounds and rule == last_valid(round.rules()) else []


def _has_rules_to_judge(seat: Seat) -> bool:
    rules = FantasyRule.objects.filter(round__game=seat.game, judge=seat.member, too_late=False, overruled=False)
    recent = rules.filter(round__number__gte=current_round.of(seat.game).get("number", 0) - 1).select_related(
        "round__game"
    )
    return any(verdicts_open(rule, seat.now) for rule in recent.order_by("-post"))


@action("Give the verdict", needs=ROUNDS, offered=_has_rules_to_judge)
def judge(
    turn: Turn,
    fantasy_rule: Recent,
    verdict: Verdict,
    reason: Prose = "",
    conflicts_with: list[Recent] | None = None,
    style: Style | None = None,
) -> None:
    """Declare a fantasy rule valid or invalid."""
    _check_own(turn, fantasy_rule)
    if verdict not in verdicts_open(fantasy_rule, turn.now):
        raise turn.refusal(OVERRULE_PERIOD, _why_closed(fantasy_rule), "needs_overrule")
    cited = sorted(set(conflicts_with or ()), key=lambda rule: rule.post)
    _check_citations(fantasy_rule, verdict, cited)

    was = fantasy_rule.verdict
    turn.did(
        f"changed the verdict on {fantasy_rule} from {was} to {verdict}"
        if was and was != verdict
        else f"judged {fantasy_rule} {verdict}"
    )
    if cited:
        turn.note(f"It conflicts with {listed(cited)}.")
    if style is not None:
        _award(turn, fantasy_rule, style)
    give_verdict(turn, fantasy_rule, verdict, reason)
    fantasy_rule.conflicts_with.add(*cited)
    reckon(turn, fantasy_rule.round)


def _check_own(turn: Turn, rule: FantasyRule) -> None:
    if rule.judge != turn.actor:
        whose = f"is for {rule.judge} to judge" if rule.judge else "has no judge"
        raise turn.refusal(JUDGING_PERIOD, f"{rule} {whose}.", "not_the_judge")


def _why_closed(rule: FantasyRule) -> str:
    if rule.too_late:
        return f"{rule} was posted after its round's end, so it is Irrelevant whatever its judge thinks."
    if rule.overruled:
        return f"The verdict on {rule} was overruled, and a judge cannot undo that."
    return f"The judging period of {rule} is over, so only an overrule can change its verdict."


def _check_citations(rule: FantasyRule, verdict: Verdict, cited: list[FantasyRule]) -> None:
    if cited and verdict is Verdict.VALID:
        raise Malformed.at(
            "conflicts_with",
            message="A valid rule conflicts with no other. Untick those that you cited, or choose another verdict.",
        )
    for other in cited:
        if other.round_id != rule.round_id or other.post >= rule.post or not other.is_valid:
            raise Malformed.at("conflicts_with", message=f"{other} is not an earlier valid rule of {rule.round}.")


@deadline(Priority.VERDICTS, needs=ROUNDS)
def judging_ends(turn: Turn, number: str) -> None:
    if rule := fantasy_rule_numbered(turn.game, number):
        turn.announce(f"{rule} had no verdict in time, so it is valid by default.")
        give_verdict(turn, rule, Verdict.VALID, by_default=True)
        reckon(turn, rule.round)


def _in_their_judging_period(game: Game) -> QuerySet[FantasyRule]:
    """The period runs on after a verdict, since the judge may change it until then."""
    unexpired = Q(judging_ends_at__gt=game.paused_at or game.now())
    unjudged = Q(verdict_given="", too_late=False)
    return FantasyRule.objects.filter(unexpired | unjudged, round__game=game)


def _numbered(number: str) -> Q:
    round_number, position = number.split(".")
    return Q(round__number=int(round_number), position=int(position))


PERIOD_END = TimeColumn("judging_ends_at", running=_in_their_judging_period, of_subject=_numbered)
tie_to_deadline(judging_ends, PERIOD_END, due=JUDGING)


def _on_the_bench(seat: Seat) -> bool:
    facts = current_round.of(seat.game)
    return bool(facts) and seat.name in (facts["judge"], facts["stand_in"])


@action("Give style points", needs=ROUNDS, offered=_on_the_bench)
def award_style(turn: Turn, fantasy_rule: Recent, style: Style) -> None:
    """Give a fantasy rule style points, which are totalled and decide nothing."""
    if turn.actor != fantasy_rule.round.judge or turn.actor == fantasy_rule.author:
        _check_own(turn, fantasy_rule)
    turn.did(f"gave style points to {fantasy_rule}")
    _award(turn, fantasy_rule, style)


def _award(turn: Turn, rule: FantasyRule, style: int) -> None:
    rule.style = style
    rule.save(update_fields=["style"])
    turn.note(f"Style: {signed(style)}.")


def _is_judge(seat: Seat) -> bool:
    facts = current_round.of(seat.game)
    return bool(facts) and not facts["over"] and facts["judge"] == seat.name


@action("Set the theme", needs=ROUNDS, offered=_is_judge, stale=round_begun_since)
def set_theme(turn: Turn, theme: Annotated[str, Ask(help="Leave it empty for none.")] = "") -> None:
    """Give the round a theme, which binds nobody."""
    round = turn.game.rounds.latest_round()
    if round is None or round.is_over or round.judge != turn.actor:
        raise turn.refusal(JUDGING_PERIOD, "Only the Judge of a running round can give it a theme.", "not_the_judge")
    round.theme = theme
    round.save(update_fields=["theme"])
    turn.did(f"gave {round} a theme" if theme else f"took away the theme of {round}")
    turn.post.text = markup.literal(theme)
    current_round.outdate(turn)
