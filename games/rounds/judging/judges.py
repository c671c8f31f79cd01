"""Who judges which fantasy rule: the Judge, a stand-in, or a member drawn for it."""

from dataclasses import dataclass

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.time.dues import DueKind
from games.members.events import Appointed, HolidayEnded, PresenceChanged
from games.members.settings import ALLOW_HOLIDAYS
from games.rounds.models import FantasyRule, Round
from games.rounds.settings import ROUNDS
from games.rounds.summaries import current_round, wants_stand_in

JUDGING = DueKind("judging", needs=ROUNDS)


def draw_member(turn: Turn, purpose: str, pool: list[Member]) -> Member | None:
    return turn.draw(purpose, pool) if pool else None


def assign_judge(turn: Turn, rule: FantasyRule) -> None:
    round = rule.round
    _relieve_absent_stand_in(turn, round)
    judge = round.serving_stand_in or (None if round.judge_resigned else round.judge)
    if judge == rule.author:
        judge = draw_member(
            turn, f"the judge of {rule}", list(turn.game.members.available().exclude(pk=rule.author_id))
        )
    if judge is None:
        turn.note(f"There is nobody to judge {rule}, so it will be valid by default.")
    give_to(turn, rule, judge)


def give_to(turn: Turn, rule: FantasyRule, judge: Member | None) -> None:
    rule.judge = judge
    rule.save(update_fields=["judge"])
    if rule.awaits_judgment:
        page = ("judge", rule.number)
        JUDGING.set(
            turn,
            rule.number,
            f"Judge {rule}",
            page,
            rule.judging_ends_at,
            of=[judge] if judge else [],
            since=rule.posted_at,
        )


def _seat_stand_in(turn: Turn, round: Round) -> Member | None:
    pool = list(turn.game.members.available())
    if round.stand_in in pool:
        turn.note(f"{round.stand_in} stands in again.")
    elif pool:
        round.stand_in = turn.draw("the stand-in", pool)
    round.stand_in_serves = bool(pool)
    round.save(update_fields=["stand_in", "stand_in_serves"])
    current_round.outdate(turn)
    if stand_in := round.serving_stand_in:
        turn.emit(Appointed(stand_in, f"standing in for the Judge of {round}", ("round", round.number)))
    return stand_in


def _relieve_absent_stand_in(turn: Turn, round: Round) -> None:
    """Later rules are the Judge's again. If the Judge has resigned, another stand-in is drawn at once."""
    absent = round.serving_stand_in
    if absent is None or absent.is_available:
        return
    round.stand_in_serves = False
    round.save(update_fields=["stand_in_serves"])
    if round.is_over:
        return
    turn.note(f"{absent} is away, and no longer stands in for the Judge.")
    fill_empty_bench(turn, round)
    if round.serving_stand_in:
        for rule in round.rules():
            if rule.awaits_judgment and rule.judge == absent:
                assign_judge(turn, rule)


@dataclass(frozen=True)
class StandIn:
    judge: str


def _offer_stand_in(seat: Seat) -> bool:
    facts = current_round.of(seat.game)
    # The Judge's own posting would end the holiday.
    return bool(facts.get("wants_stand_in")) and facts["judge"] != seat.name


@action("Select a stand-in", needs=ROUNDS, offered=_offer_stand_in)
def select_stand_in(turn: Turn) -> StandIn:
    """Have a member drawn to judge while the Judge is away."""
    round = turn.game.rounds.latest_round()
    if round is None or round.is_over or not (round.judge.on_holiday or round.judge_resigned):
        raise turn.refusal(
            ALLOW_HOLIDAYS, "A stand-in is only for a Judge who is on holiday during a round.", "judge_not_away"
        )
    if not wants_stand_in(round):
        raise turn.refusal(ALLOW_HOLIDAYS, f"{round.stand_in} is standing in already.", "stand_in_serving")
    turn.did("selected a stand-in for the Judge")
    away = {None, round.judge, round.stand_in}
    # The actor is available, so there is always someone to draw.
    stand_in = _seat_stand_in(turn, round)
    for rule in round.rules():
        if (
            rule.awaits_judgment
            and rule.judge in away
            and (round.judge_resigned or rule.post > (round.judge.holiday_post or 0))
        ):
            assign_judge(turn, rule)
    return StandIn(str(stand_in))


@on(HolidayEnded)
def take_the_bench_back(turn: Turn, ended: HolidayEnded) -> None:
    round = turn.game.rounds.latest_round()
    if round and round.judge == ended.member and round.stand_in_serves and not round.judge_resigned:
        round.stand_in_serves = False
        round.save(update_fields=["stand_in_serves"])
        if not round.is_over:
            turn.note(f"{round.judge} judges again, from the next fantasy rule.")


@on(PresenceChanged)
def follow_who_is_away(turn: Turn, _: PresenceChanged) -> None:
    facts = current_round.of(turn.game)
    if not facts:
        return
    current_round.outdate(turn)
    round = turn.game.rounds.latest_round() if facts["stand_in"] and turn.runs(ROUNDS) else None
    if round is None or round.serving_stand_in is None:
        return
    # One who is only inactive keeps their place until a rule needs a judge, since they may be back by then.
    if round.serving_stand_in.on_holiday or round.judge_resigned:
        _relieve_absent_stand_in(turn, round)


def replace_leaver(turn: Turn, round: Round, leaver: Member) -> None:
    round.judge_resigned |= leaver == round.judge
    round.stand_in_serves &= leaver != round.stand_in
    round.save(update_fields=["judge_resigned", "stand_in_serves"])
    if round.is_over:
        return
    if leaver in (round.judge, round.stand_in):
        fill_empty_bench(turn, round)
    for rule in round.rules():
        if rule.awaits_judgment and rule.judge == leaver:
            assign_judge(turn, rule)


def fill_empty_bench(turn: Turn, round: Round) -> None:
    if round.judge_resigned and not round.stand_in_serves and not _seat_stand_in(turn, round):
        turn.note("There is nobody to stand in for the Judge, so fantasy rules will be valid by default.")
