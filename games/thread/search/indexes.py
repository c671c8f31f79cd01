"""Each database's own full-text index, which the database keeps itself, however a row arrives.

They are put in place after migrating, and not by a migration: SQLite drops a table's triggers when it remakes the table.
"""

# Only the names of tables and columns are written into the SQL. What a reader types is always a parameter.
# ruff: noqa: S608, S611

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from games.thread.search.letters import PLAIN_FORMS, plain
from games.thread.search.sources import SOURCES, SearchSource
from games.thread.search.terms import Terms

# PostgreSQL refuses a row whose words come to a megabyte.
INDEXED_CHARACTERS = 150_000


@dataclass(frozen=True)
class Stretch:
    """Where to look: the rows that the reader may see, from one key up to another."""

    source: SearchSource
    rows: QuerySet[Any]
    game_id: int | None
    first: int = 0
    before: int = 2**63 - 1


def _replacing(text: str, letters: Iterable[str]) -> str:
    """SQL that gives the text with these letters in their plain forms."""
    for letter in letters:
        text = f"replace({text}, '{letter}', '{PLAIN_FORMS[letter]}')"
    return text


class Fts5:
    NESTED_CALLS = 12

    def put_in_place(self, cursor: CursorWrapper, source: SearchSource) -> None:
        index, table = source.index, source.table
        names = ", ".join(("game_id", *source.columns, *source.lists))
        add = f"INSERT INTO {index} (rowid, {names}) SELECT {self._values(source, 'new')}"
        remove = f"INSERT INTO {index} ({index}, rowid, {names}) SELECT 'delete', {self._values(source, 'old')}"
        options = "content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2'"
        triggers = {
            f"{index}_insert": f"AFTER INSERT ON {table} BEGIN {add}; END",
            f"{index}_delete": f"AFTER DELETE ON {table} BEGIN {remove}; END",
            f"{index}_update": f"AFTER UPDATE OF {names} ON {table} BEGIN {remove}; {add}; END",
        }
        wanted = [
            f"CREATE VIRTUAL TABLE {index} USING fts5({names}, {options})",
            *(f"CREATE TRIGGER {name} {body}" for name, body in triggers.items()),
        ]
        cursor.execute("SELECT sql FROM sqlite_master WHERE name GLOB %s", [f"{index}*"])
        if set(wanted) <= {sql for (sql,) in cursor.fetchall()}:
            return
        for statement in (
            *(f"DROP TRIGGER IF EXISTS {name}" for name in triggers),
            f"DROP TABLE IF EXISTS {index}",
            *wanted,
            f"{add} FROM {table} AS new",
        ):
            cursor.execute(statement)

    def _values(self, source: SearchSource, row: str) -> str:
        lists = [f"(SELECT group_concat(value, ' ') FROM json_each({row}.{name}))" for name in source.lists]
        texts = [f"{row}.{name}" for name in source.columns] + lists
        return ", ".join([f"{row}.id", f"{row}.game_id", *map(self._plain, texts)])

    def _plain(self, text: str) -> str:
        """A few letters at each step, since SQLite cannot parse calls that are nested very deep."""
        letters = list(PLAIN_FORMS)
        steps = [f"step0 (words) AS (SELECT {text})"]
        for start in range(0, len(letters), self.NESTED_CALLS):
            replaced = _replacing("words", letters[start : start + self.NESTED_CALLS])
            steps.append(f"step{len(steps)} (words) AS (SELECT {replaced} FROM step{len(steps) - 1})")
        is_ascii = f"length({text}) = length(CAST({text} AS BLOB))"
        return f"iif({is_ascii}, {text}, (WITH {', '.join(steps)} SELECT words FROM step{len(steps) - 1}))"

    def newest(self, stretch: Stretch, terms: Terms, most: int, skip: int = 0) -> list[int]:
        """The index leads, newest first, so it stops as soon as it has enough."""
        source, index = stretch.source, stretch.source.index
        # A term holds no quotation mark, so quoting it leaves nothing to be read as an operator.
        words = " AND ".join(f'"{term}"' for term in terms.wanted) + "".join(f' NOT "{t}"' for t in terms.unwanted)
        asked = f"{{{' '.join(source.columns + source.lists)}}} : ({plain(words)})"
        asked += f" AND game_id : {stretch.game_id}" if stretch.game_id else ""
        shown, given = stretch.rows.filter(pk=RawSQL(f"{index}.rowid", [])).values("pk").query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT rowid FROM {index} WHERE {index} MATCH %s AND rowid >= %s AND rowid < %s AND EXISTS ({shown})"
                " ORDER BY rowid DESC LIMIT %s OFFSET %s",
                [asked, stretch.first, stretch.before, *given, most, skip],
            )
            return [key for (key,) in cursor.fetchall()]


class Gin:
    """The words are stored beside each row, since the index holds no positions and a phrase is checked in the row."""

    COLUMN = "search_words"
    # The stock English drops "no", "not" and "all", on which a rule can turn.
    LANGUAGE = (
        "CREATE TEXT SEARCH DICTIONARY nomic_stems (TEMPLATE = snowball, LANGUAGE = english)",
        "CREATE TEXT SEARCH CONFIGURATION nomic (COPY = simple)",
        "ALTER TEXT SEARCH CONFIGURATION nomic ALTER MAPPING FOR asciiword, word WITH nomic_stems",
    )
    # Asked for a mere page, the planner would hope to fill it by reading back from the newest row, however rare the word.
    LEAST_ASKED = 300

    def put_in_place(self, cursor: CursorWrapper, source: SearchSource) -> None:
        cursor.execute("SELECT 1 FROM pg_ts_config WHERE cfgname = 'nomic' AND pg_ts_config_is_visible(oid)")
        for statement in () if cursor.fetchone() else self.LANGUAGE:
            cursor.execute(statement)
        # Its comment tells whether an index that is there was made in the same way.
        making = f"ADD COLUMN {self.COLUMN} tsvector GENERATED ALWAYS AS ({self._vector(source)}) STORED"
        mark = hashlib.sha256(making.encode()).hexdigest()
        cursor.execute("SELECT obj_description(to_regclass(%s), 'pg_class')", [source.index])
        if cursor.fetchone() != (mark,):
            for statement in (
                f"DROP INDEX IF EXISTS {source.index}",
                f"ALTER TABLE {source.table} DROP COLUMN IF EXISTS {self.COLUMN}",
                f"ALTER TABLE {source.table} {making}",
                f"CREATE INDEX {source.index} ON {source.table} USING gin ({self.COLUMN})",
                f"COMMENT ON INDEX {source.index} IS '{mark}'",
            ):
                cursor.execute(statement)

    def newest(self, stretch: Stretch, terms: Terms, most: int, skip: int = 0) -> list[int]:
        term = f"phraseto_tsquery('nomic', {self._bare('%s')})"
        asked = " && ".join([term] * len(terms.wanted) + [f"(!! {term})"] * len(terms.unwanted))
        words = f"{stretch.source.table}.{self.COLUMN}"
        given = [plain(each) for each in (*terms.wanted, *terms.unwanted)]
        matching = RawSQL(f"{words} @@ ({asked})", given, BooleanField())
        rows = stretch.rows.filter(matching, pk__gte=stretch.first, pk__lt=stretch.before).order_by("-pk")
        return list(rows.values_list("pk", flat=True)[skip : max(skip + most, self.LEAST_ASKED)])[:most]

    def _vector(self, source: SearchSource) -> str:
        lists = [rf"regexp_replace({name}::text, '\\.', ' ', 'g')" for name in source.lists]
        joined = " || ' ' || ".join([*source.columns, *lists])
        return f"to_tsvector('nomic', left({self._bare(_replacing(joined, PLAIN_FORMS))}, {INDEXED_CHARACTERS}))"

    def _bare(self, text: str) -> str:
        """Less accents and punctuation, as SQLite reads it. PostgreSQL would skip <this> and take and/or for a path."""
        unaccented = rf"regexp_replace(normalize({text}, NFD), '[\u0300-\u036f]', '', 'g')"
        return f"regexp_replace({unaccented}, '[[:punct:]]', ' ', 'g')"


def index() -> Fts5 | Gin:
    return Fts5() if connection.vendor == "sqlite" else Gin()


def put_in_place(**_: Any) -> None:
    tables = connection.introspection.table_names()
    with transaction.atomic(), connection.cursor() as cursor:
        for source in SOURCES.values():
            if source.table in tables:
                index().put_in_place(cursor, source)
