import secrets
from datetime import timedelta

import pytest

from games.archive.exports.exporter import as_file
from games.language import limits
from tests.hiding.readers import download, hide, imported, places_with
from tests.scripts.market import market_with, perform, state
from tests.table import Table, day


@pytest.fixture
def busy(market):
    perform(market.ada, "plant")
    market.wait(days=2)
    perform(market.bob, "plant")
    return market


@pytest.mark.slow
def test_one_long_wait_equals_many_short_ones(db, monkeypatch):
    with monkeypatch.context() as one_seed:
        one_seed.setattr(secrets, "token_hex", lambda length: "5e" * length)
        long, short = market_with(slug="long"), market_with(slug="short")
    for table in (long, short):
        perform(table.ada, "plant")
        perform(table.bob, "plant")
    long.wait(days=8)
    for _ in range(32):
        short.wait(hours=6)
    assert state(long) == state(short)
    assert long.game.motions.filter(status="carried").count() == 8
    assert long.said(100) == short.said(100)


@pytest.mark.slow
def test_timers_and_motions_go_on_in_an_imported_game(busy):
    moved = imported(as_file(busy.game, secrets=True).encode())
    assert state(moved) == state(busy)
    for table in (busy, moved):
        table.wait(days=3)
    # It has a seed of its own, so the scores that dice gave are left out.
    assert state(moved)[1:] == state(busy)[1:]
    assert moved.read("motions/1/")["status"] == "carried"


@pytest.mark.slow
def test_a_practice_copy_has_timers_and_motions_of_its_own(busy):
    copy = Table.of(busy.keeper.api.post(f"/api/v1/games/{busy.slug}/copies/").json()["slug"])
    assert state(copy) == state(busy)
    copy.bob.does("answer", motion=1, choice="no")
    copy.wait(days=2)
    assert [each["ripe"] for _, _, each in state(copy)[1]] == [True, True]
    assert (copy.read("motions/1/")["status"], busy.read("motions/1/")["status"]) == ("failed", "open")


def test_a_pause_delays_timers_and_motions(busy):
    busy.keeper.does("pause", reason="A holiday")
    busy.wait(days=10)
    busy.keeper.does("resume", reason="Back again")
    assert busy.game.motions.get().closes_at == day(12) + timedelta(hours=30)
    assert busy.game.deadlines.get(kind__contains="timer").at == day(14)


def test_a_keeper_cancels_a_timer_and_a_motion(busy):
    busy.keeper.does("cancel-timer", timer=busy.game.timers.get().number, reason="A slip")
    busy.keeper.does("cancel-motion", motion=1, reason="A slip")
    busy.wait(days=5)
    assert [each["ripe"] for _, _, each in state(busy)[1]] == [True, False]
    assert (busy.read("motions/1/")["status"], busy.bob.dues) == ("withdrawn", [])


def test_scripts_rest_while_nobody_posts_and_wake_when_someone_does(db, monkeypatch):
    monkeypatch.setattr(limits, "POSTS_UNWATCHED", 5)
    table = market_with('@every("1 hour")\ndef tick():\n    game.pot += 1')
    table.wait(days=9)
    assert "scripts rest" in table.said()
    assert table.game.posts.count() < 15
    table.ada.does("say", text="Hello")
    table.wait(hours=1)
    assert "pot" in table.said().lower()


@pytest.mark.slow
def test_what_a_player_typed_is_hidden_wherever_a_script_put_it(market):
    perform(market.ada, "beg", plea="Gadzooks")
    assert "Gadzooks" in market.bob.sees("motions/1/")
    hide(market, market.game.posts.filter(action="perform").get().number)
    assert places_with("Gadzooks", market) == []
    for text in (
        market.bob.sees("motions/1/"),
        market.bob.sees("clock/"),
        market.bob.sees(),
        download(market).decode(),
    ):
        assert "Gadzooks" not in text


def test_a_pause_skips_a_time_of_day_and_does_not_shift_it(market):
    market.keeper.does("pause")
    market.wait(days=2, hours=3)
    market.keeper.does("resume")
    assert market.game.deadlines.get(kind="script-recurs").at == day(3) - timedelta(hours=5)
