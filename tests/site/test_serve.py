"""The real command, on a loopback port and a SQLite file of its own."""

import contextlib
import http.client
import json
import os
import signal
import socket
import sqlite3
import subprocess

import pytest

from bench.hosting import free_port
from games.engine import limits
from nomicsite import data
from tests.processes import COMMAND, children, eventually, living

pytestmark = pytest.mark.process


@pytest.fixture
def env(tmp_path):
    own = {"NOMICSITE_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "nomicsite.settings", "DATABASE_URL": ""}
    return os.environ | own


def ask(port, path, body=None, token=None):
    """A body goes in chunks, as some clients send it, and under a charset that must be ignored."""
    with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as link:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json; charset=hex"}
        link.request("POST" if body else "GET", path, body and iter([json.dumps(body).encode()]), headers)
        return link.getresponse().status
    return None


@pytest.mark.slow
def test_it_restarts_its_children_meets_a_deadline_unvisited_and_stops_on_a_signal(env, tmp_path):
    port = free_port()
    server = subprocess.Popen([*COMMAND, "serve", "--bind", f"127.0.0.1:{port}"], env=env)
    try:
        token = subprocess.check_output([*COMMAND, "token", "ada"], env=env, text=True).strip()
        eventually(lambda: ask(port, "/healthz") == 200)
        killed = children(server)
        assert len(killed) == 2
        for pid in killed:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: len(children(server) - killed) == 2 and ask(port, "/healthz") == 200)
        groups = killed | children(server)

        # The answer must reach a client that is still sending.
        assert ask(port, "/api/v1/games/", "a" * 3 * limits.REQUEST_BYTES, token) == 413

        game = {"name": "Quick", "preset": "aptomic", "settings": {"game.start_delay": "1 second"}}
        assert ask(port, "/api/v1/games/?after=0", game, token) == 201
        with contextlib.closing(sqlite3.connect(tmp_path / "nomicsite.sqlite3")) as database:
            eventually(lambda: database.execute("SELECT 1 FROM games_post WHERE author_id IS NULL").fetchall())
    finally:
        server.terminate()
        status = server.wait(60)
    assert status == 0
    eventually(lambda: not [pid for pid, _, group in living() if group in groups])


@pytest.mark.slow
def test_a_new_key_starts_its_children_afresh_and_none_outlives_a_supervisor_that_is_killed(env, tmp_path):
    port = free_port()
    server = subprocess.Popen([*COMMAND, "serve", "--bind", f"127.0.0.1:{port}"], env=env)
    try:
        eventually(lambda: ask(port, "/healthz") == 200)
        before = children(server)
        (tmp_path / data.KEY_FILE).write_text("the key of a backup " * 4)
        eventually(lambda: len(children(server) - before) == 2 and ask(port, "/healthz") == 200)
        groups = before | children(server)
        assert children(server).isdisjoint(before)
    finally:
        server.kill()
        server.wait()
    eventually(lambda: not [pid for pid, _, group in living() if group in groups], within=30)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "Cannot listen on 127.0.0.1"),
        ({"DATABASE_URL": "mysql://name"}, "DATABASE_URL must be PostgreSQL's"),
        ({"DATABASE_URL": "postgres://user:pass/word@127.0.0.1/name"}, "DATABASE_URL cannot be read"),
        ({"NOMICSITE_TASK_WORKERS": "many"}, "NOMICSITE_TASK_WORKERS must be a whole number"),
        ({"NOMICSITE_TRUSTED_PROXIES": "nginx"}, "NOMICSITE_TRUSTED_PROXIES takes addresses"),
    ],
)
def test_a_taken_port_or_a_bad_variable_is_told_in_a_line(env, given, message):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bind = f"127.0.0.1:{taken.getsockname()[1]}"
        done = subprocess.run([*COMMAND, "serve", "--bind", bind], env=env | given, capture_output=True, text=True)
    assert (done.returncode, message in done.stderr, done.stderr.count("\n")) == (1, True, 1)


@pytest.mark.slow
def test_so_is_a_database_that_does_not_answer(env):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env["DATABASE_URL"] = f"postgres://user@127.0.0.1:{deaf.getsockname()[1]}/name"
        done = subprocess.run([*COMMAND, "serve", "--only", "worker"], env=env, capture_output=True, text=True)
    assert (done.returncode, "the database failed" in done.stderr, done.stderr.count("\n")) == (1, True, 1)


@pytest.mark.slow
def test_an_https_site_passes_djangos_checks_for_deployment_with_none_silenced(env):
    env |= {"NOMICSITE_URL": "https://nomic.example.org", "NOMICSITE_HSTS": "preload", "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    done = subprocess.run([*COMMAND, "check", "--deploy", "--fail-level", "WARNING"], env=env, capture_output=True)
    assert b"no issues (0 silenced)" in done.stdout, done.stderr


@pytest.mark.slow
def test_backup_makes_no_site_and_a_command_that_makes_one_says_so(env, tmp_path):
    def run(*words):
        command = [*COMMAND, "--env-file", tmp_path / "site.env", *words]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    assert "Cannot read the settings" in run("invite").stderr
    folder = tmp_path / "R&D $1"
    (tmp_path / "site.env").write_text(f"NOMICSITE_DATA_DIR={folder}\n")
    refused = run("backup")
    assert (refused.returncode, f"no site in {folder}" in refused.stderr, folder.exists()) == (1, True, False)
    assert f"Creating a new, empty site in the SQLite file {folder}/nomicsite.sqlite3.\n" in run("invite").stderr
    assert "has no accounts" in run("backup").stderr
