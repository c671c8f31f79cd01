"""Has django-q2 wake up for a game's next deadline."""

import functools
import time
from collections.abc import Callable
from datetime import datetime
from typing import ParamSpec

from django.db import connection
from django_q.tasks import async_task

from games.engine.infra import outages
from games.engine.infra.broker import Broker
from games.engine.infra.writers import writing_in_turn
from games.engine.models import Game
from games.engine.time import clock

P = ParamSpec("P")

# A last try that waits 20 seconds for a lock still ends before django-q2 cuts the task off.
PATIENCE_SECONDS = 25


def run_at(at: datetime, task: str, *arguments: int | str, timeout: int | None = None) -> None:
    """Inside a transaction, the task is rolled back with it. A task can run twice."""
    options = {"timeout": timeout} if timeout else {}
    async_task(task, *arguments, broker=Broker(at=at), **options)


def waits_out_outages(task: Callable[P, None]) -> Callable[P, None]:
    """A task that waits out a short outage. After a long one the queue hands it out again."""

    @functools.wraps(task)
    def run(*arguments: P.args, **named: P.kwargs) -> None:
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                with writing_in_turn():
                    task(*arguments, **named)
            except Game.DoesNotExist:
                # Its game has been deleted, so nothing is left to do.
                return
            except Exception as error:
                if connection.in_atomic_block or not outages.record_if_outage(error):
                    raise
            else:
                outages.record_recovery()
                return
            connection.close()
            if time.monotonic() > gives_up:
                return
            time.sleep(outages.RETRY_SECONDS / 2)

    return run


def schedule_wake_up(game: Game) -> None:
    """One wake-up is queued at a time. If its deadline has since moved on, it only arranges the next."""
    at = game.next_deadline_at
    if at and not game.practice and (game.wake_at is None or at < game.wake_at):
        if at <= game.clock:
            # The game is ahead of a system clock that has gone back.
            at = min(at, clock.now())
        game.wake_at = at
        run_at(game.wake_at, "games.engine.infra.tasks.wake", game.pk)
