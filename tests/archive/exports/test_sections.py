"""These fail when a model or a column is added and its feature's `export.py` is not told."""

import pytest
from django.db import models

from games.archive.exports.exporter import GAME
from games.engine.models import Game
from games.engine.record.export_sections import SECTIONS
from games.engine.record.game_tables import game_tables
from games.engine.record.word_copies import WORD_COPIES
from games.thread.models import DiscussionPost

TABLES = [table for section in SECTIONS.values() for table in section.tables]


def test_every_table_of_a_game_is_in_the_export():
    exported = set(game_tables()) - {DiscussionPost}  # An import works that one out from the posts.
    assert sorted(table.model.__name__ for table in TABLES) == sorted(table.__name__ for table in exported)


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
        "tables_stated",
        *("suspended_turn", "deleted_at", "work_by_day", "practised_at"),
    }


def test_no_column_that_is_read_after_the_snapshot_is_a_link_or_is_rewritten_by_hiding():
    long_tables = [table for table in TABLES if table.fixed]
    assert long_tables
    for table in long_tables:
        fixed = [table.model._meta.get_field(name) for name in table.fixed.split()]
        copies = [copy for copy in WORD_COPIES if copy.table is table.model]
        rewritten = {name for copy in copies for name in (copy.into, copy.html, copy.flag)}
        assert [column.name for column in fixed if column.is_relation or column.name in rewritten] == []
        assert (table.key, table.attachments, table.related) == ((), {}, ())
