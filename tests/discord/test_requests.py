"""Signatures, repeats, and the three seconds."""

import json
import threading

import pytest
from django.test import Client
from nacl.signing import SigningKey

from games.discord import answers, deferring
from games.discord.forms import flow
from games.discord.wire import client
from games.engine.actions import door
from tests.discord.club import Club
from tests.discord.conftest import ENDPOINT
from tests.discord.stand_in import rules
from tests.processes import eventually
from tests.table import day, race

PING = b'{"type": 1}'


def test_a_signed_ping_is_answered(discord):
    assert discord.interact({"type": 1})[0] == {"type": 1}


@pytest.mark.parametrize(("age", "status"), [(300, 200), (301, 401), (-300, 200), (-301, 401)])
def test_a_signature_is_good_for_five_minutes(discord, age, status):
    assert discord.endpoint(discord.signed(PING, age), PING)[0] == status


@pytest.mark.parametrize(
    "spoilt",
    [
        {"X-Signature-Ed25519": ""},
        {"X-Signature-Ed25519": "zz" * 64},
        {"X-Signature-Ed25519": "00" * 64},
        {"X-Signature-Timestamp": ""},
        {"X-Signature-Timestamp": "9" * 5000},
        {"X-Signature-Timestamp": str(int(day(0).timestamp()) + 1)},
    ],
)
def test_a_bad_signature_is_refused_before_any_query(discord, django_assert_num_queries, spoilt):
    with django_assert_num_queries(0):
        assert discord.endpoint(discord.signed(PING) | spoilt, PING)[0] == 401


def test_a_move_that_is_altered_or_signed_by_another_key_is_not_made(club, discord):
    said = club.ada.interaction(rules.COMMAND, {"name": "say", "options": [{"name": "text", "value": "Hello"}]})
    body, before = json.dumps(said).encode(), club.last_post
    assert discord.endpoint(discord.signed(body), body.replace(b"Hello", b"Hullo"))[0] == 401
    discord.key = SigningKey.generate()
    assert discord.endpoint(discord.signed(body), body)[0] == 401
    assert club.last_post == before


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b'{"type": 99}', b'{"type": 2, "data": {}}', b"[" * 100_000])
def test_what_is_signed_and_is_no_interaction_is_malformed(discord, body):
    assert discord.endpoint(discord.signed(body), body)[0] == 400


def test_with_no_keys_there_is_no_endpoint_and_no_page(table):
    assert Client().post(ENDPOINT, PING, "application/json").status_code == 404
    assert table.keeper.client.get(table.url("discord/")).status_code == 404
    assert "/discord/" not in table.keeper.sees("members/")


@pytest.mark.parametrize("forgets", [False, True])
def test_an_interaction_that_is_sent_twice_acts_once_even_if_the_cache_is_lost(club, discord, forgets):
    club.ada.runs("say", text="Once")
    if forgets:
        answers.cache.clear()
    _, again = discord.interact(club.ada.sent, club.channel)
    assert club.table.game.posts.filter(text="Once").count() == 1
    assert ("posted" if forgets else "answered already") in again.text


def test_a_refused_press_is_not_taken_when_it_is_sent_again(club, discord):
    club.table.ada.proposes()
    posted = club.shown("made proposal 1")
    club.table.keeper.does("pause")
    assert "paused" in club.bob.presses(posted, "Yes").text
    club.table.keeper.does("resume")
    discord.interact(club.bob.sent, club.channel, posted)
    assert club.table.proposal(1)["tally"]["yes"] == 0


def test_a_player_who_is_too_quick_is_told_when_to_try_again_and_keeps_their_words(club, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(answers, "USES", answers.Rate("commands and buttons", 1, 60, "a minute"))
    form = club.ada.runs("say")
    refused = form.submit(your_post="A long thought")
    assert "Try again in 60 seconds" in refused.text
    assert "A long thought" in refused.text
    settings.RATE_LIMITS = False
    assert club.ada.presses(refused, "Back to the form").buttons[0] == "Fill it in"


def test_a_fault_is_logged_and_the_players_words_come_back(club, monkeypatch, caplog):
    monkeypatch.setattr(door, "act", None)
    told = club.ada.runs("say", text="A long thought")
    assert "The fault is the site's" in told.text
    assert "A long thought" in told.text
    assert "An interaction from Discord failed" in caplog.text
    caplog.clear()


def test_half_an_emoji_and_a_nul_are_stored_as_unknown_characters(club):
    club.ada.send(rules.COMMAND, {"name": "say", "options": [{"name": "text", "value": "a\ud83d\0"}]})
    assert club.last_post.text == "a��"


@pytest.fixture
def slow_club(live_discord, monkeypatch):
    """The site's work waits until the site has given its first response."""
    club, real, over_http = Club(live_discord), answers.answer, live_discord.endpoint
    responded = threading.Event()

    def held_up(interaction):
        responded.wait(60)
        return real(interaction)

    def endpoint(headers, body):
        responded.clear()
        answer = over_http(headers, body)
        responded.set()
        return answer

    monkeypatch.setattr(answers, "answer", held_up)
    monkeypatch.setattr(deferring, "PATIENCE_SECONDS", 0)
    live_discord.endpoint = endpoint
    return club


@pytest.mark.slow
def test_slow_work_is_deferred_in_private_and_its_answer_follows(slow_club):
    ada = slow_club.ada
    told = ada.runs("say", text="Slowly")
    assert (ada.response_type, told.only_for, told.text) == (5, ada.id, "**ada** posted.")
    assert ada.types("do", action="") == {}

    ready = ada.runs("do", action="roll")
    assert ready.buttons == ["Open the form"]

    draft = ada.runs("do", action="resign")
    assert ada.presses(draft, draft.buttons[0]) is draft
    assert (ada.response_type, draft.buttons) == (6, [f"Post {slow_club.last_post.number}"])


@pytest.mark.slow
def test_a_form_that_came_late_opens_from_its_button(live_discord, monkeypatch):
    club, real, free = Club(live_discord), flow.begin, threading.Event()
    monkeypatch.setattr(flow, "begin", lambda *given: free.wait(60) and real(*given))
    live_discord.is_timed = True
    threading.Timer(3.2, free.set).start()
    ready = club.ada.runs("say")
    assert club.ada.response_type == 5
    assert "posted" in club.ada.presses(ready, "Open the form").submit(your_post="At last").text


@pytest.mark.slow
def test_a_double_click_on_a_form_acts_once(live_discord):
    club = Club(live_discord)
    form = club.ada.does("roll")
    race(*[lambda: form.submit(dice="1d6", what_it_decides="Who pours")] * 4)
    assert club.table.game.posts.filter(action="roll").count() == 1


def test_a_late_answer_that_overtakes_its_deferral_is_tried_again(club, discord, monkeypatch):
    waiting = club.ada.runs("due")
    token = club.ada.sent["token"]
    original = discord.originals.pop(token)
    monkeypatch.setattr(client.time, "sleep", lambda _: discord.originals.update({token: original}))
    client.answer_late(discord.application, token, {"content": "Late"})
    assert eventually(lambda: waiting.text == "Late", within=0)
    assert [each["code"] for each in discord.refusals] == [10015]


def test_a_site_that_is_swamped_says_so_at_once(club, monkeypatch):
    monkeypatch.setattr(deferring, "_places", threading.Semaphore(0))
    assert club.ada.runs("say", text="Hello").text == f"{deferring.BUSY}\nHello"
