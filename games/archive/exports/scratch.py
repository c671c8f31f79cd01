"""Dictionaries that are kept in a temporary file, so that a long game takes no more memory than a short one.

The file is SQLite's own temporary database. It has no name, so even a process that is killed leaves nothing.
"""

import itertools
import pickle
import sqlite3
import weakref
from collections.abc import Iterable, Iterator, MutableMapping
from typing import Any

SCHEMA = """
    PRAGMA temp_store = FILE;
    PRAGMA journal_mode = OFF;
    CREATE TABLE entries (owner, key, pair);
    CREATE UNIQUE INDEX by_key ON entries (owner, key);
    CREATE INDEX in_order ON entries (owner);
    CREATE TABLE grouped (owner, key, row);
    CREATE INDEX by_group ON grouped (owner, key);
    BEGIN;
"""


def _loaded(stored: bytes) -> Any:
    return pickle.loads(stored)  # noqa: S301


def _key(key: Any) -> str:
    """Like a dictionary, it raises TypeError for a list."""
    hash(key)
    return ascii(key)


class Scratch:
    """The file. It goes once nothing that is kept in it is in use."""

    def __init__(self) -> None:
        database = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        weakref.finalize(self, database.close)
        database.executescript(SCHEMA)
        self.execute = database.execute
        self.new_owner = itertools.count().__next__

    def dictionary(self, pairs: Iterable[tuple[Any, Any]] = ()) -> "DiskDict":
        made = DiskDict(self)
        made.update(pairs)
        return made

    def sorted(self, rows: Iterable[dict[str, Any]], column: str) -> Iterator[dict[str, Any]]:
        """By a column of whole numbers. Rows that tie keep their order."""
        owner = self.new_owner()
        for row in rows:
            if not isinstance(row[column], int):
                raise TypeError
            self.execute("INSERT INTO grouped VALUES (?, ?, ?)", (owner, row[column], pickle.dumps(row)))
        for (stored,) in self.execute("SELECT row FROM grouped WHERE owner = ? ORDER BY key, rowid", (owner,)):
            yield _loaded(stored)


class DiskDict(MutableMapping[Any, Any]):
    """Its keys keep their order, as a dictionary's do. A value is a copy, so to change one is to set it again."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._owner = scratch.new_owner()

    def __getitem__(self, key: Any) -> Any:
        query = "SELECT pair FROM entries WHERE owner = ? AND key = ?"
        found = self._scratch.execute(query, (self._owner, _key(key))).fetchone()
        if found is None:
            raise KeyError(key)
        return _loaded(found[0])[1]

    def __setitem__(self, key: Any, value: Any) -> None:
        query = "INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT (owner, key) DO UPDATE SET pair = excluded.pair"
        self._scratch.execute(query, (self._owner, _key(key), pickle.dumps((key, value))))

    def __delitem__(self, key: Any) -> None:
        query = "DELETE FROM entries WHERE owner = ? AND key = ?"
        if not self._scratch.execute(query, (self._owner, _key(key))).rowcount:
            raise KeyError(key)

    def __len__(self) -> int:
        return int(self._scratch.execute("SELECT count(*) FROM entries WHERE owner = ?", (self._owner,)).fetchone()[0])

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self.pairs())

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        """As `items`, in one query."""
        for (pair,) in self._scratch.execute("SELECT pair FROM entries WHERE owner = ? ORDER BY rowid", (self._owner,)):
            yield _loaded(pair)


class Groups:
    """Rows by the value in one of their columns. A value that no row has gives an empty group."""

    def __init__(self, scratch: Scratch, rows: Iterable[dict[str, Any]], column: str) -> None:
        self._scratch = scratch
        self._owner = scratch.new_owner()
        self._column = column
        for row in rows:
            scratch.execute("INSERT INTO grouped VALUES (?, ?, ?)", (self._owner, _key(row[column]), pickle.dumps(row)))

    def of(self, value: Any) -> Iterator[dict[str, Any]]:
        query = "SELECT row FROM grouped WHERE owner = ? AND key = ? ORDER BY rowid"
        for (stored,) in self._scratch.execute(query, (self._owner, _key(value))):
            yield _loaded(stored)

    def values(self) -> Iterator[Any]:
        """In the order in which they first appear."""
        firsts = "SELECT min(rowid) FROM grouped WHERE owner = ? GROUP BY key"
        query = f"SELECT row FROM grouped WHERE rowid IN ({firsts}) ORDER BY rowid"  # noqa: S608
        for (stored,) in self._scratch.execute(query, (self._owner,)):
            yield _loaded(stored)[self._column]
