"""Rolls and later openings quote an aPTo! instruction, and are hidden with the post that gave it."""

import json

import pytest

from games.archive.exports.verification import verify
from tests.apto.boards import hold, playing, put, roll, says
from tests.hiding.readers import download, hide, places_with, unhide

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_the_posts_that_quote_an_instruction_go_and_come_back_with_it():
    table = playing(says("text", "Rudewords, *loudly*."))
    opening = table.game.posts.get(action="apto-open").number
    roll(table, "ada", 1)
    rolled = table.game.last_post
    table.keeper.does("apto-abandon", reason="Enough")
    table.bob.does("apto-open")
    reopened = table.game.posts.filter(action="apto-open").latest("number").number
    hide(table, opening)
    assert f"The same goes for what is quoted from it in post {rolled} and post {reopened}." in table.said()
    assert places_with("Rudewords", table) == []
    assert b"Rudewords" not in download(table)
    assert "lands on Event Square 1" in table.cy.sees()
    verify(json.loads(download(table)))
    unhide(table, opening)
    assert not table.game.posts.filter(hidden=True).exists()


@pytest.mark.slow
def test_a_post_that_quotes_two_stays_hidden_until_both_are_shown():
    table = playing(says("text", "Rudewords."))
    opening = table.game.posts.get(action="apto-open").number
    card = hold(table, "ada", says("move", "Ruder words.", squares=1))
    added = table.game.posts.get(action="apto-add-card").number
    put(table, "ada", square=0, points=1)
    table.ada.does("apto-play-card", card=card)
    played = table.game.posts.filter(action="apto-play-card")
    hide(table, opening)
    hide(table, added)
    unhide(table, opening)
    assert played.get().hidden
    unhide(table, added)
    assert table.read(f"posts/{played.get().number}/")["text"] == "> Ruder words.\n\n> Rudewords."


@pytest.mark.slow
def test_a_quote_that_is_not_hidden_itself_is_still_left_off_the_pages():
    table = playing(says("text", "Rudewords."))
    roll(table, "ada", 1)
    rolled = table.game.last_post
    hide(table, table.game.posts.get(action="apto-open").number)
    unhide(table, rolled)
    assert places_with("Rudewords", table) == []
