"""One writer to a game at a time, and the game's row written back once, at the end."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from games.engine import summaries
from games.engine.actions.turn import Turn
from games.engine.infra import task_queue
from games.engine.models import Deadline, Game
from games.engine.time.deadlines import KINDS

COLUMNS = [each.attname for each in Game._meta.concrete_fields]
# Replaced whole and never changed in place, so they need no copy to compare against.
REPLACED_WHOLE = {"settings_in_force", "summaries"}


@dataclass(frozen=True)
class Posted:
    """Sent when a turn's posts are saved, inside its transaction. Listeners must add no post."""


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """On SQLite the transaction itself is the lock."""
    with transaction.atomic():
        game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
        before = _columns_of(game)
        yield game
        if transaction.get_rollback():
            return
        task_queue.schedule_wake_up(game)
        changed = [name for name in COLUMNS if getattr(game, name) != before[name]]
        if changed:
            game.save(update_fields=changed)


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
    if game.paused_at:
        kinds = [kind.name for kind in KINDS.values() if kind.in_pause]
        running = running.filter(kind__in=kinds)
    return running.first()


def finish(turn: Turn) -> None:
    game = turn.game
    turn.finish_stores()
    game.clock = max(game.clock, turn.now)
    turn.write()
    if turn.stale_summaries:
        game.summaries = summaries.recomputed(game, turn.stale_summaries)
    if turn.deadlines_moved:
        _copy_next_deadline(game)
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
