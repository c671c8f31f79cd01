"""Telling the machine's faults from the program's. An outage is waited out, and is logged in a line, not a traceback."""

import errno
import logging
import sqlite3
import time
from dataclasses import dataclass

import psycopg
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2
REMINDER_SECONDS = 60
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
SQLITE_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_NOTADB,
)


def _is_outage(error: BaseException) -> bool:
    """Both drivers also call it "operational" when a statement is too large, which no waiting will mend."""
    match error:
        case sqlite3.Error():
            return getattr(error, "sqlite_errorcode", 0) & 0xFF in SQLITE_OUTAGES
        case psycopg.OperationalError():
            return not (error.sqlstate or "").startswith("54")
        case psycopg.InterfaceError() | psycopg.errors.ReadOnlySqlTransaction():
            return True
        case OperationalError() | InterfaceError():
            return error.__cause__ is None
        case _:
            return isinstance(error, OSError) and error.errno in NO_ROOM


def cause_of(error: BaseException | None) -> str | None:
    """The outage behind an error, in words. Rolling back after one often raises something else."""
    found = None
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        if _is_outage(error):
            found = str(error).strip().partition("\n")[0] or type(error).__name__
        error = error.__cause__ or error.__context__
    return found


@dataclass
class Outage:
    cause: str
    began: float
    told: float
    failures: int = 1


# It holds one outage or none. Threads share it, so each reads a slice, which another cannot empty under it.
_current: list[Outage] = []


def record_if_outage(error: BaseException | None) -> bool:
    """Whether it is an outage. Each process logs the first failure, and then one a minute."""
    cause = cause_of(error)
    if not cause:
        return False
    now = time.monotonic()
    for outage in _current[:1]:
        outage.cause = cause
        outage.failures += 1
        if now - outage.told > REMINDER_SECONDS:
            outage.told = now
            logger.error("The database is still failing, %d times so far: %s", outage.failures, cause)
        return True
    _current[:] = [Outage(cause, now, now)]
    logger.error("The database failed, and will be tried again: %s", cause)
    return True


def record_recovery() -> None:
    """For after a write, since a database with no room can still be read."""
    for outage in _current[:1]:
        _current.clear()
        seconds = time.monotonic() - outage.began
        logger.warning("The database works again, after %.0f s. Tries that failed: %d.", seconds, outage.failures)


def lately() -> bool:
    """Whether this process has met one in the last minute or two, and has written nothing since."""
    return any(time.monotonic() - outage.told < 2 * REMINDER_SECONDS for outage in _current[:1])
