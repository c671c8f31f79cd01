"""The sections of an export. Each feature lists its tables' columns by hand, so that the format changes only on purpose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.db import models

from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.settings.definitions import SettingsField
from games.engine.text import markup
from games.engine.text.words import iso_time

AfterImport = Callable[[Game, list[Any]], None]

SECTIONS: Registry[str, "Section"] = Registry("export section")
# Each function's table: see `after_import`.
AFTER_IMPORT: Registry[AfterImport, type[models.Model]] = Registry("function that follows an import")
# As a key: the row's place in its list, from 1, for a table whose numbers can be used again.
PLACE = ("#",)


@dataclass(frozen=True)
class Attachment:
    """A value that an export has in each row, and that the site keeps outside the row's table. It never changes."""

    read: Callable[[Any], str]
    # Given the row and the value. It raises ValueError for one that cannot be taken.
    store: Callable[[Any, str], None]


@dataclass(frozen=True)
class Rows:
    """One table. A column that links to another row is written as that row's `key`."""

    name: str
    model: type[models.Model]
    columns: str
    key: tuple[str, ...] = ()
    # For each JSON column, and any other that can hold only some values: see `games.archive.exports.columns.fits`.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    # Columns that are left out, and how an import works each out from the row and the game. None leaves it to `after_import`.
    derived: Mapping[str, Callable[[Any, Game], Any] | None] = field(default_factory=dict)
    # Columns that are written as something other than what is stored.
    written: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    # For a reader's download: None to leave the row out, or else values in place of its secret ones.
    public: Callable[[Any], Mapping[str, Any] | None] | None = None
    # The links that `public` follows.
    related: tuple[str, ...] = ()
    attachments: Mapping[str, Attachment] = field(default_factory=dict)
    # For a long table whose rows are never deleted: the columns that never change, which can be read after the snapshot.
    # Such a table has no `key` or `attachments`, and its `public` looks only at the row. No link is named here.
    fixed: str = ""
    # The columns that decide a game, for which its posts vouch: see `table_facts`. Never one that `public` changes.
    vouched: str = ""
    # For a vouched table that grows with the game: its link to another vouched table, whose latest row alone counts.
    vouched_in_latest: str = ""


@dataclass(frozen=True)
class Section:
    """Its tables are listed parents first. Raise `version` when they change, and add an upgrade from the last."""

    name: str
    version: int
    tables: Sequence[Rows]
    # Given the imported game, raises ValueError if the section's rows do not make sense together.
    check: Callable[[Game], None] = lambda _: None
    # By version: what turns that version's section into the next one's.
    upgrades: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        SECTIONS[self.name] = self

    def table_named(self, name: str) -> Rows:
        return next(table for table in self.tables if table.name == name)


@dataclass(frozen=True)
class NewColumns:
    """An upgrade that an import can make a row at a time. Any other is given the whole section, in memory."""

    by_table: Mapping[str, dict[str, Any]]

    def upgraded(self, table: str, row: Any) -> Any:
        # A row of the wrong shape is left as it is, for the import to refuse.
        return row | self.by_table.get(table, {}) if isinstance(row, dict) else row

    def __call__(self, section: dict[str, Any]) -> dict[str, Any]:
        upgraded = dict(section)
        for table, rows in section.items():
            if isinstance(rows, list):
                upgraded[table] = [self.upgraded(table, row) for row in rows]
        return upgraded


def new_columns(**tables: dict[str, Any]) -> NewColumns:
    """An upgrade that gives every row of each table named these columns and values."""
    return NewColumns(tables)


def after_import(table: type[models.Model]) -> Callable[[AfterImport], AfterImport]:
    """Once all of a game is stored, the function is given that table's rows in order, a batch at a time.

    It works out what follows from them, or raises ValueError if they make no sense. It may be given a batch twice.
    """

    def register(function: AfterImport) -> AfterImport:
        AFTER_IMPORT[function] = table
        return function

    return register


def as_written(value: Any) -> Any:
    """A column's value as a file has it."""
    if isinstance(value, datetime):
        return iso_time(value)
    if isinstance(value, date):
        return value.isoformat()
    return value // timedelta.resolution if isinstance(value, timedelta) else value


def html_of(column: str) -> Callable[[Any, Game], str]:
    """For `derived`: the HTML of a column of Markdown."""

    def html(row: Any, game: Game) -> str:
        text = getattr(row, column)
        return markup.rendered(text, game) if text else ""

    return html


def stored_settings(values: Any) -> bool:
    """A shape: settings by key."""
    return None not in SettingsField().to_internal_value(values).values()


def setting_rows(rows: Any) -> bool:
    """A shape: rows of key, value and rule."""
    return all(isinstance(rule, str | None) and stored_settings({key: value}) for key, value, rule in rows)
