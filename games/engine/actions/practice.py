"""A practice game's own clock and dice."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, cast

from games.engine import limits
from games.engine.actions import door
from games.engine.actions.definitions import Role, action
from games.engine.actions.game_lock import locked
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.text.words import listed, stamp
from games.engine.time import overdue


@dataclass(frozen=True)
class Advanced:
    now: datetime


def _settle_a_batch(game: Game, state: dict[str, Any]) -> datetime | None:
    """Gives the time at which the clock is to stop, once every deadline up to then has been settled."""
    to = datetime.fromisoformat(state["to"])
    state["left"] -= overdue.settle_overdue(game, to, most=state["left"])
    if not game.is_overdue(to):
        return to
    return None if state["left"] else game.clock


def _settle_up_to(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    to = given["to"]
    state = {"since": game.clock.isoformat(), "to": to.isoformat(), "left": limits.DEADLINES_PER_ADVANCE}
    if to < game.clock:
        raise Malformed.at("to", message=f"The clock only goes forwards, and it is now {stamp(game.clock)}.")
    if not clock_moves.running(game):
        with locked(game.pk) as game:
            if stop := _settle_a_batch(game, state):
                return {"to": stop}
    raise door.TakesLong(clock_moves, f"Moving the clock of {game} to {stamp(to)}", state)


@job(overdue.CLOCK_MOVES, lease=overdue.LEASE, if_stopped="The clock stays at the last deadline that was settled.")
def clock_moves(job: Job) -> None:
    with locked(cast("int", job.game_id)) as game:
        stop = _settle_a_batch(game, job.state)
        # The move also ends at the last deadline that it may settle, however far that is from its goal.
        settled = 1 - job.state["left"] / limits.DEADLINES_PER_ADVANCE
        overdue.report_progress(job, game, datetime.fromisoformat(job.state["to"]), at_least=settled)
        job.keep()
    if stop is None:
        return
    if game.is_overdue(game.clock):
        # The last one that it may settle falls at the same instant as others, which the door would wait for.
        overdue.settle_a_batch(game.pk)
    else:
        door.act_at_the_end_of(job, advance_clock, {"to": stop})


@action("Move the clock", by=Role.PUPPETEER, prepare=_settle_up_to)
def advance_clock(turn: Turn, to: Annotated[datetime, Ask(example="2040-01-31T13:00:00Z")]) -> Advanced:
    """Move a practice game's clock on, settling every deadline on the way."""
    # Someone may have set a deadline since the others were settled, and the clock must not jump it.
    furthest = min(to, turn.game.next_deadline_at or to)
    turn.now = max(turn.now, furthest)
    turn.post.at = turn.now
    turn.did(f"moved the clock to {stamp(turn.now)}")
    if turn.now < turn.given["to"]:
        turn.note(f"It stopped early, since one move settles {limits.DEADLINES_PER_ADVANCE} deadlines at the most.")
    return Advanced(turn.now)


@action("Load the dice", by=Role.PUPPETEER)
def load_dice(
    turn: Turn, rolls: Annotated[list[Annotated[int, Ask(least=1, most=6)]], Ask(help="One to a line, from 1 to 6.")]
) -> None:
    """Choose the next six-sided rolls of a practice game."""
    turn.game.loaded_dice = list(rolls)
    turn.did(f"loaded the dice to roll {listed(rolls)}" if rolls else "unloaded the dice")
