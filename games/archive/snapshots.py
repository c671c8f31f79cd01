"""Reading a whole game as of one moment.

The snapshot is kept short. Most of a long game is in columns that never change, such as those that a hash covers, so
the snapshot takes only the others, and the rest is read whenever it is wanted.
"""

import itertools
import pickle
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection, transaction

from games.engine.errors import CatchingUp, Refusal
from games.engine.models import Game
from games.engine.record.export_sections import SECTIONS
from games.engine.record.game_tables import Table, rows_of

T = TypeVar("T")

BATCH = 200
# A row can hold a long post, so few are fetched at once.
FETCHED_AT_ONCE = 50


@contextmanager
def snapshot() -> Iterator[None]:
    """It takes no lock, so play goes on meanwhile."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would begin by taking the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def game_between_turns(key: int) -> Game:
    """The first thing to read in a snapshot. Raises CatchingUp if a long ballot has begun to close since it was asked for."""
    game = Game.objects.get(pk=key)
    if game.is_in_mid_turn:
        raise CatchingUp
    return game


def taken(values: Iterable[T]) -> Iterator[T]:
    """Runs a generator to its end in a snapshot, and only then gives its values, from a temporary file."""
    with tempfile.TemporaryFile() as file:
        count = 0
        with snapshot():
            for value in values:
                pickle.dump(value, file)
                count += 1
        file.seek(0)
        for _ in range(count):
            yield pickle.load(file)  # noqa: S301


@dataclass
class FrozenRows:
    """A batch of one table's rows as they were in a snapshot. It can be pickled."""

    # The table goes by its label, since the class that Django makes for a many-to-many link cannot be pickled.
    label: str
    # The columns that were taken, of which the first is the primary key, and each row's values for them.
    taken: list[str]
    values: list[tuple[Any, ...]]
    fixed: list[str]

    @property
    def table(self) -> Table:
        return apps.get_model(self.label)

    def column(self, name: str) -> list[Any]:
        place = self.taken.index(name)
        return [row[place] for row in self.values]

    def thawed(self, start: int = 0) -> Iterator[Any]:
        """As unsaved rows. No cursor is open between them, so the caller may write meanwhile."""
        table = self.table
        names = [*self.taken, *self.fixed]
        for first in range(start, len(self.values), FETCHED_AT_ONCE):
            some = self.values[first : first + FETCHED_AT_ONCE]
            for changing, fixed in zip(some, self._fixed_values([row[0] for row in some]), strict=True):
                yield table(**dict(zip(names, (*changing, *fixed), strict=True)))

    def _fixed_values(self, keys: list[Any]) -> list[tuple[Any, ...]]:
        if not self.fixed:
            return [()] * len(keys)
        found = list(self.table._default_manager.filter(pk__in=keys).order_by("pk").values_list(*self.fixed))
        if len(found) < len(keys):
            raise Refusal("The game was deleted while it was being read.", "deleted")
        return found


def _fixed_columns(table: Table) -> list[str]:
    for section in SECTIONS.values():
        for rows in section.tables:
            if rows.model is table:
                return rows.fixed.split()
    return []


def frozen(game: Game, table: Table, *, without: Collection[str] = ()) -> Iterator[FrozenRows]:
    """All of the game's rows in a table. Call it in a snapshot."""
    fixed = _fixed_columns(table)
    own = [column for column in table._meta.concrete_fields if not column.primary_key and column.name not in without]
    later = [column.attname for column in own if column.name in fixed]
    now = ["pk", *(column.attname for column in own if column.name not in fixed)]
    rows = rows_of(game, table).values_list(*now).iterator(BATCH)
    while batch := list(itertools.islice(rows, BATCH)):
        yield FrozenRows(table._meta.label, now, batch, later)


def detached(row: Any) -> Any:
    """Its own columns alone, so that to pickle it is not to pickle its game."""
    return type(row)(**{column.attname: getattr(row, column.attname) for column in row._meta.concrete_fields})
