"""SQLite has one writer at a time for the whole site, and no queue of its own: each waiting writer polls.

So a game that writes without a break would starve the others. These make writers take turns.
"""

import fcntl
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction

# A writer that has waited for a tenth of a second polls every 25 ms.
REST_SECONDS = 0.03
QUEUE_FILE = "writers.lock"
WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_is_taking_turns = ContextVar("is_taking_turns", default=False)
_is_in_passing = ContextVar("is_in_passing", default=False)
_later = ThreadPoolExecutor(1, thread_name_prefix="later-writes")


def let_other_writers_in() -> None:
    """For between the transactions of long work."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(REST_SECONDS)


@contextmanager
def writing_in_turn() -> Iterator[None]:
    """On SQLite, each transaction or lone write within this begins only after those that asked before it."""
    if connection.vendor != "sqlite" or _is_taking_turns.get():
        yield
        return
    token = _is_taking_turns.set(True)
    try:
        with connection.execute_wrapper(_in_turn):
            yield
    finally:
        _is_taking_turns.reset(token)


@contextmanager
def transaction_in_turn() -> Iterator[None]:
    with writing_in_turn(), transaction.atomic():
        yield


def _in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    if connection.in_atomic_block or _is_in_passing.get() or not sql.lstrip().startswith(WRITES):
        return execute(sql, *arguments)
    with _head_of_the_queue():
        return execute(sql, *arguments)


@contextmanager
def _head_of_the_queue() -> Iterator[None]:
    """Only the head polls. A writer that has just finished must join at the back, and so cannot slip in again."""
    asked = time.monotonic()
    with (settings.DATA_DIR / QUEUE_FILE).open("a") as queue:
        fcntl.flock(queue, fcntl.LOCK_EX)
        # Otherwise each writer in the queue would wait out the whole timeout, one after another.
        if time.monotonic() - asked > connection.settings_dict["OPTIONS"]["timeout"] / 2:
            raise OperationalError("database is locked")
        yield


def write_in_passing(write: Callable[[], object]) -> None:
    """For a reader's bookmark, which no page should wait for or fail by. If SQLite is busy, it is written later.

    It may be lost: another tab may have got there first, or the disk may be full.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with suppress(DatabaseError):
            write()
        return
    with suppress(DatabaseError):
        try:
            with _without_waiting():
                write()
        except OperationalError:
            _later.submit(_write_later, write)


@contextmanager
def _without_waiting() -> Iterator[None]:
    token = _is_in_passing.set(True)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            _is_in_passing.reset(token)
            cursor.execute(f"PRAGMA busy_timeout = {int(1000 * connection.settings_dict['OPTIONS']['timeout'])}")


def _write_later(write: Callable[[], object]) -> None:
    with closing(connection), suppress(DatabaseError), writing_in_turn():
        write()
