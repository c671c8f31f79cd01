"""After anything that bears on a round, works out its eligibility and its end afresh from its verdicts."""

from games.engine.actions.turn import Turn
from games.engine.events import DeadlineMoved
from games.engine.models import Member
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.running_times import tie_to_deadline
from games.members.events import Appointed, WinUndone, Won
from games.rounds.eligibility.calculation import End, end_of_round
from games.rounds.eligibility.standings import Standings, opening_ends_at
from games.rounds.events import RoundEnded, RoundReckoned
from games.rounds.judging.judges import draw_member, fill_empty_bench
from games.rounds.judging.verdicts import close_judging, open_judging, show_verdict
from games.rounds.models import FantasyRule, Round
from games.rounds.settings import ROUNDS
from games.rounds.summaries import current_round


def reckon(turn: Turn, round: Round, *, quietly: bool = False) -> None:
    # Read again, since the caller's copy may be older than what its own listeners have done.
    round = turn.game.rounds.select_related("judge", "stand_in", "winner", "next_judge").get(pk=round.pk)
    rules, was_over = round.rules(), round.is_over
    standings = Standings(round, rules)
    if round.is_over and turn.game.rounds.filter(number__gt=round.number).exists():
        standings.write(turn, [rule for rule in rules if not rule.too_late], quietly=quietly)
        if not quietly:
            turn.note(f"The next round has begun, so the result of {round} and its next Judge stand.")
    else:
        _reckon_latest(turn, round, rules, standings, quietly=quietly)
    turn.emit(RoundReckoned(round, rules))
    if round.is_over and not was_over:
        turn.emit(RoundEnded(round))


def _reckon_latest(turn: Turn, round: Round, rules: list[FantasyRule], standings: Standings, *, quietly: bool) -> None:
    end = end_of_round(standings.opening_ends, standings.moments(rules))
    ends_at = standings.pauses.from_play(end.moment.at)
    late = {rule.pk for rule in rules if standings.posting(rule) >= end.moment}
    waits = any(not rule.verdict_given for rule in rules if rule.pk not in late)
    reached = end.moment.at <= standings.pauses.to_play(turn.game.paused_at or turn.now)
    # Other verdicts and votes may fall at this instant, and the end's own deadline comes after them.
    may_declare = round.is_over or not turn.settling or turn.cause == round_ends.name
    over = reached and not waits and may_declare

    standings.write(turn, [rule for rule in rules if not (over and rule.pk in late)], quietly=quietly)
    if over:
        _declare(turn, round, end, standings)
    elif round.is_over:
        _reopen(turn, round)
    for rule in rules:
        _set_lateness(turn, rule, too_late=over and rule.pk in late)
    if over or (reached and waits):
        round_ends.cancel(turn, round.number)
    else:
        round_ends.set(turn, round.number, ends_at, f"{capitalised(str(round))} ends, if nothing changes")
    standings.remind(turn)
    current_round.outdate(turn)


@deadline(Priority.ROUND_END, needs=ROUNDS)
def round_ends(turn: Turn, number: str) -> None:
    round = turn.game.rounds.get(number=int(number))
    reckon(turn, round)
    if not turn.posts and (waiting := [rule for rule in round.rules() if rule.awaits_judgment]):
        turn.announce(
            f"{capitalised(str(round))} may be over. Its result waits for the verdict on {listed(waiting)}, and play goes on."
        )


def _move_the_opening_period(turn: Turn, moved: DeadlineMoved) -> None:
    """A round's end is worked out from eligibility, so it can be moved only while the opening period decides it."""
    round = turn.game.rounds.get(number=int(moved.subject))
    if moved.was != opening_ends_at(round):
        detail = "This round's end follows from its members' eligibility, so correct that instead."
        raise turn.refusal(None, detail, "not_movable")
    round.opening_period += moved.at - moved.was
    round.save(update_fields=["opening_period"])
    turn.note("The opening period ends then too.")
    reckon(turn, round, quietly=True)


def _reckon_with_the_pause(turn: Turn) -> None:
    if not turn.runs(ROUNDS):
        return
    if round := turn.game.rounds.latest_round():
        reckon(turn, round, quietly=True)


tie_to_deadline(round_ends, after_move=_move_the_opening_period, after_pause=_reckon_with_the_pause)


def _declare(turn: Turn, round: Round, end: End, standings: Standings) -> None:
    members = standings.members_in(end)
    ended_at, winner = standings.pauses.from_play(end.moment.at), members.get(end.winner or "")
    tied = [] if winner else list(members)
    same_result = round.is_over and (round.winner, round.tied) == (winner, tied)
    if same_result and round.ended_at == ended_at:
        return
    tie = f"It is a tie between {listed(tied)}" if len(tied) > 1 else "Nobody outlasted the others, so nobody wins"
    result = f"{winner} wins" if winner else tie
    revised = "The result has changed: " if round.is_over else ""
    ended = capitalised(f"{revised}{round} ended at {stamp(ended_at)}")
    post = turn.announce(f"{ended}. {result}, and the round's fantasy rules are repealed.")
    post.badge = "round over"
    if not same_result:
        _undo_win(turn, round)
    round.ended_at, round.winner, round.tied = ended_at, winner, tied
    round.declared_post = round.declared_post or post.number
    if not same_result:
        if winner:
            turn.emit(Won([winner], str(round), ("round", round.number)))
        if winner and winner.is_member:
            name_next_judge(turn, round, winner)
            turn.note(f"{winner} judges the next round.")
        elif winner or tied:
            draw_next_judge(turn, round, [members[name] for name in tied])
        else:
            _judge_stays(turn, round)
    round.save(update_fields=["ended_at", "winner", "tied", "declared_post", "next_judge"])


def _undo_win(turn: Turn, round: Round) -> None:
    if round.winner:
        turn.emit(WinUndone(round.winner, str(round), ("round", round.number)))


def name_next_judge(turn: Turn, round: Round, member: Member | None) -> None:
    """The caller saves the round."""
    round.next_judge = member
    if member:
        turn.emit(Appointed(member, f"the Judge of round {round.number + 1}, once it begins", ("round", round.number)))


def draw_next_judge(turn: Turn, round: Round, tied: list[Member]) -> None:
    pool = [member for member in tied if member.is_available] or list(turn.game.members.available())
    name_next_judge(turn, round, draw_member(turn, "the next Judge", pool))
    if round.next_judge is None:
        _judge_stays(turn, round)


def _judge_stays(turn: Turn, round: Round) -> None:
    name_next_judge(turn, round, round.judge if round.judge.is_member else None)
    turn.note(
        f"{round.judge} stays as Judge."
        if round.next_judge
        else "The next Judge will be drawn when the next round begins."
    )


def _reopen(turn: Turn, round: Round) -> None:
    _undo_win(turn, round)
    round.ended_at = round.declared_post = round.winner = round.next_judge = None
    round.tied = []
    round.save(update_fields=["ended_at", "winner", "tied", "declared_post", "next_judge"])
    turn.announce(
        f"{capitalised(str(round))} is open again, under its old Judge, and its valid fantasy rules are back in force."
    )
    fill_empty_bench(turn, round)


def _set_lateness(turn: Turn, rule: FantasyRule, *, too_late: bool) -> None:
    if rule.too_late == too_late:
        return
    rule.too_late = too_late
    rule.save(update_fields=["too_late"])
    show_verdict(turn, rule)
    if too_late:
        close_judging(turn, rule)
        turn.note(f"{rule} was posted after the end, and is Irrelevant.")
    elif rule.awaits_judgment:
        turn.note(f"{rule} was in time after all, and has a fresh judging period.")
        open_judging(turn, rule)
    else:
        turn.note(f"{rule} was in time after all, and is {rule.verdict} again.")
