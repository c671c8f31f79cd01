"""One writer to a game at a time, and the game's row written back once, at the end."""

import copy
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from games.engine import summaries
from games.engine.actions import comments, suspension
from games.engine.actions.turn import Turn
from games.engine.events import Interrupted, PostsComplete
from games.engine.infra import task_queue, work_log
from games.engine.infra.writers import transaction_in_turn
from games.engine.listeners import on
from games.engine.models import Deadline, Game
from games.engine.record import table_facts
from games.engine.time import clock
from games.engine.time.deadlines import KINDS
from games.engine.time.resting import resting_kinds

COLUMNS = [each.attname for each in Game._meta.concrete_fields]
# Replaced whole and never changed in place, so they need no copy to compare against.
REPLACED_WHOLE = {"settings_in_force", "summaries", "tables_stated", "suspended_turn", "work_by_day"}


@dataclass(frozen=True)
class Posted:
    """Sent when a turn's posts are saved, inside its transaction. Listeners must add no post."""


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """On SQLite the transaction itself is the lock. Raises Game.DoesNotExist if the game has been deleted."""
    with transaction_in_turn():
        game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
        before, began = _columns_of(game), time.monotonic()
        with table_facts.noting_writes(game):
            yield game
        if transaction.get_rollback():
            return
        task_queue.schedule_wake_up(game)
        changed = [name for name in COLUMNS if getattr(game, name) != before[name]]
        if changed:
            work_log.add(game, time.monotonic() - began)
            game.save(update_fields={*changed, "work_by_day"})


def _columns_of(game: Game) -> dict[str, object]:
    values = {}
    for name in COLUMNS:
        values[name] = getattr(game, name)
        if name not in REPLACED_WHOLE:
            values[name] = copy.copy(values[name])
    return values


def next_deadline(game: Game) -> Deadline | None:
    """The first of the deadlines that are running."""
    running = game.deadlines.filter(failed_post=None)
    if resting := resting_kinds(game):
        running = running.exclude(kind__in=resting)
    if game.paused_at:
        kinds = [kind.name for kind in KINDS.values() if kind.in_pause]
        running = running.filter(kind__in=kinds)
    return running.first()


def finish(turn: Turn) -> None:
    if turn.is_suspended:
        suspension.suspend(turn)
        table_facts.leave_for_later(turn.game)
        _copy_next_deadline(turn.game)
        return
    turn.finish_stores()
    if turn.comment:
        comments.attach(turn, turn.comment)
    _write_posts(turn)


@on(Interrupted)
def write_the_waiting_posts(interrupter: Turn, _: Interrupted) -> None:
    """They are written as they stand. Whatever else their turn holds, such as triggers, still waits for its sequel."""
    _write_posts(suspension.take_the_posts(interrupter.game))


def _write_posts(turn: Turn) -> None:
    game = turn.game
    turn.emit(PostsComplete())
    table_facts.state_changes(turn)
    game.clock = max(game.clock, turn.now)
    turn.write()
    if turn.stale_summaries:
        game.summaries = summaries.recomputed(game, turn.stale_summaries)
    if turn.deadlines_moved:
        _copy_next_deadline(game)
    if turn.posts and game.practice:
        game.practised_at = clock.now()
    if turn.posts:
        turn.emit(Posted())


def _copy_next_deadline(game: Game) -> None:
    game.next_deadline_at = None
    game.next_deadline = ""
    if game.archived:
        return
    if first := next_deadline(game):
        game.next_deadline_at = first.at
        game.next_deadline = first.label
