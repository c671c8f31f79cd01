"""Settling overdue deadlines: in order, each dated at its own time, in batches that let other writers in."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection, transaction

from games.engine.actions.game_lock import finish, locked, next_deadline
from games.engine.actions.turn import Turn
from games.engine.errors import CatchingUp
from games.engine.infra import outages
from games.engine.models import Deadline, Game
from games.engine.time import clock
from games.engine.time.deadlines import KINDS

logger = logging.getLogger(__name__)

# SQLite's waiting writers poll at most every 100 ms, so a shorter rest would starve them.
WORK_SECONDS = 0.2
REST_SECONDS = 0.11
PATIENCE_SECONDS = 10


def up_to_date(game: Game) -> Game:
    """The game as of now. A reader takes the lock only when something is overdue."""
    return catch_up(game.pk) if game.is_overdue(game.now()) else game


def catch_up(game_id: int) -> Game:
    gives_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        game = settle_a_batch(game_id)
        if not game.is_overdue(game.now()):
            return game
        if time.monotonic() > gives_up:
            raise CatchingUp
        let_other_writers_in()


@contextmanager
def _locked(game_id: int, *, woken: bool) -> Iterator[Game]:
    """The worker uses up the game's wake-up, so that the next is arranged."""
    with locked(game_id) as game:
        if woken and game.wake_at and game.wake_at <= clock.now():
            game.wake_at = None
        yield game


def settle_a_batch(game_id: int, *, woken: bool = False) -> Game:
    try:
        with _locked(game_id, woken=woken) as game:
            settle_overdue(game, game.now())
    except Exception as error:
        if outages.cause_of(error):
            raise
        return _settle_one_alone(game_id, woken=woken)
    return game


def _settle_one_alone(game_id: int, *, woken: bool) -> Game:
    """A deadline can also fail as the batch is committed, by a constraint or by what it left in the game's row."""
    deadline = None
    try:
        with _locked(game_id, woken=woken) as game:
            if deadline := _overdue(game, game.now()):
                _settle(game, deadline)
    except Exception as error:
        if deadline is None or outages.cause_of(error):
            raise
        with _locked(game_id, woken=woken) as game:
            if deadline == next_deadline(game):
                _set_aside(game, deadline)
    return game


def let_other_writers_in() -> None:
    if connection.vendor == "sqlite":
        time.sleep(REST_SECONDS)


def settle_overdue(game: Game, until: datetime, most: int | None = None) -> int:
    """One batch of a locked game's deadlines. Gives how many were settled."""
    stops = time.monotonic() + WORK_SECONDS
    settled = 0
    while settled != most:
        deadline = _overdue(game, until)
        if deadline is None:
            break
        _settle(game, deadline)
        settled += 1
        if time.monotonic() >= stops:
            break
    return settled


def _overdue(game: Game, until: datetime) -> Deadline | None:
    if not game.is_overdue(until):
        return None
    deadline = next_deadline(game)
    if deadline is None:
        # The game's row is only a copy, and if it were left wrong nobody could act.
        game.next_deadline_at = None
        game.next_deadline = ""
    return deadline


def _settle(game: Game, deadline: Deadline) -> None:
    at = max(deadline.at, game.clock)
    before = _snapshot(game)
    try:
        with transaction.atomic():
            Deadline.objects.filter(pk=deadline.pk).delete()
            turn = Turn(game, at, cause=deadline.kind, deadlines_moved=True)
            game.settling_at = at
            KINDS[deadline.kind].settle(turn, deadline.subject)
            finish(turn)
            game.settling_at = None
    except Exception as error:
        # The machine's fault and not the deadline's, so it is tried again.
        if outages.cause_of(error):
            raise
        vars(game).clear()
        vars(game).update(before)
        _set_aside(game, deadline)


def _snapshot(game: Game) -> dict[str, object]:
    return vars(game) | {"loaded_dice": list(game.loaded_dice)}


def _set_aside(game: Game, deadline: Deadline) -> None:
    logger.error(
        "Deadline %s %s of game %s failed", deadline.kind, deadline.subject, game.slug, exc_info=sys.exception()
    )
    turn = Turn(game, max(deadline.at, game.clock), cause="deadline-failed", deadlines_moved=True)
    post = turn.announce(
        f'The clerk could not settle the deadline "{deadline.label}", through a fault in the site. '
        "Nothing of it was done. A keeper can try it again or waive it, and play goes on."
    )
    Deadline.objects.filter(pk=deadline.pk).update(failed_post=post.number)
    finish(turn)
