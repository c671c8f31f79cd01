"""The real command, as an ordinary role, on databases that an administrator has made in the run on PostgreSQL."""

import os
import shutil
import subprocess
import uuid
from contextlib import closing

import psycopg
import pytest
from django.db import connection

from bench.hosting import free_port
from games.engine.models import Game
from nomicsite import backups
from tests.faults.postgres import OWNER, needs_postgres
from tests.processes import COMMAND, eventually
from tests.table import Table

pytestmark = [needs_postgres, pytest.mark.process]


class Site:
    def __init__(self, folder):
        self.name, self.folder = f"site_{uuid.uuid4().hex}", folder
        self.host, self.port = connection.settings_dict["HOST"], connection.settings_dict["PORT"]

    def as_administrator(self, statement, *, inside=True):
        database = {"dbname": self.name} if inside else {}
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True, **database) as link:
            done = link.execute(statement)
            return done.fetchall() if done.description else None

    def create(self, options=""):
        self.as_administrator(
            f"CREATE DATABASE {self.name} OWNER {self.name} TEMPLATE template0 {options}", inside=False
        )

    def run(self, *words):
        env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "nomicsite.settings",
            "NOMICSITE_DATA_DIR": str(self.folder),
            "DATABASE_URL": f"postgres://{self.name}:secret@{self.host}:{self.port}/{self.name}",
        }
        return subprocess.run([*COMMAND, *words], env=env, capture_output=True, text=True, timeout=240)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    site.as_administrator(f"CREATE ROLE {site.name} LOGIN PASSWORD 'secret'", inside=False)
    yield site
    site.as_administrator(f"DROP DATABASE IF EXISTS {site.name} WITH (FORCE)", inside=False)
    site.as_administrator(f"DROP ROLE {site.name}", inside=False)


@pytest.mark.slow
def test_a_database_in_another_encoding_is_refused_before_anything_is_made(site):
    site.create("ENCODING 'SQL_ASCII' LOCALE 'C'")
    done = site.run("token", "ada")
    assert (done.returncode, "SQL_ASCII" in done.stderr, done.stderr.count("\n")) == (1, True, 1)
    assert site.as_administrator("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.slow
def test_a_locale_that_knows_only_ascii_is_warned_of(site):
    site.create("LOCALE 'C'")
    done = site.run("token", "ada")
    assert (done.returncode, "search will miss words" in done.stderr) == (0, True)


@pytest.mark.slow
def test_a_restore_leaves_alone_what_an_administrator_installed(site):
    site.create()
    assert (
        site.run("token", "ada").stderr
        == f"Creating a new, empty site in the PostgreSQL database {site.name} on {site.host}.\n"
    )
    site.as_administrator(
        "CREATE EXTENSION pg_stat_statements; CREATE SCHEMA extras; CREATE EXTENSION pg_trgm SCHEMA extras;"
        "CREATE TABLE of_an_extension AS SELECT 1; ALTER EXTENSION pg_trgm ADD TABLE of_an_extension;"
        "GRANT USAGE ON SCHEMA extras TO PUBLIC"
    )
    backup = site.run("backup").stdout.strip()
    site.as_administrator("UPDATE accounts_user SET username = 'eve'")
    done = site.run("restore", backup)
    assert (done.returncode, done.stderr) == (0, "")
    assert site.as_administrator("SELECT username FROM accounts_user") == [("ada",)]
    assert site.as_administrator("SELECT count(*) FROM pg_extension, of_an_extension") == [(3,)]


@pytest.mark.slow
def test_a_backup_by_a_pg_dump_newer_than_the_server_is_restored(transactional_db, settings, tmp_path, monkeypatch):
    def newer_dump(path, dump=backups.postgresql.dump):
        dump(path)
        path.write_bytes(b"SET a_future_timeout = 0;\n" + path.read_bytes())

    settings.DATA_DIR = tmp_path
    Table("blank", practice=False)
    monkeypatch.setattr(backups.postgresql, "dump", newer_dump)
    backup = backups.save(tmp_path / "newer")
    Game.objects.update(name="Changed")
    backups.restore(backup, tell=print)
    assert Game.objects.get().name == "A test"


@pytest.mark.parametrize(("given", "timeout"), [({}, "20s"), ({"options": "-c lock_timeout=3s"}, "3s")])
def test_each_connection_has_a_lock_timeout_which_the_operator_can_replace(db, given, timeout):
    with closing(connection.copy()) as link:
        link.settings_dict["OPTIONS"] |= given
        with link.cursor() as cursor:
            cursor.execute("SHOW lock_timeout")
            assert cursor.fetchone() == (timeout,)


@pytest.mark.skipif(not shutil.which("pgbouncer"), reason="needs pgbouncer")
@pytest.mark.slow
def test_the_site_runs_behind_pgbouncer_even_in_transaction_mode(site, tmp_path):
    site.create()
    port = free_port()
    (tmp_path / "pool.ini").write_text(
        f"[databases]\n{site.name} = host={site.host} port={site.port} user={site.name} password=secret\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    site.port = port
    pooler = subprocess.Popen(["pgbouncer", "--quiet", *(["--user", OWNER] if OWNER else []), tmp_path / "pool.ini"])
    try:
        eventually(lambda: "refused" not in site.run("token", "ada").stderr)
        backup = tmp_path / "backup"
        for words in (
            ["demo"],
            ["export", "example-aptomic"],
            ["backup", backup],
            ["restore", backup],
            ["token", "bob"],
        ):
            done = site.run(*words)
            assert done.returncode == 0, (words, done.stderr)
    finally:
        pooler.terminate()
        pooler.wait(60)
