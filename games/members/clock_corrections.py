"""What a keeper can do to the game's time: pause it, end it, and move, retry or waive a deadline."""

from datetime import datetime
from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Deadline, Game
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.text.words import stamp
from games.engine.time import durations, running_times
from games.engine.time.deadlines import KINDS, Priority
from games.members.admission.abandoned_seats import release_abandoned_seats
from games.members.events import Archiving


def _deadline(game: Game, key: str) -> Deadline | None:
    kind, _, subject = key.partition(":")
    return game.deadlines.filter(kind=kind, subject=subject).first()


def _failed(seat: Seat) -> list[Deadline]:
    return list(seat.game.deadlines.exclude(failed_post=None))


refer_to(
    Deadline,
    Reference(
        "deadline",
        find=_deadline,
        example="vote-closes:1",
        key=lambda deadline: f"{deadline.kind}:{deadline.subject}",
        options=lambda seat: seat.game.deadlines.all(),
        describe=lambda deadline: f"{deadline.label} ({stamp(deadline.at)})",
    ),
)
Failed = Annotated[Deadline, Ask(options=_failed)]


def stop_the_clocks(turn: Turn) -> None:
    turn.game.paused_at = turn.game.paused_at or turn.now
    turn.deadlines_moved = True


def start_the_clocks(turn: Turn) -> None:
    length = turn.now - (turn.game.paused_at or turn.now)
    turn.note(f"Every deadline and waiting period moves on by {durations.roughly(length)}.")
    running_times.end_pause(turn)


@action("Pause the game", by=Role.KEEPER, offered=lambda seat: not seat.game.paused_at)
def pause(turn: Turn, reason: Prose = "") -> None:
    """Stop play and every clock. Talk goes on."""
    if turn.game.paused_at:
        raise turn.refusal(None, "The game is paused already.", "paused")
    turn.did("paused the game")
    if turn.game.is_overdue(turn.now):
        turn.game.paused_at = turn.game.clock
        turn.note(f"The clerk was still catching up, so the pause counts from {stamp(turn.game.clock)}.")
    stop_the_clocks(turn)


pause.when_behind = True


@action("Resume the game", by=Role.KEEPER, offered=lambda seat: bool(seat.game.paused_at), in_archive=True)
def resume(turn: Turn, reason: Prose = "") -> None:
    """Go on with a paused or archived game. Every deadline moves on by the length of the pause."""
    if not turn.game.paused_at:
        raise turn.refusal(None, "The game is not paused.", "not_paused")
    was_archived = turn.game.archived
    turn.game.archived = False
    turn.did("took the game out of the archive" if was_archived else "resumed the game")
    start_the_clocks(turn)
    if was_archived:
        release_abandoned_seats(turn)


@action("Archive the game", by=Role.KEEPER)
def archive(turn: Turn, reason: Prose = "") -> None:
    """End play and talk. The game can still be read, and a keeper can resume it."""
    turn.emit(Archiving())
    turn.did("archived the game")
    turn.game.archived = True
    stop_the_clocks(turn)


def _check_keepers(turn: Turn, deadline: Deadline) -> None:
    if KINDS[deadline.kind].in_pause and deadline.priority != Priority.SEQUEL:
        raise turn.refusal(None, "No keeper can correct the members' vote on a keeper.", "beyond_keepers")


@action("Move a deadline", by=Role.KEEPER, offered=lambda seat: seat.game.deadlines.exists())
def move_deadline(turn: Turn, deadline: Deadline, to: datetime, reason: Prose) -> None:
    """Make something that the clerk is waiting for come sooner or later."""
    if to < turn.now:
        raise Malformed.at("to", message=f"A deadline cannot be put in the past, and it is now {stamp(turn.now)}.")
    _check_keepers(turn, deadline)
    turn.did("moved a deadline")
    turn.corrected(deadline.label, stamp(deadline.at), stamp(to))
    running_times.move(turn, deadline, to)


def _check_failed(turn: Turn, deadline: Deadline) -> None:
    if deadline.failed_post is None:
        raise turn.refusal(None, "That deadline has not failed.", "not_failed")


@action("Try a failed deadline again", by=Role.KEEPER, offered=lambda seat: bool(_failed(seat)))
def retry_deadline(turn: Turn, deadline: Failed) -> None:
    """Have the clerk settle it now."""
    _check_failed(turn, deadline)
    turn.did(f'had the clerk try again at "{deadline}"')
    KINDS[deadline.kind].set(turn, deadline.subject, turn.now, deadline.label, deadline.sequence)


@action("Waive a failed deadline", by=Role.KEEPER, offered=lambda seat: bool(_failed(seat)))
def waive_deadline(turn: Turn, deadline: Failed, reason: Prose) -> None:
    """Drop it. Whatever it should have done is then for a keeper to correct."""
    _check_failed(turn, deadline)
    _check_keepers(turn, deadline)
    turn.did("waived a failed deadline")
    turn.corrected(deadline.label, "failed", "waived")
    KINDS[deadline.kind].cancel(turn, deadline.subject)
    if deadline.priority == Priority.SEQUEL:
        turn.game.suspended_turn = None
