"""These fail when a model or a column is added and its feature's `export.py` is not told."""

import pytest
from django.db import models

from games.archive.exports.exporter import GAME
from games.engine.models import Game
from games.engine.record.export_sections import SECTIONS
from games.engine.record.game_tables import game_tables

TABLES = [table for section in SECTIONS.values() for table in section.tables]


def test_every_table_of_a_game_is_in_the_export():
    assert sorted(table.model.__name__ for table in TABLES) == sorted(table.__name__ for table in game_tables())


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.model.__name__)
def test_every_column_is_written_or_worked_out_and_all_json_has_a_shape(table):
    columns = {column.name: column for column in table.model._meta.concrete_fields if column.name not in ("id", "game")}
    assert sorted([*table.columns.split(), *table.derived]) == sorted(columns)
    assert {name for name, column in columns.items() if isinstance(column, models.JSONField)} <= {
        *table.shapes,
        *table.derived,
    }
    assert not [name for name in table.columns.split() if name.endswith("html")]


def test_what_the_export_leaves_out_of_the_games_own_row_is_secret_or_worked_out():
    left_out = {column.name for column in Game._meta.concrete_fields} - set(GAME.split())
    assert left_out == {
        *("id", "seed", "seed_published", "wake_at", "next_deadline", "next_deadline_at"),
        *("last_post", "last_hash", "draws_made", "lookahead", "settings_in_force", "summaries"),
    }
