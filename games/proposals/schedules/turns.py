"""The `turns` schedule: members propose one at a time, in the order of joining."""

from django.db.models import Q

from games.engine import limits
from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.text.words import stamp
from games.engine.time.deadlines import Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import tie_to_deadline
from games.ledger.life_cycle.victory import look_for_a_winner
from games.members.events import MemberJoined, MemberLeft
from games.proposals.events import Decided
from games.proposals.models import Proposal, ScheduleState, Status
from games.proposals.schedules.batch import PERIOD_END
from games.proposals.settings import PERIOD, PROPOSALS, SCHEDULE, TURN_PERIOD, Schedule, schedule_of
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT
from games.proposals.voting.scores import set_turn_parts
from games.scripts.agenda import tell_scripts
from games.scripts.world.player_words import member_ref

PROPOSING = DueKind("proposing", needs=PROPOSALS)


def _why_not_their_move(seat: Seat) -> str | None:
    if schedule_of(seat.settings) is not Schedule.TURNS:
        return None
    facts = schedule_summary.of(seat.game)
    if not facts.get("mover"):
        return "Play has not started, so it is nobody's turn yet."
    if facts["mover"] != seat.name:
        return f"It is {facts['mover']}'s turn, and only they can propose."
    return "You have made this turn's proposal." if facts["voting"] else None


def why_not_now(seat: Seat, activating: Proposal | None = None) -> str | None:
    """What bars a new proposal, or putting an inactive one forward. A turn has one proposal, active or not."""
    if reason := _why_not_their_move(seat):
        return reason
    if schedule_of(seat.settings) is not Schedule.TURNS:
        return None
    held_back = schedule_summary.of(seat.game).get("held_back")
    if held_back is None or (activating and activating.number == held_back):
        return None
    return f"You have made this turn's proposal. Make proposal {held_back} active when it is ready."


def _next_mover(state: ScheduleState) -> tuple[Member | None, bool]:
    """And whether they begin a circuit. Members who are away are passed over, unless all are."""
    # Those who were brought in together joined in one post.
    later = Q(joined_post__gt=state.mover_joined) | Q(joined_post=state.mover_joined, pk__gt=state.mover_id or 0)
    for pool in (state.game.members.available(), state.game.members.current()):
        if mover := pool.filter(later).first():
            return mover, False
        if mover := pool.first():
            return mover, True
    return None, False


def begin_next_turn(turn: Turn, state: ScheduleState, mover: Member | None = None) -> None:
    """If a `mover` is given, the order goes on from them."""
    state.mover, comes_round = (mover, False) if mover else _next_mover(state)
    state.voting = False
    state.ends_at = None
    state.held_back = None
    stop_clocks(turn)
    if comes_round:
        tell_scripts(turn, "circuit ended")
    if state.mover:
        tell_scripts(turn, "member's turn began", member_ref(state.mover))
        state.turn += 1
        state.circuit += comes_round
        state.mover_joined = state.mover.joined_post or 0
        period = turn.settings.get(TURN_PERIOD) or max(turn.settings[PERIOD], limits.SHORTEST_INTERVAL)
        state.ends_at = turn.in_(period)
        turn_lapses.set(turn, "", state.ends_at, f"{state.mover}'s turn lapses")
        PROPOSING.set(turn, "", "It is your turn to propose", ("propose",), state.ends_at, of=[state.mover])
        turn.announce(
            f"It is {state.mover}'s turn, in circuit {state.circuit}. They have until {stamp(state.ends_at)} to propose."
        )
    state.save()
    schedule_summary.outdate(turn)


def start_the_turns_vote(turn: Turn, proposal: Proposal) -> None:
    state = ScheduleState.of(turn.game)
    if state.mover == proposal.author:
        state.voting = True
        state.ends_at = None
        state.held_back = None
        state.save()
        stop_clocks(turn)
        schedule_summary.outdate(turn)


def hold_back(turn: Turn, proposal: Proposal) -> None:
    """An inactive proposal is the turn's one proposal too, and the turn's clock runs on."""
    if schedule_of(turn.settings) is not Schedule.TURNS:
        return
    state = ScheduleState.of(turn.game)
    state.held_back = proposal.number
    state.save()
    label = f"Make {proposal} active, or your turn lapses"
    page = ("proposal", proposal.number)
    PROPOSING.set(turn, "", label, page, state.ends_at, of=[turn.actor])
    turn.note("It is this turn's one proposal.")
    schedule_summary.outdate(turn)


def stop_clocks(turn: Turn) -> None:
    turn_lapses.cancel(turn, "")
    PROPOSING.clear(turn, "")


def _end_turn(turn: Turn) -> None:
    for part in set_turn_parts(turn):
        if part.changed:
            turn.note(f"The part of {part.member}'s score that is set each turn: {part.working}.")
    tell_scripts(turn, "turn ended")
    if mover := ScheduleState.of(turn.game).mover:
        tell_scripts(turn, "member's turn ended", member_ref(mover))
    look_for_a_winner(turn)
    begin_next_turn(turn, ScheduleState.of(turn.game))


@deadline(Priority.VOTES + 1, needs=PROPOSALS, recurs=True)
def turn_lapses(turn: Turn, _: str) -> None:
    state = ScheduleState.of(turn.game)
    failing = f"did not make proposal {state.held_back} active" if state.held_back else "made no proposal"
    turn.announce(f"{state.mover} {failing} in time.")
    _end_turn(turn)


tie_to_deadline(turn_lapses, PERIOD_END, due=PROPOSING)


def _meant_for_an_earlier_turn(turn: Turn, seen: int) -> str | None:
    later = turn.game.posts.filter(number__gt=seen)
    ended = later.filter(action__in=(pass_turn.name, turn_lapses.name)).exists()
    if ended or turn.game.proposals.filter(kind=AMENDMENT, author=turn.actor, opened_post__gt=seen).exists():
        return "That was for an earlier turn, and your turn has come round again."
    return None


@action(
    "Pass your turn",
    needs=PROPOSALS,
    offered=lambda seat: seat.settings[SCHEDULE] is Schedule.TURNS and not _why_not_their_move(seat),
    stale=_meant_for_an_earlier_turn,
)
def pass_turn(turn: Turn) -> None:
    """Let your turn go by without a proposal."""
    if turn.settings[SCHEDULE] is not Schedule.TURNS:
        raise turn.refusal(SCHEDULE, "Proposals are not made in turns here.", "not_your_turn")
    if reason := _why_not_their_move(turn):
        raise turn.refusal(SCHEDULE, reason, "not_your_turn")
    turn.did("passed their turn")
    _end_turn(turn)


@on(Decided, order=1)
def end_the_movers_turn(turn: Turn, decided: Decided) -> None:
    state = ScheduleState.of(turn.game)
    if state.schedule != Schedule.TURNS.value or decided.proposal.kind != AMENDMENT:
        return
    if decided.proposal.number == state.held_back:
        _end_turn(turn)
    elif state.voting:
        theirs = turn.game.proposals.filter(kind=AMENDMENT, author=state.mover)
        if not (theirs.filter(status=Status.OPEN) | theirs.exclude(counted_as="")).exists():
            _end_turn(turn)


@on(MemberJoined, needs=PROPOSALS)
@on(MemberLeft, needs=PROPOSALS, order=1)
def pass_over_an_absent_mover(turn: Turn, event: MemberJoined | MemberLeft) -> None:
    if turn.settings[SCHEDULE] is Schedule.TURNS:
        state = ScheduleState.of(turn.game)
        if state.schedule and not state.voting and not (state.mover and state.mover.is_member):
            begin_next_turn(turn, state)
