"""The one place where running times are moved, when a keeper moves a deadline or resumes the game.

A deadline's row is deleted once it is settled, but a poll must still say when it closed. So a feature keeps the time in
a column of its own, and ties that column to the deadline. From then on the deadline governs it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet

from games.engine.actions.turn import Turn
from games.engine.events import DeadlineMoved, GameResumed
from games.engine.models import Deadline, Game
from games.engine.registry import Registry
from games.engine.time.deadlines import KINDS, DeadlineKind
from games.engine.time.dues import DueKind


def by_number(subject: str) -> Q:
    return Q(number=int(subject))


def every_row(subject: str) -> Q:
    """For a kind of deadline that a game has only one of."""
    return Q()


@dataclass(frozen=True)
class TimeColumn:
    """A column of a feature's table that says when something ends."""

    name: str
    # The rows whose time is still running. The others are history, and are never moved.
    running: Callable[[Game], QuerySet[Any]]
    # Picks out the rows that a deadline's subject stands for.
    of_subject: Callable[[str], Q] = by_number

    def rows(self, game: Game, subject: str) -> QuerySet[Any]:
        return self.running(game).filter(self.of_subject(subject))


@dataclass(frozen=True)
class Tie:
    columns: Sequence[TimeColumn]
    due: DueKind | None
    after_move: Callable[[Turn, DeadlineMoved], None] | None
    after_pause: Callable[[Turn], None] | None


# By the name of the kind of deadline.
TIES: Registry[str, Tie] = Registry("tie to the deadline")
NOTHING_TIED = Tie(columns=(), due=None, after_move=None, after_pause=None)


def tie_to_deadline(
    deadline: DeadlineKind,
    *columns: TimeColumn,
    due: DueKind | None = None,
    after_move: Callable[[Turn, DeadlineMoved], None] | None = None,
    after_pause: Callable[[Turn], None] | None = None,
) -> None:
    """Has these columns, and the due that has the deadline's subject, move whenever such a deadline does.

    `after_move` and `after_pause` are for what is worked out from the time, such as a forecast. They run last.
    """
    TIES[deadline.name] = Tie(columns, due, after_move, after_pause)


def move(turn: Turn, deadline: Deadline, to: datetime) -> None:
    """Moves one deadline, with all that is tied to it."""
    KINDS[deadline.kind].set(turn, deadline.subject, to, deadline.label, deadline.sequence)
    moved = DeadlineMoved(deadline.kind, deadline.subject, deadline.at, to)
    tie = TIES.get(deadline.kind, NOTHING_TIED)
    for column in tie.columns:
        column.rows(turn.game, deadline.subject).update(**{column.name: to})
    if tie.due:
        tie.due.rows(turn).filter(subject=deadline.subject).update(until=to)
    if tie.after_move:
        tie.after_move(turn, moved)
    turn.emit(moved)


def end_pause(turn: Turn) -> None:
    """Starts the clocks again, and moves every time that stood still on by the length of the pause."""
    game = turn.game
    began = game.paused_at or turn.now
    length = turn.now - began
    _move_on(turn, began, length)
    game.paused_at = None
    game.past_pauses = [*game.past_pauses, [began.isoformat(), turn.now.isoformat()]]
    turn.deadlines_moved = True
    for tie in TIES.values():
        if tie.after_pause:
            tie.after_pause(turn)
    turn.emit(GameResumed(length))


def _move_on(turn: Turn, began: datetime, length: timedelta) -> None:
    game = turn.game
    never_paused = [kind.name for kind in KINDS.values() if kind.in_pause]
    game.deadlines.exclude(kind__in=never_paused).update(at=F("at") + length)

    # Several kinds of deadline can share a column, which must be moved only once.
    stopped_rows = {}
    for tie in TIES.values():
        for column in tie.columns:
            stopped_rows[column] = column.running(game)
    stopped_dues = game.dues.filter(until__gt=began)
    for deadline in game.deadlines.filter(kind__in=never_paused):
        tie = TIES.get(deadline.kind, NOTHING_TIED)
        for column in tie.columns:
            stopped_rows[column] = stopped_rows[column].exclude(column.of_subject(deadline.subject))
        if tie.due:
            stopped_dues = stopped_dues.exclude(kind=tie.due.name, subject=deadline.subject)

    for column, rows in stopped_rows.items():
        rows.update(**{column.name: F(column.name) + length})
    stopped_dues.update(until=F("until") + length)
