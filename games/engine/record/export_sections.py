"""The sections of an export. Each feature lists its tables' columns by hand, so that the format changes only on purpose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import models

from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.settings.definitions import SettingsField
from games.engine.text import markup

SECTIONS: Registry[str, "Section"] = Registry("export section")
# As a key: the row's place in its list, from 1, for a table whose numbers can be used again.
PLACE = ("#",)


@dataclass(frozen=True)
class Rows:
    """One table. A column that links to another row is written as that row's `key`."""

    name: str
    model: type[models.Model]
    columns: str
    key: tuple[str, ...] = ()
    # For each JSON column, and any other that can hold only some values: see `games.archive.exports.columns.fits`.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    # Columns that are left out, and how an import works each out from the row and the game. None leaves it to `complete`.
    derived: Mapping[str, Callable[[Any, Game], Any] | None] = field(default_factory=dict)
    # Columns that are written as something other than what is stored.
    written: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    # For a reader's download: None to leave the row out, or else values in place of its secret ones.
    public: Callable[[Any], Mapping[str, Any] | None] | None = None
    # The links that `public` follows.
    related: tuple[str, ...] = ()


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
    # Given the imported game, works out any columns that depend on many rows.
    complete: Callable[[Game], None] = lambda _: None

    def __post_init__(self) -> None:
        SECTIONS[self.name] = self


def new_columns(**tables: dict[str, Any]) -> Callable[[dict[str, Any]], dict[str, Any]]:
    """An upgrade that gives every row of each table named these columns and values."""

    def upgrade(section: dict[str, Any]) -> dict[str, Any]:
        upgraded = dict(section)
        for name, columns in tables.items():
            rows = section.get(name)
            # Rows of the wrong shape are left as they are, for the import to refuse.
            if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
                upgraded[name] = [row | columns for row in rows]
        return upgraded

    return upgrade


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
