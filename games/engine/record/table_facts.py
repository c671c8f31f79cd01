"""A turn that changes a table's `vouched` columns states their digest, so that `verify` covers that table too.

What has been written is told from the SQL, so that no feature can forget to say.
"""

import functools
import itertools
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Model

from games.engine.actions.turn import Turn
from games.engine.models import Deadline, Game, Post
from games.engine.record import facts
from games.engine.record.export_sections import SECTIONS, Rows, after_import, as_written
from games.engine.record.game_tables import rows_of
from games.engine.time.deadlines import KINDS

WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
# Enough of a digest to tell whether it has changed. The game's row is read by every request.
REMEMBERED_CHARACTERS = 12
OUTDATED = ""


@dataclass(frozen=True)
class Table:
    # Its section's name and its own, as in `court.cases`.
    name: str
    rows: Rows

    @property
    def fact(self) -> str:
        return (facts.LATEST if self.rows.vouched_in_latest else facts.TABLE).format(self.name)

    def is_written_in(self, game: Game) -> bool:
        models = [self.rows.model]
        if link := self.rows.vouched_in_latest:
            models.append(_linked(self.rows, link))
        return any(model._meta.db_table in game.tables_written for model in models)

    def statement(self, game: Game) -> dict[str, Any]:
        columns = self.rows.vouched.split()
        stored = rows_of(game, self.rows.model)
        statement: dict[str, Any] = {"columns": columns}
        if self.rows.model is Deadline:
            left_out = sorted(kind.name for kind in KINDS.values() if not kind.vouched)
            stored = stored.exclude(kind__in=left_out)
            statement["but"] = {"kind": left_out}
        heading = []
        if link := self.rows.vouched_in_latest:
            linked = _linked(self.rows, link)
            pk, key = rows_of(game, linked).values_list("pk", _key_of(linked)).last() or (None, None)
            stored = stored.filter(**{link: pk}) if pk else stored.none()
            statement["only"] = {link: key}
            # Or two that have no rows would have one digest.
            heading = [statement["only"]]
        values = list(stored.values_list(*(_lookup(self.rows, name) for name in columns), named=True))
        if self.rows.model is Deadline:
            statement["first"] = as_written(min((row.at for row in values if not row.failed_post), default=None))
        written = ([as_written(value) for value in row] for row in values)
        statement["digest"] = facts.digest_of_rows(itertools.chain(heading, written))
        return statement


def _linked(rows: Rows, column: str) -> Any:
    return rows.model._meta.get_field(column).related_model


def _key_of(model: type[Model]) -> str:
    """An export writes a link as its row's key, which here must be a single plain column."""
    (key,) = next(each.key for section in SECTIONS.values() for each in section.tables if each.model is model)
    return key


def _lookup(rows: Rows, column: str) -> str:
    linked = _linked(rows, column)
    return f"{column}__{_key_of(linked)}" if linked else column


@functools.cache
def vouched_tables() -> dict[str, Table]:
    """By their names in the database."""
    found = {}
    for section in SECTIONS.values():
        for rows in section.tables:
            if rows.vouched:
                found[rows.model._meta.db_table] = Table(f"{section.name}.{rows.name}", rows)
    return found


@contextmanager
def noting_writes(game: Game) -> Iterator[None]:
    """For as long as the game is locked."""

    def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if (write := WRITE.match(sql)) and write[1] in vouched_tables():
            game.tables_written |= {write[1]}
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield


def state_changes(turn: Turn) -> None:
    game = turn.game
    if turn.rehearsal:
        return
    remembered = dict(game.tables_stated)
    for table in vouched_tables().values():
        is_deadlines = table.rows.model is Deadline
        # Every post puts off its author's silence, which is written but does not count as a move.
        is_written = turn.deadlines_moved if is_deadlines else table.is_written_in(game)
        is_written |= remembered.get(table.name) == OUTDATED
        if turn.posts:
            if is_written or table.name not in remembered:
                _state(turn, table, remembered)
        elif is_deadlines and turn.cause in KINDS and KINDS[turn.cause].vouched:
            # `verify` allows for a deadline that has been settled with no post. The next post states them.
            remembered.pop(table.name, None)
        elif is_written and table.name in remembered:
            _state(turn, table, remembered)
    game.tables_stated = remembered
    game.tables_written = frozenset()


def leave_for_later(game: Game) -> None:
    """For a turn that is suspended. Its last part states what all of them have written."""
    written = [table.name for table in vouched_tables().values() if table.is_written_in(game)]
    game.tables_stated = game.tables_stated | dict.fromkeys(written, OUTDATED)


def _state(turn: Turn, table: Table, remembered: dict[str, str]) -> None:
    statement = table.statement(turn.game)
    short = statement["digest"][:REMEMBERED_CHARACTERS]
    if remembered.get(table.name) == short:
        return
    if not turn.posts:
        turn.announce("The clerk has brought its records up to date.")
    remembered[table.name] = short
    turn.posts[-1].facts[table.fact] = json.dumps(statement, separators=(",", ":"))


@after_import(Post)
def remember_what_was_stated(game: Game, posts: list[Post]) -> None:
    """The deadlines are left for the next post, since the file's may be newer than its last post."""
    remembered = dict(game.tables_stated)
    for post in posts:
        for table in vouched_tables().values():
            stated = post.facts.get(table.fact)
            if stated and table.rows.model is not Deadline:
                remembered[table.name] = _digest_in(stated)[:REMEMBERED_CHARACTERS]
    game.tables_stated = remembered
    game.save(update_fields=["tables_stated"])


def _digest_in(stated: str) -> str:
    """Only a table's last statement has been verified."""
    try:
        return str(json.loads(stated)["digest"])
    except (LookupError, TypeError, RecursionError) as error:
        raise ValueError("a post's facts are damaged") from error
