"""The real command, with its worker's own threads."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from bench.hosting import free_port
from tests.processes import COMMAND, eventually
from tests.push.service import PushService

pytestmark = [pytest.mark.process, pytest.mark.slow]
NOTE_EVERY_CALL = """
import os, sys

def note(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        with open(os.environ["CALLS"], "a") as calls:
            print(arguments[1], file=calls)

sys.addaudithook(note)
"""


@pytest.fixture
def env(tmp_path):
    own = {"DJANGO_SETTINGS_MODULE": "nomicsite.settings", "DATABASE_URL": "", "NOMICSITE_DATA_DIR": str(tmp_path)}
    return os.environ | own


@contextmanager
def serving(env, bind, *flags):
    running = subprocess.Popen([*COMMAND, "serve", "--bind", bind, *flags], env=env)
    try:
        yield
    finally:
        running.terminate()
        running.wait(60)


class Player:
    def __init__(self, env, name, bind):
        self.bind = bind
        self.token = subprocess.check_output([*COMMAND, "token", name], env=env, text=True).strip()

    def asks(self, path, **sent):
        method, headers = "POST" if sent else "GET", {"Authorization": f"Bearer {self.token}"}
        answer = requests.request(method, f"http://{self.bind}/api/v1/{path}", json=sent or None, headers=headers)
        assert answer.ok, answer.text
        return answer.json()

    def gets_the_key(self):
        try:
            return self.asks("notices/push-key/")["public_key"]
        except requests.ConnectionError:
            return None

    def proposes_in_a_new_game(self, period):
        self.asks("games/", name="Owls", preset="blank", settings={"proposals.period": period})
        self.asks("games/owls/actions/join/", comment="")
        self.asks("games/owls/actions/propose/", title="Hats", text="Hats are worn.")


def test_a_reminder_reaches_the_push_service_with_nobody_visiting(env):
    env |= {"NOMICSITE_WEBHOOK_NETWORKS": "127.0.0.1"}
    bind = f"127.0.0.1:{free_port()}"
    ada = Player(env, "ada", bind)
    with PushService() as service, PushService() as stalled:
        stalled.free.clear()
        with serving(env, bind, "--only", "web"):
            key = eventually(ada.gets_the_key)
            phone = service.subscribe(key)
            for subscription in (stalled.subscribe(key), phone):
                ada.asks("notices/devices/", kinds=["reminder"], **subscription.fields)
            ada.proposes_in_a_new_game("60 seconds")
        assert service.requests == 0
        with serving(env, bind, "--only", "worker"):
            [message] = eventually(lambda: phone.messages, 90)
            assert eventually(lambda: stalled.requests, 10) == 1
    assert (message["title"], message["url"]) == ("Owls", "/games/owls/proposals/1/")
    assert message["body"].startswith("Reminder: Vote on proposal 1")


def test_the_site_calls_nobody_until_a_player_adds_a_device(env, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NOTE_EVERY_CALL)
    calls = tmp_path / "calls"
    calls.touch()
    env |= {"PYTHONPATH": str(tmp_path), "CALLS": str(calls)}
    bind = f"127.0.0.1:{free_port()}"
    ada = Player(env, "ada", bind)
    with serving(env, bind):
        key = eventually(ada.gets_the_key)
        ada.proposes_in_a_new_game("8 seconds")
        eventually(lambda: ada.asks("games/owls/proposals/1/")["status"] != "open")
        assert ada.asks("notices/")["results"]
    assert calls.read_text() == ""
    with PushService() as service, serving(env | {"NOMICSITE_WEBHOOK_NETWORKS": "127.0.0.1"}, bind):
        eventually(ada.gets_the_key)
        phone = service.subscribe(key)
        ada.asks(f"notices/devices/{ada.asks('notices/devices/', **phone.fields)['id']}/test/", now=True)
        eventually(lambda: phone.messages, 60)
    assert str(service.server_port) in calls.read_text()


def test_a_backup_carries_the_signing_key_to_a_new_machine(env, tmp_path):
    def run(folder, *words):
        there = env | {"NOMICSITE_DATA_DIR": str(tmp_path / folder)}
        return subprocess.check_output([*COMMAND, *words], env=there, text=True).splitlines()[-1]

    show_the_key = ("shell", "-c", "from games.push import encryption; print(encryption.public_key())")
    run("old", "token", "ada")
    assert run("new", *show_the_key) != run("old", *show_the_key)
    run("new", "restore", run("old", "backup"))
    assert run("new", *show_the_key) == run("old", *show_the_key)


def test_a_wrong_setting_stops_the_site_and_is_named(env):
    done = subprocess.run([*COMMAND, "serve"], env=env | {"NOMICSITE_PUSH": "yes"}, capture_output=True, text=True)
    assert done.returncode != 0
    assert done.stderr.strip().endswith("NOMICSITE_PUSH must be on or off, and not 'yes'.")
    assert "Traceback" not in done.stderr


def test_an_idle_site_loads_no_cryptography(env):
    asked = "import sys, nomicsite.wsgi; print([name for name in ('cryptography', 'jwt') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", asked], env=env, text=True).strip() == "[]"
