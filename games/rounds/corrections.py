"""A keeper's corrections to a round: a verdict, who judges, and who is eligible."""

from datetime import datetime
from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import stamp
from games.members.events import Appointed
from games.rounds.eligibility.standings import opening_ends_at
from games.rounds.judging.judges import assign_judge, give_to
from games.rounds.judging.verdicts import give_verdict
from games.rounds.life_cycle import round_begun_since
from games.rounds.models import Eligibility, FantasyRule, Round, Verdict
from games.rounds.round_end import name_next_judge, reckon
from games.rounds.settings import ROUNDS
from games.rounds.summaries import current_round


def _has_begun(seat: Seat) -> bool:
    return bool(current_round.of(seat.game))


def _latest(turn: Turn, member: Member) -> Round:
    round = turn.game.rounds.latest_round()
    if round is None:
        raise turn.refusal(None, "The first round has not begun.", "not_started")
    if not member.is_member:
        raise Malformed.at("member", message=f"{member} is not a member.")
    return round


@action("Correct a verdict", by=Role.KEEPER, needs=ROUNDS, offered=_has_begun)
def correct_verdict(turn: Turn, fantasy_rule: FantasyRule, verdict: Verdict, reason: Prose) -> None:
    """Give a fantasy rule another verdict, as an overrule would. Eligibility, awards and the result follow."""
    if fantasy_rule.too_late:
        raise turn.refusal(
            None, f"{fantasy_rule} is Irrelevant by its time alone, whatever its verdict.", "after_the_end"
        )
    if verdict is fantasy_rule.verdict:
        raise turn.refusal(None, f"{fantasy_rule} is {verdict} already.", "no_change")
    turn.did(f"corrected the verdict on {fantasy_rule}")
    turn.corrected("the verdict", fantasy_rule.verdict or "not yet given", verdict)
    give_verdict(turn, fantasy_rule, verdict, f"Corrected by a keeper, in post {turn.post.number}.", overruled=True)
    reckon(turn, fantasy_rule.round)


@action("Change who judges", by=Role.KEEPER, needs=ROUNDS, offered=_has_begun, stale=round_begun_since)
def correct_judge(
    turn: Turn,
    member: Member,
    reason: Prose,
    fantasy_rule: Annotated[FantasyRule | None, Ask(label="Only for this fantasy rule")] = None,
) -> None:
    """Make a member the Judge of the running round, or of the next, or the judge of one fantasy rule."""
    round = _latest(turn, member)
    turn.did("changed who judges")
    if fantasy_rule:
        if member == fantasy_rule.author:
            raise Malformed.at("member", message="Nobody judges their own fantasy rule.")
        turn.corrected(f"the judge of {fantasy_rule}", fantasy_rule.judge or "nobody", member)
        give_to(turn, fantasy_rule, member)
    elif round.is_over:
        turn.corrected("the next Judge", round.next_judge or "still to be drawn", member)
        name_next_judge(turn, round, member)
        round.save(update_fields=["next_judge"])
        current_round.outdate(turn)
    else:
        _hand_over_the_bench(turn, round, member)


def _hand_over_the_bench(turn: Turn, round: Round, member: Member) -> None:
    """The two change places, each as if they had been there from the round's start."""
    old, bench = round.judge, {None, round.judge, round.serving_stand_in}
    turn.corrected(f"the Judge of {round}", old, member)
    round.judge, round.judge_resigned, round.stand_in_serves = member, False, False
    round.save(update_fields=["judge", "judge_resigned", "stand_in_serves"])
    turn.emit(Appointed(member, f"the Judge of {round}", ("round", round.number)))
    round.eligibility.filter(member=member).delete()
    if old != member and old.is_member:
        since = {"since": round.started_at, "since_post": round.started_post, "until": opening_ends_at(round)}
        Eligibility.objects.create(round=round, member=old, **since)
    for rule in round.rules():
        if rule.awaits_judgment and rule.judge in bench:
            assign_judge(turn, rule)
    reckon(turn, round)


@action("Correct a member's eligibility", by=Role.KEEPER, needs=ROUNDS, offered=_has_begun, stale=round_begun_since)
def correct_eligibility(turn: Turn, member: Member, until: datetime, reason: Prose) -> None:
    """Set when a member's eligibility in the latest round ends. Only their later fantasy rules then change it."""
    round = _latest(turn, member)
    if member == round.judge:
        raise Malformed.at("member", message=f"{member} is the Judge, who is never eligible.")
    if until < round.started_at:
        raise Malformed.at("until", message=f"The round only began at {stamp(round.started_at)}.")
    row = round.eligibility.filter(member=member).first()
    turn.did(f"corrected {member}'s eligibility")
    turn.corrected("eligible until", stamp(row.until) if row else "not eligible", stamp(until))
    row = row or Eligibility(round=round, member=member, since=min(turn.now, until))
    pauses = turn.game.pauses
    row.granted = pauses.to_play(until) - pauses.to_play(round.started_at)
    row.until, row.since_post, row.resigned_at, row.resigned_post = until, turn.post.number, None, None
    row.save()
    reckon(turn, round)
