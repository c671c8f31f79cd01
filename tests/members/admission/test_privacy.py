"""Private and unlisted games. tests/rights tries every route of one as an outsider."""

import pytest
from django.test import Client

from tests.polling import poll
from tests.table import Table

SECRET = "Nightingales"


@pytest.fixture
def private(db):
    table = Table(settings={"game.start_delay": "0"}, practice=False, visibility="private", name=SECRET)
    table.keeper.does("join")
    table.keeper.posts(SECRET)
    return table


def test_it_is_in_no_list_but_its_own_players(private):
    for page in ("/", "/panel/", "/panel/games/fantasyrule/"):
        assert SECRET not in private.stranger.client.get(page).text
    assert private.stranger.api.get("/api/v1/games/").json()["results"] == []
    assert [game["name"] for game in private.keeper.api.get("/api/v1/games/").json()["results"]] == [SECRET]
    assert SECRET in private.keeper.client.get("/").text


def test_the_polls_key_gives_an_outsider_no_post(private):
    shown = private.keeper.sees()
    private.keeper.does("say", text="Something new.")
    assert poll(private.stranger.client, private.url(), shown).status_code == 404


def test_an_unlisted_game_is_open_to_whoever_has_its_link(private):
    private.keeper.does("describe-game", visibility="unlisted")
    assert SECRET in Client().get(private.url()).text
    assert SECRET not in Client().get("/").text
    private.keeper.does("describe-game", visibility="public")
    assert SECRET in Client().get("/").text
