"""Bringing the database up to date, for the commands that need one."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.engine import caching
from games.thread.search import indexes
from nomicsite import backups

ADVISORY_LOCK = 0x6E6F6D6963


def migrate() -> None:
    with _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                sys.stderr.write(f"Migrating. The site as it was is in {backups.save_as('before-migrating')}.\n")
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        caching.shared.put_in_place()
        indexes.put_in_place()


@contextmanager
def _alone() -> Iterator[None]:
    """Two commands may start together, on PostgreSQL even from two machines."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # The other's migration may be long.
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            cursor.execute("RESET lock_timeout")
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (settings.DATA_DIR / "migrating.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
