"""The cache that all the site's processes share. Each operation is one statement, so a race cannot upset a count.

Django's own caches in files and in a table read and then write. Nothing here outlasts a crash for certain, so
nothing here waits for the disk.
"""

import os
import pickle
import sqlite3
import time
from abc import ABC, abstractmethod
from typing import Any, cast

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.db import connection

NEVER = 1e18
COLUMNS = "name text PRIMARY KEY, value bytea, count bigint NOT NULL DEFAULT 0, expires double precision NOT NULL"
PUT = """
    INSERT INTO shared_cache (name, value, expires) VALUES (%s, %s, %s)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value, expires = excluded.expires
"""
COUNT = """
    INSERT INTO shared_cache (name, count, expires) VALUES (%s, 1, %s)
    ON CONFLICT (name) DO UPDATE SET count = shared_cache.count + 1 RETURNING count
"""


class SharedCache(BaseCache, ABC):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location

    @abstractmethod
    def run(self, statement: str, *values: Any) -> list[Any]:
        """Gives the first column."""

    @abstractmethod
    def put_in_place(self) -> None: ...

    def _row(self, key: str, value: Any, timeout: Any, version: int | None) -> tuple[str, bytes, float]:
        return self.make_key(key, version), pickle.dumps(value), self.get_backend_timeout(timeout) or NEVER

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        statement = "SELECT value FROM shared_cache WHERE name = %s AND expires > %s"
        found = self.run(statement, self.make_key(key, version), time.time())
        return pickle.loads(found[0]) if found else default  # noqa: S301

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        self.run(PUT, *self._row(key, value, timeout, version))

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        """django-allauth's limits take their lock with this."""
        statement = f"{PUT} WHERE shared_cache.expires <= %s RETURNING 1"
        return bool(self.run(statement, *self._row(key, value, timeout, version), time.time()))

    def delete(self, key: str, version: int | None = None) -> bool:
        return bool(self.run("DELETE FROM shared_cache WHERE name = %s RETURNING 1", self.make_key(key, version)))

    def clear(self) -> None:
        self.run("DELETE FROM shared_cache")

    def count(self, name: str, seconds: int) -> int:
        """Adds one to a counter, which is kept for at least so long. It shares no name with the values."""
        return int(self.run(COUNT, f"count:{name}", time.time() + seconds)[0])

    def forget_expired(self) -> None:
        self.run("DELETE FROM shared_cache WHERE expires <= %s", time.time())


class InPostgreSQL(SharedCache):
    def put_in_place(self) -> None:
        self.run(f"CREATE UNLOGGED TABLE IF NOT EXISTS shared_cache ({COLUMNS})")

    def run(self, statement: str, *values: Any) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(statement, values)
            if cursor.description is None:
                return []
            return [row[0] for row in cursor.fetchall()]


class InAFile(SharedCache):
    """Not the games' file, where each write would take their lock. Django gives each thread a cache of its own."""

    link: sqlite3.Connection
    opened_by: int | None = None

    def put_in_place(self) -> None:
        self._opened().close()

    def _opened(self) -> sqlite3.Connection:
        link = sqlite3.connect(self.location, timeout=20, isolation_level=None, check_same_thread=False)
        link.executescript(
            f"PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; CREATE TABLE IF NOT EXISTS shared_cache ({COLUMNS})"
        )
        return link

    def run(self, statement: str, *values: Any) -> list[Any]:
        # A connection must not be used across a fork.
        if self.opened_by != os.getpid():
            self.link = self._opened()
            self.opened_by = os.getpid()
        return [row[0] for row in self.link.execute(statement.replace("%s", "?"), values)]


shared = cast("SharedCache", cache)
