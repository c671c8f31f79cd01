"""SQLite's own backup interface, which takes the same locks as any reader or writer, and so is safe beside them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from games.engine.time import clock


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
            reading.backup(writing)
    except sqlite3.Error as error:
        raise CommandError(f"SQLite could not copy the database: {error}.") from None


def dump(path: Path) -> None:
    _copy(_live(), path)


def load(path: Path) -> None:
    if not _is_sound(path):
        raise CommandError("The database in this backup is damaged. Nothing was restored.")
    connection.close()
    _copy(path, _live())


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.OperationalError as error:
        raise CommandError(f"SQLite could not read {path}: {error}.") from None
    except sqlite3.DatabaseError:
        return False


def set_aside_if_damaged() -> Path | None:
    """SQLite can neither copy such a file nor write over it, and that is when a restore is most wanted."""
    if _is_sound(_live()):
        return None
    connection.close()
    aside = _live().with_name(f"damaged-{clock.now():%Y%m%dT%H%M%SZ}.sqlite3")
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{_live()}{suffix}")).exists():
            file.rename(f"{aside}{suffix}")
    return aside
