"""A new database's tables are made without its migrations, and must be those that the migrations would make."""

import pytest
from django.db import connection, connections
from django.db.migrations import Migration, RunPython
from django.db.migrations.executor import MigrationExecutor

from nomicsite import database


@pytest.fixture
def empty(db, tmp_path):
    link = connections["empty"] = connection.copy("empty")
    if link.vendor == "sqlite":
        link.settings_dict["NAME"] = tmp_path / "empty.sqlite3"
    else:
        link.cursor().execute("CREATE SCHEMA empty; SET search_path = empty")
    yield link
    if link.vendor == "postgresql":
        link.cursor().execute("DROP SCHEMA empty CASCADE")
    link.close()
    del connections["empty"]


def plan_of(link):
    executor = MigrationExecutor(link)
    return [migration for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def shape(link, table):
    with link.cursor() as cursor:
        columns = link.introspection.get_table_description(cursor, table)
        rules = link.introspection.get_constraints(cursor, table).values()
    # What is put in place after migrating is left out.
    return (
        {
            (each.name, each.type_code, each.display_size, each.null_ok)
            for each in columns
            if each.name != "search_words"
        },
        sorted(
            str(each).replace("empty.", "public.")
            for each in rules
            if each["columns"] not in (["search_words"], ["lock"])
        ),
    )


def test_the_tables_are_the_same_and_nothing_is_left_to_migrate(empty):
    plan = plan_of(empty)
    assert database.only_make_tables(plan)
    database.make_tables(empty, plan)
    assert plan_of(empty) == []
    tables = empty.introspection.table_names()
    assert set(tables) == {*connection.introspection.django_table_names(only_existing=True), "django_migrations"}
    # Django's own model of this one has a narrower key than its migration gives it.
    for table in set(tables) - {"auth_group_permissions"}:
        assert shape(empty, table) == shape(connection, table), table


@pytest.mark.parametrize("elidable", [False, True])
def test_a_migration_that_may_add_rows_is_run_after_all(elidable):
    migration = Migration("0002_bells", "belfry")
    migration.operations = [RunPython(RunPython.noop, elidable=elidable)]
    assert database.only_make_tables([migration]) is elidable
