import io
import threading
from concurrent.futures import Future
from ipaddress import ip_network

import pytest
from django.core.management import call_command
from django.test import Client

from games.discord import answers, deferring
from nomicsite.applications import DiscordApplication
from tests.discord.club import Club
from tests.discord.stand_in.server import Discord, over_http
from tests.table import DAY_ZERO

ENDPOINT = "/discord/interactions/"


@pytest.fixture
def stand_in(settings):
    """Discord, with the site set up to talk to it."""
    with Discord() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        keys = (server.application, server.public_key, server.bot_token, server.client_secret)
        settings.DISCORD = DiscordApplication(*keys, api=f"{server.url}/api/v10")
        settings.SITE_URL = "https://nomic.example.org"
        settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
        yield server
        server.shutdown()


class OnThisThread:
    """Another thread would not see the test's transaction."""

    def submit(self, _, interaction):
        done = Future()
        done.set_result(answers.answer(interaction))
        return done


@pytest.fixture
def discord(db, stand_in, time_machine, monkeypatch, caplog):
    """With the commands registered. Its interactions go to the site in this process, on a stopped clock."""

    def post(headers, body):
        response = Client(enforce_csrf_checks=True).post(ENDPOINT, body, "application/json", headers=headers)
        return response.status_code, response.content

    time_machine.move_to(DAY_ZERO, tick=False)
    monkeypatch.setattr(deferring, "_workers", OnThisThread())
    stand_in.endpoint = post
    call_command("register_discord", stdout=io.StringIO())
    yield stand_in
    assert [each for each in stand_in.refusals if each["code"] == 50035] == []
    assert [each.exc_text for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


@pytest.fixture
def live_discord(live_server, stand_in):
    """Its interactions go over HTTP, to a site with all its threads."""
    stand_in.endpoint = over_http(f"{live_server.url}{ENDPOINT}")
    call_command("register_discord", stdout=io.StringIO())
    return stand_in


@pytest.fixture
def club(discord):
    return Club(discord)
