"""Which schedule runs, and what becomes of a proposal that is ready for its vote."""

from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.time.deadlines import Priority, deadline
from games.ledger.events import ValuesChanged
from games.ledger.life_cycle.victory import CHECKED, Checked, GameWon, look_after
from games.members.events import GameStarted, MemberJoined, MemberLeft
from games.proposals.models import Proposal, ScheduleState, Status
from games.proposals.schedules import batch, turns
from games.proposals.settings import Schedule, has_a_leader, schedule_of
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.life_cycle import decide, keep_own_clock
from games.proposals.voting.listeners import look_again_at_early_closes
from games.proposals.voting.opening import open_vote, open_votes
from games.proposals.voting.outcomes import show_status


def put_forward(turn: Turn, proposal: Proposal) -> None:
    schedule = schedule_of(turn.settings)
    if not proposal.active or (schedule and schedule.has_ballot):
        show_status(turn, proposal)
        if proposal.active:
            turn.note("It waits for the next ballot.")
        else:
            turn.note("It is inactive, and waits until its author makes it active.")
        return
    open_vote(turn, proposal)
    if schedule is Schedule.TURNS:
        turns.start_the_turns_vote(turn, proposal)


def open_at_once(turn: Turn, proposals: list[Proposal]) -> None:
    """For those that come from elsewhere. They join the ballot, if one is open."""
    state = ScheduleState.of(turn.game)
    if state.voting and state.ends_at and Schedule(state.schedule).has_ballot:
        open_votes(turn, proposals, (state.turn, state.ends_at))
        batch.ask_for_ballots(turn, state)
    else:
        open_votes(turn, proposals)


def _amendments(turn: Turn) -> QuerySet[Proposal]:
    return turn.game.proposals.filter(kind=AMENDMENT, counted_as="").defer("text", "html").order_by("number")


@on(GameStarted)
@on(SettingsChanged, order=1)
def follow_the_schedule(turn: Turn, _: object) -> None:
    state = ScheduleState.of(turn.game)
    schedule = schedule_of(turn.settings) if turn.game.started_at else None
    schedule_summary.outdate(turn)
    if state.schedule == (schedule.value if schedule else ""):
        return
    batch.stop_clocks(turn)
    turns.stop_clocks(turn)
    # A vote that is open keeps its period, by a clock of its own.
    on_the_ballot = _amendments(turn).filter(status=Status.OPEN).exclude(on_ballot=None)
    if taken_off := list(on_the_ballot.values_list("pk", flat=True)):
        on_the_ballot.update(on_ballot=None)
        if schedule:
            keep_own_clock(turn, *_amendments(turn).filter(pk__in=taken_off))
    state.schedule = schedule.value if schedule else ""
    state.voting = False
    state.ends_at = None
    state.mover = None
    state.mover_joined = 0
    state.save()
    if schedule and schedule.has_ballot:
        batch.begin(turn, state)
    elif schedule:
        open_votes(turn, list(batch.for_the_next_ballot(turn.game).select_related("author").defer("text", "html")))
        if schedule is Schedule.TURNS:
            turns.begin_next_turn(turn, state)


@on(MemberLeft, order=3)
def withdraw_a_leavers_inactive_proposals(turn: Turn, left: MemberLeft) -> None:
    _withdraw_some(turn, left.member)


def _inactive_ones(turn: Turn, author: Member) -> QuerySet[Proposal]:
    return _amendments(turn).filter(status=Status.WAITING, active=False, author=author)


def _withdraw_some(turn: Turn, leaver: Member) -> None:
    """Each is tried on the rules as it is withdrawn, so very many would keep the game locked."""
    for proposal in _inactive_ones(turn, leaver)[: limits.WITHDRAWN_AT_ONCE]:
        turn.note(f"Their inactive {proposal} is withdrawn.")
        decide(turn, proposal, Status.WITHDRAWN)
    if _inactive_ones(turn, leaver).exists():
        leavers_proposals_lapse.set(turn, leaver.name, turn.now, f"The inactive proposals of {leaver} are withdrawn")


@deadline(Priority.MEMBERS, in_pause=True)
def leavers_proposals_lapse(turn: Turn, name: str) -> None:
    leaver = turn.game.members.named(name).first()
    if leaver and not leaver.is_member and _inactive_ones(turn, leaver).exists():
        turn.announce(f"{leaver} has left more proposals behind.")
        _withdraw_some(turn, leaver)


@on(MemberJoined, order=2)
@on(MemberLeft, order=3)
def show_the_leader(turn: Turn, _: object) -> None:
    if has_a_leader(turn.settings):
        schedule_summary.outdate(turn)


@on(GameWon)
def let_the_winner_lead(turn: Turn, won: GameWon) -> None:
    state = ScheduleState.of(turn.game)
    state.last_winner = won.winners[0]
    state.save()
    if has_a_leader(turn.settings):
        turn.note(f"{state.last_winner} is the leader.")
        schedule_summary.outdate(turn)
        look_again_at_early_closes(turn, won)


@on(ValuesChanged, order=1)
def look_for_a_winner_where_no_turn_ends(turn: Turn, change: ValuesChanged) -> None:
    """Or an amendment of the schedule would leave a game that nobody can win."""
    has_turns = schedule_of(turn.settings) not in (None, Schedule.ROLLING, Schedule.QUEUE)
    if turn.settings.get(CHECKED) is Checked.EACH_TURN and not has_turns:
        look_after(turn, change)
