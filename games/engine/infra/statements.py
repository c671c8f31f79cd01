"""For the few queries that nearly every request makes. The ORM takes longer to write one than the database to run it.

Everything else uses the ORM as usual.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar, get_type_hints

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Given = ParamSpec("Given")
Row = TypeVar("Row")
FIELDS = {int: models.BigIntegerField, str: models.TextField}
TIME_LOADER: Any = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT)


class Blank(Expression):
    """Stands among a statement's parameters for the argument at this position."""

    def __init__(self, position: int, kind: type) -> None:
        super().__init__(FIELDS[kind]())
        self.position = position

    def as_sql(self, *_: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def run(sql: str, parameters: Sequence[Any]) -> list[Any]:
    """Gives the rows, if the statement has any. Its text must be one of a few, since each keeps a cursor."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    # Django's log of queries, for debugging, cannot read a prepared one back.
    if connection.vendor != "postgresql" or connection.queries_logged:
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall()) if cursor.description else []
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    kept = vars(connection).setdefault("kept_cursors", {})
    if sql not in kept or kept[sql].connection is not connection.connection:
        kept[sql] = _preparing_cursor(connection.connection)
    CursorWrapper(kept[sql], connection).execute(sql, parameters)
    return [] if kept[sql].rownumber is None else list(kept[sql].fetchall())


def _preparing_cursor(link: "psycopg.Connection[Any]") -> "psycopg.Cursor[Any]":
    """PostgreSQL plans a statement only once if its parameters are sent apart, which Django's own cursor does not do."""
    cursor = psycopg.Cursor(link)
    # Django's loader is written in Python, to put times into UTC, which the connection is in already.
    cursor.adapters.register_loader("timestamptz", TIME_LOADER)
    return cursor


def written_once(query: Callable[Given, QuerySet[Any, Row]]) -> Callable[Given, list[Row]]:
    """The function is called once, with blanks for its integers and strings, so it must not look at them.

    Its query gives instances, with any annotations and related ones, or the tuples of `values_list`.
    """

    @functools.cache
    def written() -> tuple[Any, str, Sequence[Any], Any, Callable[[Sequence[Any]], Any]]:
        kinds = [kind for name, kind in get_type_hints(query).items() if name != "return"]
        found = query(*(Blank(*each) for each in enumerate(kinds)))  # type: ignore[arg-type, call-arg]
        compiler: Any = found.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        make = tuple if found.query.values_select else _instance_of(found.model, compiler)
        return compiler, sql, parameters, converters, make

    @functools.wraps(query)
    def ask(*given: Any) -> list[Row]:
        compiler, sql, parameters, converters, make = written()
        rows = run(sql, [given[each.position] if isinstance(each, Blank) else each for each in parameters])
        return [make(row) for row in compiler.apply_converters(rows, converters)]

    return ask  # type: ignore[return-value]


def one_row(query: Callable[Given, QuerySet[Any, Row]]) -> Callable[Given, Row | None]:
    """As `written_once`, for a query that finds one row or none."""
    ask = written_once(query)
    return functools.wraps(query)(lambda *given, **named: next(iter(ask(*given, **named)), None))


def _instance_of(model: type[Model], compiler: Any) -> Callable[[Sequence[Any]], Model]:
    columns = [compiler.select[position][0].target.attname for position in compiler.klass_info["select_fields"]]
    annotations = compiler.annotation_col_map
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Sequence[Any]) -> Model:
        instance = model.from_db(DEFAULT_DB_ALIAS, columns, row[: len(columns)])
        vars(instance).update({name: row[position] for name, position in annotations.items()})
        for each in related:
            each.populate(row, instance)
        return instance

    return make


def insert(row: Model, *, same: tuple[str, ...] = (), replacing: tuple[str, ...] = ()) -> None:
    """If a row is there with the `same` fields, its `replacing` ones are changed instead."""
    sql, fields = _insertion(type(row), same, replacing)
    [(row.pk,)] = run(sql, _values(row, fields))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@functools.cache
def _insertion(model: type[Model], same: tuple[str, ...], replacing: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    sql = f"INSERT INTO {model._meta.db_table} ({_columns(model, [each.name for each in fields])})"
    sql += f" VALUES ({', '.join(['%s'] * len(fields))})"
    if same:
        sql += (
            f" ON CONFLICT ({_columns(model, same)}) DO UPDATE SET {_columns(model, replacing, '{0} = excluded.{0}')}"
        )
    return f"{sql} RETURNING id", fields


def insert_for_each(row: Model, name: str, values: QuerySet[Any, Any]) -> None:
    """A copy of the row for each value of that field, made by the database. One that would be a repeat is left out."""
    model = type(row)
    fields = [each for each in model._meta.concrete_fields if not each.primary_key and each.name != name]
    found, parameters = values.query.sql_with_params()
    sql = f"INSERT INTO {model._meta.db_table} ({_columns(model, [*(each.name for each in fields), name])})"
    # Without a WHERE, SQLite would read ON as a join's.
    sql += f" SELECT {'%s, ' * len(fields)}found.* FROM ({found}) found WHERE TRUE ON CONFLICT DO NOTHING"  # noqa: S608
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields), *parameters])


def update(row: Model, names: Sequence[str]) -> None:
    sql, fields = _updating(type(row), tuple(names))
    run(sql, [*_values(row, fields), row.pk])


@functools.cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    sql = f"UPDATE {model._meta.db_table} SET {_columns(model, names, '{} = %s')} WHERE id = %s"  # noqa: S608
    return sql, [model._meta.get_field(name) for name in names]


def _values(row: Model, fields: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]


def _columns(model: type[Model], names: Sequence[str], each: str = "{}") -> str:
    return ", ".join(each.format(f'"{model._meta.get_field(name).column}"') for name in names)  # type: ignore[union-attr]
