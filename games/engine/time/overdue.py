"""Settling overdue deadlines: in order, each dated at its own time, in batches that let other writers in."""

import logging
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, cast

from django.db import connection, transaction
from django_q.exceptions import TimeoutException

from games.engine import errors
from games.engine.actions.game_lock import finish, locked, next_deadline
from games.engine.actions.turn import Turn
from games.engine.errors import CatchingUp
from games.engine.infra import outages, shared_cache
from games.engine.jobs import waiting
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job, JobStatus
from games.engine.models import Deadline, Game
from games.engine.text.words import stamp
from games.engine.time import clock, resting
from games.engine.time.deadlines import KINDS

logger = logging.getLogger(__name__)

WORK_SECONDS = 0.1
# How long a game may have been behind before its readers are told so, in place of being kept waiting.
PATIENCE_SECONDS = 10
BRIEF_SECONDS = 1.5
# Counts bound every deadline's work, so one that takes this long has met a fault.
LONGEST_SECONDS = 10
MOST_TIMEOUTS = 3
TIMEOUTS_REMEMBERED_SECONDS = 3600
# The game's lock keeps two steps apart, so a job that settles deadlines can be taken over soon after a kill.
LEASE = timedelta(seconds=3)
# The job that moves a practice game's clock. Between its steps the game may be behind, but needs no other.
CLOCK_MOVES = "advance-clock"


class TookTooLong(BaseException):
    """It is no Exception, so that nothing in the deadline's own code can catch it."""


def up_to_date(game: Game) -> Game:
    """The game as of now. A reader takes the lock only when something is overdue. Raises CatchingUp."""
    return catch_up(game.pk) if game.is_overdue(game.now()) else game


def catch_up(game_id: int) -> Game:
    """One batch is nearly always enough. Any more is a job, for which this waits a while. Raises CatchingUp."""
    game, job = _begin_catching_up(Game.objects.get(pk=game_id))
    if job is None:
        return game
    job = waiting.wait_for(job, max(PATIENCE_SECONDS - waiting.age_of(job), BRIEF_SECONDS))
    if job.status == JobStatus.FAILED:
        raise errors.restored(job.error)
    game = Game.objects.get(pk=game_id) if job.is_running else settle_a_batch(game_id)
    if game.is_overdue(game.now()):
        raise CatchingUp(job)
    return game


def without_waiting(game: Game) -> Game:
    """For a page of many games, which one that is far behind must not hold up. That one is still overdue."""
    if not game.is_overdue(game.now()):
        return game
    try:
        return _begin_catching_up(game)[0]
    except Game.DoesNotExist:
        return game


def _begin_catching_up(game: Game, *, woken: bool = False) -> tuple[Game, Job | None]:
    if job := catching_up.running(game):
        return game, job
    game = settle_a_batch(game.pk, woken=woken)
    if game.next_deadline_at is None or not game.is_overdue(game.now()):
        return game, None
    if move := game.jobs.filter(kind=CLOCK_MOVES, status=JobStatus.RUNNING).first():
        return game, move
    state = {"since": game.next_deadline_at.isoformat()}
    return game, catching_up.start(f"Catching up on the deadlines of {game}", scope=game, game=game, state=state)


def wake(game: Game) -> None:
    """For the worker, when a game's deadline has come."""
    _begin_catching_up(game, woken=True)


@job("catch-up", lease=LEASE)
def catching_up(job: Job) -> None:
    game = settle_a_batch(cast("int", job.game_id), woken=True)
    if game.is_overdue(game.now()):
        report_progress(job, game, game.now())
    else:
        job.finish(game.get_absolute_url())


def report_progress(job: Job, game: Game, until: datetime, at_least: float = 0) -> None:
    """The bar follows the game's clock, unless `at_least`, from 0 to 1, is further on."""
    since = datetime.fromisoformat(job.state["since"])
    reached = max(game.clock, since)
    share = (reached - since) / (until - since) if until > since else 0
    doing = f"It has reached {stamp(reached)}."
    if game.suspended_turn and game.is_in_mid_turn:
        doing += f' It is settling "{game.next_deadline}".'
        # At either end, the clock would leave the bar empty or full for the whole of a long ballot.
        if reached in (since, until):
            share = game.suspended_turn.get("share_done", 0)
    job.report(max(share, at_least), 1, doing)


@contextmanager
def _locked(game_id: int, *, woken: bool) -> Iterator[Game]:
    """The worker uses up the game's wake-up once it has caught up, so that the next is arranged."""
    with locked(game_id) as game:
        yield game
        if woken and game.wake_at and game.wake_at <= clock.now() and not game.is_overdue(game.now()):
            game.wake_at = None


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


def settle_overdue(game: Game, until: datetime, most: int | None = None) -> int:
    """One batch of a locked game's deadlines. Gives how many were settled."""
    stops = time.monotonic() + WORK_SECONDS
    settled = 0
    while settled != most:
        deadline = _overdue(game, until)
        if deadline is None:
            break
        is_done_with = _settle(game, deadline)
        if is_done_with and not game.is_in_mid_turn:
            settled += 1
        if not is_done_with or time.monotonic() >= stops:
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


def _settle(game: Game, deadline: Deadline) -> bool:
    """Whether it has been settled or set aside. Otherwise it timed out, and is to be tried again."""
    before = _snapshot(game)
    try:
        with transaction.atomic(), _time_limit():
            _settle_or_rest(game, deadline)
    except Exception as error:
        # The machine's fault and not the deadline's, so it is tried again.
        if outages.cause_of(error):
            raise
        _restore(game, before)
        _set_aside(game, deadline)
    except (TookTooLong, TimeoutException):
        _restore(game, before)
        # Once may be the machine's doing, as when it is suspended.
        timeouts = shared_cache.shared.count(f"timeouts of deadline {deadline.pk}", TIMEOUTS_REMEMBERED_SECONDS)
        if timeouts < MOST_TIMEOUTS:
            return False
        _set_aside(game, deadline)
    return True


def _settle_or_rest(game: Game, deadline: Deadline) -> None:
    at = max(deadline.at, game.clock)
    kind = KINDS[deadline.kind]
    game.settling_at = at
    if kind.recurs and resting.has_gone_unwatched(game, deadline):
        turn = Turn(game, at, cause=resting.CLERK_RESTS, deadlines_moved=True)
        resting.rest(turn, deadline)
    else:
        Deadline.objects.filter(pk=deadline.pk).delete()
        turn = Turn(game, at, cause=deadline.kind, deadlines_moved=True)
        kind.settle(turn, deadline.subject)
    finish(turn)
    game.settling_at = None


@contextmanager
def _time_limit() -> Iterator[None]:
    """It is checked at each query. In the worker, django-q2's own timeout stops work that makes none."""
    stops = time.monotonic() + LONGEST_SECONDS

    def in_time(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal stops
        if time.monotonic() > stops:
            # Rolling back takes queries too.
            stops = math.inf
            raise TookTooLong
        return execute(*arguments)

    with connection.execute_wrapper(in_time):
        yield


def _restore(game: Game, snapshot: dict[str, object]) -> None:
    vars(game).clear()
    vars(game).update(snapshot)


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
