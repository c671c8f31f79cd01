"""A practice game's own clock and dice."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.game_lock import locked
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.schema.annotations import Ask
from games.engine.text.words import listed, stamp
from games.engine.time import overdue


@dataclass(frozen=True)
class Advanced:
    now: datetime


def _settle_up_to(game: Game, given: dict[str, Any]) -> dict[str, Any]:
    to = given["to"]
    left = limits.DEADLINES_PER_ADVANCE
    if to < game.clock:
        raise Malformed.at("to", message=f"The clock only goes forwards, and it is now {stamp(game.clock)}.")
    while True:
        with locked(game.pk) as game:
            left -= overdue.settle_overdue(game, to, most=left)
        if not game.is_overdue(to):
            return {"to": to}
        if not left:
            return {"to": game.clock}
        overdue.let_other_writers_in()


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
