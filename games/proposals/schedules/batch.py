"""The `batch` and `weekly` schedules, in which proposals are voted on together, on one ballot."""

import time

from django.db.models import Count, QuerySet

from games.engine import limits
from games.engine.actions import suspension
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time import overdue
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, every_row, tie_to_deadline
from games.ledger.declarations.trackers import TURN_PART
from games.ledger.life_cycle.victory import look_for_a_winner
from games.members.events import MemberLeft
from games.proposals.events import Decided, VoteMoved
from games.proposals.models import Ballot, Proposal, ScheduleState, Status
from games.proposals.schedules.ballot_close import BallotClose
from games.proposals.settings import (
    CLOSES_EARLY_WHEN,
    DEBATE_PERIOD,
    NEWCOMERS_VOTE,
    PERIOD,
    PROPOSALS,
    Schedule,
)
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.life_cycle import closing_time
from games.proposals.voting.opening import open_votes
from games.proposals.voting.scores import set_turn_parts
from games.proposals.voting.vote_counter import VoteCounter
from games.scripts.agenda import tell_scripts

BALLOT = DueKind("ballot", needs=PROPOSALS)
# After the votes that keep their own clocks.
LAST = limits.LARGEST_NUMBER + 1
# The end of a debate, of a ballot or of a member's turn. A game has only one of these at a time.
PERIOD_END = TimeColumn("ends_at", running=lambda game: ScheduleState.objects.filter(game=game), of_subject=every_row)
BALLOT_CLOSE = TimeColumn(
    "closes_at",
    running=lambda game: game.proposals.filter(status=Status.OPEN).exclude(on_ballot=None),
    of_subject=every_row,
)


def on_the_ballot(state: ScheduleState) -> QuerySet[Proposal]:
    return state.game.proposals.filter(status=Status.OPEN, on_ballot=state.turn).order_by("number")


def for_the_next_ballot(game: Game) -> QuerySet[Proposal]:
    return game.proposals.filter(kind=AMENDMENT, status=Status.WAITING, active=True, counted_as="").order_by("number")


def begin(turn: Turn, state: ScheduleState) -> None:
    state.turn += 1
    if state.schedule == Schedule.WEEKLY.value:
        _open_ballot(turn, state)
        return
    state.voting = False
    state.ends_at = turn.in_(turn.settings[DEBATE_PERIOD])
    state.save()
    debate_ends.set(turn, "", state.ends_at, f"The debate of {state} ends")
    turn.announce(
        f"{capitalised(str(state))} begins. Proposals that are active at {stamp(state.ends_at)} go on its ballot."
    )
    schedule_summary.outdate(turn)


def stop_clocks(turn: Turn) -> None:
    debate_ends.cancel(turn, "")
    ballot_closes.cancel(turn, "")
    BALLOT.clear(turn, "")


@deadline(Priority.VOTES + 1, needs=PROPOSALS, recurs=True)
def debate_ends(turn: Turn, _: str) -> None:
    _open_ballot(turn, ScheduleState.of(turn.game))


tie_to_deadline(debate_ends, PERIOD_END)


def _open_ballot(turn: Turn, state: ScheduleState) -> None:
    period = turn.settings[PERIOD]
    if state.schedule == Schedule.WEEKLY.value:
        # Two proposals, each sound alone, could make a week that comes round every second.
        period = max(period, limits.SHORTEST_INTERVAL)
    state.voting = True
    state.ends_at = turn.in_(period)
    state.save()
    waiting = list(for_the_next_ballot(turn.game).select_related("author").defer("text", "html"))
    name = capitalised(str(state))
    closes = stamp(state.ends_at)
    if waiting:
        post = turn.announce(f"The ballot of {state} is open until {closes}, with {listed(waiting)}.")
        post.badge = "ballot"
    elif state.schedule == Schedule.WEEKLY.value:
        turn.announce(f"{name} begins, and ends at {closes}. What is proposed in it is voted on in the next.")
    else:
        turn.announce(f"{name} has nothing on its ballot, and ends at {closes}.")
    open_votes(turn, waiting, (state.turn, state.ends_at))
    ask_for_ballots(turn, state)


def ask_for_ballots(turn: Turn, state: ScheduleState) -> None:
    """From all who have yet to vote on some of it."""
    proposals = on_the_ballot(state)
    BALLOT.clear(turn, "")
    if latest := proposals.order_by("opened_post").last():
        joined_before = latest.opened_post if latest.terms.get(NEWCOMERS_VOTE) is False else None
        BALLOT.set(
            turn, "", f"Vote on the ballot of {state}", ("ballot",), state.ends_at, of=None, joined_before=joined_before
        )
        voters = Ballot.objects.filter(proposal__in=proposals).values("member__name").annotate(cast=Count("pk"))
        done = voters.filter(cast=proposals.count()).order_by("member__name").values_list("member__name", flat=True)
        BALLOT.rows(turn).update(excused=list(done))
    _time_the_close(turn, state)
    schedule_summary.outdate(turn)


def _time_the_close(turn: Turn, state: ScheduleState) -> None:
    """It closes early only when every vote on it would."""
    at = state.ends_at or turn.now
    first = on_the_ballot(state).only("game", "stored_terms").first()
    if first and CLOSES_EARLY_WHEN in first.terms:
        counter = VoteCounter(turn.game, turn.now)
        proposals = on_the_ballot(state).prefetch_related("ballots", "changes")
        at = max(closing_time(turn, each, counter) for each in proposals)
        # Secret ballots move it only to the present, so this gives nothing away.
        BALLOT.rows(turn).update(until=max(at, turn.game.paused_at or turn.now))
    ballot_closes.set(turn, "", at, f"{capitalised(str(state))} ends", sequence=LAST)


def _has_more_to_vote_on(state: ScheduleState, member: Member) -> bool:
    """A newcomer may be barred from all but those that were added to the ballot after they joined."""
    unvoted = on_the_ballot(state).exclude(ballots__member=member)
    if unvoted.filter(opened_post__gte=member.joined_post or 0).exists():
        return True
    return any(each.terms.get(NEWCOMERS_VOTE) is not False for each in unvoted.only("game", "stored_terms"))


@on(VoteMoved)
def note_a_full_ballot(turn: Turn, moved: VoteMoved) -> None:
    state = ScheduleState.of(turn.game)
    if turn.member and not _has_more_to_vote_on(state, turn.member):
        BALLOT.excuse(turn, "", turn.member)
    if CLOSES_EARLY_WHEN in moved.proposal.terms:
        _time_the_close(turn, state)


@on(Decided)
def take_it_off_the_ballot(turn: Turn, decided: Decided) -> None:
    """A veto or a keeper has decided it before the rest."""
    state = ScheduleState.of(turn.game)
    if state.voting and decided.proposal.on_ballot == state.turn:
        ask_for_ballots(turn, state)


@on(MemberLeft)
def ask_a_leaver_again(turn: Turn, left: MemberLeft) -> None:
    BALLOT.excuse(turn, "", left.member, excused=False)


@deadline(Priority.VOTES, needs=PROPOSALS, recurs=True)
def ballot_closes(turn: Turn, _: str) -> None:
    state = ScheduleState.of(turn.game)
    post = turn.announce(f"{capitalised(str(state))} is over.")
    BALLOT.clear(turn, "")
    close = BallotClose(turn, state.schedule, state.turn)
    if on_the_ballot(state).exists():
        post.badge = "results"
        close.begin(str(state))
        _go_on(close)
    else:
        _end_the_turn(close)


tie_to_deadline(ballot_closes, PERIOD_END, BALLOT_CLOSE, due=BALLOT)


@deadline(Priority.SEQUEL, in_pause=True)
def ballot_goes_on_closing(turn: Turn, place: str) -> None:
    suspension.resume(turn)
    close = BallotClose.from_place(turn, place)
    if not turn.posts:
        turn.announce(f"The clerk goes on with the ballot of {close.record}.").badge = "results"
    _go_on(close)


def _go_on(close: BallotClose) -> None:
    """The clock decides only where the transactions end. The pieces, and so the result, are the same on any machine."""
    stops = time.monotonic() + overdue.WORK_SECONDS
    while close.do_a_piece():
        if time.monotonic() >= stops:
            label = f"The ballot of {close.record} is counted and carried out"
            close.turn.share_done = close.share_done
            suspension.leave_the_rest_to(ballot_goes_on_closing, close.turn, close.place, label)
            return
    _end_the_turn(close)


def _end_the_turn(close: BallotClose) -> None:
    turn = close.turn
    if parts := set_turn_parts(turn):
        rule = turn.settings.rule(TURN_PART)
        is_set = f"rule {rule} sets" if rule else "was set each turn"
        headings = ["Member", f"The part of their score that {is_set}"]
        turn.posts[0].text += "\n\n" + markup.table(headings, [(part.member, part.working) for part in parts])
    tell_scripts(turn, "turn ended")
    look_for_a_winner(turn)
    # What was enacted may have changed the schedule, which has then begun by itself.
    after = ScheduleState.of(turn.game)
    if (after.schedule, after.turn) == (close.schedule, close.number):
        begin(turn, after)
