"""Bringing the database up to date, for the commands that need one."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangosMigrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from games.engine.infra import shared_cache
from games.thread.search import indexes
from nomicsite import backups, postgresql

ADVISORY_LOCK = 0x6E6F6D6963


def check() -> None:
    if connection.vendor == "postgresql":
        postgresql.check_database(connection)


def tell_if_new() -> None:
    """A command that was not given the site's settings would otherwise start a second site in silence."""
    if not MigrationRecorder(connection).has_table():
        sys.stderr.write(f"Creating a new, empty site in {backups.location()}.\n")


def migrate() -> None:
    check()
    with _alone():
        tell_if_new()
        executor = MigrationExecutor(connection)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if plan:
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                sys.stderr.write(f"Migrating. The site as it was is in {backups.save_as('before-migrating')}.\n")
            call_command(DjangosMigrate(), interactive=False, verbosity=0, skip_checks=True)
        shared_cache.shared.put_in_place()
        indexes.put_in_place()


@contextmanager
def _alone() -> Iterator[None]:
    """Two commands may start together, on PostgreSQL even from two machines."""
    if connection.vendor == "postgresql":
        # The lock is a transaction's, on a connection of its own. A session's would be left behind in a pooler.
        with closing(connection.copy()) as holder:
            holder.set_autocommit(False)
            with holder.cursor() as cursor:
                # The other's migration may be long, and so may ours.
                cursor.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                holder.rollback()
    else:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (settings.DATA_DIR / "migrating.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
