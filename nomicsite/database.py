"""Bringing the database up to date, for the commands that need one."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangosMigrate
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration, RunPython, RunSQL, SeparateDatabaseAndState
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from games.engine.infra import shared_cache
from games.thread.search import indexes
from nomicsite import backups, postgresql

ADVISORY_LOCK = 0x6E6F6D6963
ONLY_MEND_OLD_ROWS = ("auth", "contenttypes", "account")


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
        plan = [migration for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]
        if not connection.introspection.table_names() and only_make_tables(plan):
            make_tables(connection, plan)
            emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
        elif plan:
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                sys.stderr.write(f"Migrating. The site as it was is in {backups.save_as('before-migrating')}.\n")
            call_command(DjangosMigrate(), interactive=False, verbosity=0, skip_checks=True)
        shared_cache.shared.put_in_place()
        indexes.put_in_place()


def only_make_tables(plan: list[Migration]) -> bool:
    """Whether they would leave a new database as its models say. Mark a step that only mends old rows `elidable`."""
    return not any(
        isinstance(step, RunPython | RunSQL | SeparateDatabaseAndState) and not step.elidable
        for migration in plan
        if migration.app_label not in ONLY_MEND_OLD_ROWS
        for step in migration.operations
    )


def make_tables(link: BaseDatabaseWrapper, plan: list[Migration]) -> None:
    """Straight from the models, which takes a tenth of the time that going through the migrations would."""
    labels, recorder = {migration.app_label for migration in plan}, MigrationRecorder(link)
    with link.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            if model._meta.app_label in labels and model._meta.can_migrate(link):
                editor.create_model(model)
        done = [key for migration in plan for key in (*migration.replaces, (migration.app_label, migration.name))]
        recorder.migration_qs.bulk_create(recorder.Migration(app=label, name=name) for label, name in done)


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
