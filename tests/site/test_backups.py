"""On whichever database the tests are using."""

import shutil
import sqlite3
import stat
import tarfile
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from nomicsite import database
from nomicsite.accounts.models import User
from tests.table import Table

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's file")
pytestmark = pytest.mark.skipif(connection.vendor != "sqlite" and not shutil.which("pg_dump"), reason="needs pg_dump")


@pytest.fixture
def club(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Table("blank", practice=False).join("ada")


def run(*words):
    said = StringIO()
    call_command(*map(str, words), stdout=said)
    return said.getvalue().strip()


@pytest.mark.slow
def test_a_backup_restores_the_site_and_its_key_and_the_restore_can_be_undone(club, settings, tmp_path):
    before, backup = club.read("posts/"), Path(run("backup"))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    club.bob.does("join")
    assert "Restored the site" in run("restore", backup)
    assert (club.read("posts/"), User.objects.filter(username="bob").exists()) == (before, False)
    assert (tmp_path / "secret-key").read_text() == settings.SECRET_KEY
    club.cy.does("join")
    run("restore", *tmp_path.glob("backups/before-restoring-*"))
    assert [member["name"] for member in club.read("members/")["results"]] == ["ada", "bob"]


def test_a_damaged_or_newer_backup_is_refused_and_changes_nothing(club, tmp_path):
    later = MigrationRecorder.Migration.objects.create(app="games", name="9999_later")
    newer = Path(run("backup", tmp_path / "newer"))
    later.delete()
    club.bob.does("join")
    whole = newer.read_bytes()
    for content in (b"", b"words", whole[:-20], whole[:-8] + bytes(8)):
        (tmp_path / "damaged").write_bytes(content)
        with pytest.raises(CommandError, match="is damaged"):
            run("restore", tmp_path / "damaged")
    with pytest.raises(CommandError, match="newer Nomicsite"):
        run("restore", newer)
    with pytest.raises(CommandError, match="there already"):
        run("backup", newer)
    assert club.status("bob") == "active"


@only_sqlite
def test_a_ruined_database_can_be_restored_over(club):
    backup = run("backup")
    connection.close()
    Path(connection.settings_dict["NAME"]).write_bytes(b"ruin" * 2000)
    assert "was damaged" in run("restore", backup)
    assert club.status("ada") == "active"


@only_sqlite
def test_the_site_is_saved_before_it_is_migrated_and_only_then(club, tmp_path, capsys):
    database.migrate()
    assert (capsys.readouterr().err, (tmp_path / "backups").exists()) == ("", False)
    call_command("migrate", "admin", "zero", verbosity=0)
    database.migrate()
    (backup,) = tmp_path.glob("backups/before-migrating-*")
    with tarfile.open(backup) as archive:
        (tmp_path / "saved").write_bytes(archive.extractfile("database").read())
    with closing(sqlite3.connect(tmp_path / "saved")) as saved:
        assert saved.execute("SELECT slug FROM games_game").fetchall() == [(club.slug,)]
        assert not saved.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_admin_log'").fetchall()
