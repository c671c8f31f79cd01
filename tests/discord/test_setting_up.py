"""The operator's keys, and the command that registers the slash commands."""

import dataclasses
import io
import os
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from nacl.signing import SigningKey

from nomicsite import applications
from tests.processes import COMMAND

SITE = "https://nomic.example.org"
DISCORD = {
    "NOMICSITE_DISCORD_APPLICATION_ID": "100000000000000001",
    "NOMICSITE_DISCORD_PUBLIC_KEY": SigningKey(bytes(32)).verify_key.encode().hex(),
    "NOMICSITE_DISCORD_BOT_TOKEN": "example.bot.token",
    "NOMICSITE_DISCORD_CLIENT_SECRET": "an-example-client-secret",
}
GITHUB = {"NOMICSITE_GITHUB_CLIENT_ID": "anExampleClientId123", "NOMICSITE_GITHUB_CLIENT_SECRET": "ab" * 20}


def read(monkeypatch, given, site=SITE):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    return applications.discord(site), applications.github(site)


def test_each_is_off_until_all_its_keys_are_given(monkeypatch):
    assert read(monkeypatch, {}) == (None, None)
    assert list(applications.for_allauth(*read(monkeypatch, GITHUB))) == ["github"]
    discord, _ = read(monkeypatch, DISCORD)
    assert (discord.id, discord.bot_token) == ("100000000000000001", "example.bot.token")
    assert "example" not in repr(discord)


@pytest.mark.parametrize("value", ["", "a wrong value"])
@pytest.mark.parametrize("name", [*DISCORD, *GITHUB])
def test_a_key_that_is_missing_or_wrong_is_named_and_never_shown(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be" if value else f"needs {name} too") as raised:
        read(monkeypatch, DISCORD | GITHUB | {name: value})
    assert "wrong value" not in str(raised.value)


def test_a_public_key_must_be_one(monkeypatch):
    with pytest.raises(ImproperlyConfigured, match="NOMICSITE_DISCORD_PUBLIC_KEY is not"):
        read(monkeypatch, DISCORD | {"NOMICSITE_DISCORD_PUBLIC_KEY": "0" * 64})


@pytest.mark.parametrize("keys", [DISCORD, GITHUB])
def test_keys_need_the_sites_address(monkeypatch, keys):
    with pytest.raises(ImproperlyConfigured, match="needs NOMICSITE_URL"):
        read(monkeypatch, keys, site="")


@pytest.mark.parametrize("name", ["NOMICSITE_DISCORD_TOKEN", "NOMICSITE_GITHUB_SECRET"])
def test_a_key_whose_name_is_misspelt_does_not_leave_its_application_quietly_off(monkeypatch, name):
    with pytest.raises(ImproperlyConfigured, match=f"{name} is not a setting. The keys are NOMICSITE_"):
        read(monkeypatch, {name: "example"})


def test_discord_needs_https_except_for_a_trial_on_this_machine(monkeypatch):
    assert all(read(monkeypatch, DISCORD | GITHUB, site="http://localhost:8000"))
    with pytest.raises(ImproperlyConfigured, match="NOMICSITE_URL must begin with https"):
        read(monkeypatch, DISCORD, site="http://nomic.example.org")


@pytest.mark.process
def test_serve_stops_at_a_half_given_application(tmp_path):
    env = os.environ | {"NOMICSITE_DATA_DIR": str(tmp_path), "NOMICSITE_DISCORD_BOT_TOKEN": "example.bot.token"}
    done = subprocess.run([*COMMAND, "serve"], env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr.startswith("nomicsite: NOMICSITE_DISCORD_BOT_TOKEN needs NOMICSITE_DISCORD_APPLICATION_ID and")


def test_one_command_registers_them_all_and_says_what_is_left_to_do(stand_in):
    stand_in.commands = {"old": {}}
    call_command("register_discord", stdout=(said := io.StringIO()))
    assert sorted(stand_in.commands) == ["do", "due", "proposal", "rule", "say", "state", "tie", "untie"]
    for address in ("/discord/interactions/", "/accounts/discord/login/callback/"):
        assert f"{SITE}{address}\n" in said.getvalue()
    assert f"client_id={stand_in.application}" in said.getvalue()


@pytest.mark.parametrize(
    ("key", "name"), [("id", "APPLICATION_ID"), ("public_key", "PUBLIC_KEY"), ("bot_token", "BOT_TOKEN")]
)
def test_it_names_a_key_that_is_not_the_applications(stand_in, settings, key, name):
    settings.DISCORD = dataclasses.replace(settings.DISCORD, **{key: "1234"})
    with pytest.raises(CommandError, match=f"NOMICSITE_DISCORD_{name}"):
        call_command("register_discord")
    assert stand_in.commands == {}


def test_it_says_when_discord_is_off_or_out_of_reach(stand_in, settings):
    settings.WEBHOOK_NETWORKS = []
    with pytest.raises(CommandError, match="Discord could not be reached"):
        call_command("register_discord")
    settings.DISCORD = None
    with pytest.raises(CommandError, match="Set NOMICSITE_DISCORD_APPLICATION_ID"):
        call_command("register_discord")
