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
from games.ledger.victory import look_for_a_winner
from games.members.events import MemberJoined, MemberLeft
from games.proposals.events import Decided
from games.proposals.kinds import AMENDMENT
from games.proposals.models import Proposal, ScheduleState, Status
from games.proposals.schedules.batch import PERIOD_END
from games.proposals.settings import PERIOD, PROPOSALS, SCHEDULE, TURN_PERIOD, Schedule, schedule_of
from games.proposals.summaries import the_floor
from games.proposals.voting.scores import set_turn_parts

PROPOSING = DueKind("proposing", needs=PROPOSALS)


def _why_not_their_move(seat: Seat) -> str | None:
    if schedule_of(seat.settings) is not Schedule.TURNS:
        return None
    facts = the_floor.of(seat.game)
    if not facts.get("mover"):
        return "Play has not started, so it is nobody's turn yet."
    if facts["mover"] != seat.name:
        return f"It is {facts['mover']}'s turn, and only they can propose."
    return "You have made this turn's proposal." if facts["voting"] else None


def why_not_now(seat: Seat, activating: Proposal | None = None) -> str | None:
    """What bars a new proposal, or putting an inactive one forward. A turn has one proposal, active or not."""
    if reason := _why_not_their_move(seat):
        return reason
    held_back = the_floor.of(seat.game).get("held_back") if schedule_of(seat.settings) is Schedule.TURNS else None
    if held_back is None or (activating and activating.number == held_back):
        return None
    return f"You have made this turn's proposal. Make proposal {held_back} active when it is ready."


def _next_mover(floor: ScheduleState) -> tuple[Member | None, bool]:
    """And whether they begin a circuit. Members who are away are passed over, unless all are."""
    # Those who were brought in together joined in one post.
    later = Q(joined_post__gt=floor.mover_joined) | Q(joined_post=floor.mover_joined, pk__gt=floor.mover_id or 0)
    for pool in (floor.game.members.available(), floor.game.members.current()):
        if mover := pool.filter(later).first():
            return mover, False
        if mover := pool.first():
            return mover, True
    return None, False


def pass_the_floor(turn: Turn, floor: ScheduleState) -> None:
    floor.mover, comes_round = _next_mover(floor)
    floor.voting, floor.ends_at, floor.held_back = False, None, None
    adjourn(turn)
    if floor.mover:
        floor.turn += 1
        floor.circuit += comes_round
        floor.mover_joined = floor.mover.joined_post or 0
        period = turn.settings.get(TURN_PERIOD) or max(turn.settings[PERIOD], limits.SHORTEST_INTERVAL)
        floor.ends_at = turn.in_(period)
        turn_lapses.set(turn, "", floor.ends_at, f"{floor.mover}'s turn lapses")
        PROPOSING.set(turn, "", "It is your turn to propose", ("propose",), floor.ends_at, of=[floor.mover])
        turn.announce(
            f"It is {floor.mover}'s turn, in circuit {floor.circuit}. They have until {stamp(floor.ends_at)} to propose."
        )
    floor.save()
    the_floor.outdate(turn)


def take_the_floor(turn: Turn, proposal: Proposal) -> None:
    floor = ScheduleState.of(turn.game)
    if floor.mover == proposal.author:
        floor.voting, floor.ends_at, floor.held_back = True, None, None
        floor.save()
        adjourn(turn)
        the_floor.outdate(turn)


def hold_back(turn: Turn, proposal: Proposal) -> None:
    """An inactive proposal is the turn's one proposal too, and the turn's clock runs on."""
    if schedule_of(turn.settings) is not Schedule.TURNS:
        return
    floor = ScheduleState.of(turn.game)
    floor.held_back = proposal.number
    floor.save()
    label, page = f"Make {proposal} active, or your turn lapses", ("proposal", proposal.number)
    PROPOSING.set(turn, "", label, page, floor.ends_at, of=[turn.actor])
    turn.note("It is this turn's one proposal.")
    the_floor.outdate(turn)


def adjourn(turn: Turn) -> None:
    turn_lapses.cancel(turn, "")
    PROPOSING.clear(turn, "")


def _end_turn(turn: Turn) -> None:
    for part in set_turn_parts(turn):
        if part.changed:
            turn.note(f"The part of {part.member}'s score that is set each turn: {part.working}.")
    look_for_a_winner(turn)
    pass_the_floor(turn, ScheduleState.of(turn.game))


@deadline(Priority.VOTES + 1, needs=PROPOSALS)
def turn_lapses(turn: Turn, _: str) -> None:
    floor = ScheduleState.of(turn.game)
    failing = f"did not make proposal {floor.held_back} active" if floor.held_back else "made no proposal"
    turn.announce(f"{floor.mover} {failing} in time.")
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
    in_turns = turn.settings[SCHEDULE] is Schedule.TURNS
    if reason := _why_not_their_move(turn) if in_turns else "Proposals are not made in turns here.":
        raise turn.refusal(SCHEDULE, reason, "not_your_turn")
    turn.did("passed their turn")
    _end_turn(turn)


@on(Decided, order=1)
def end_the_movers_turn(turn: Turn, decided: Decided) -> None:
    floor = ScheduleState.of(turn.game)
    if floor.schedule != Schedule.TURNS.value or decided.proposal.kind != AMENDMENT:
        return
    if decided.proposal.number == floor.held_back:
        _end_turn(turn)
    elif floor.voting:
        theirs = turn.game.proposals.filter(kind=AMENDMENT, author=floor.mover)
        if not (theirs.filter(status=Status.OPEN) | theirs.exclude(counted_as="")).exists():
            _end_turn(turn)


@on(MemberJoined, needs=PROPOSALS)
@on(MemberLeft, needs=PROPOSALS, order=1)
def keep_the_floor_held(turn: Turn, event: MemberJoined | MemberLeft) -> None:
    if turn.settings[SCHEDULE] is Schedule.TURNS:
        floor = ScheduleState.of(turn.game)
        if floor.schedule and not floor.voting and not (floor.mover and floor.mover.is_member):
            pass_the_floor(turn, floor)
