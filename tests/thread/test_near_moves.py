"""Talk that looks like a move: a page asks about it, and the API posts it as it always has."""

import html
import re

import pytest

from games.engine.actions.seats import seat_of
from games.thread.near_moves import moves_meant
from mornington.play.notation import turn_in
from tests.apto.boards import after_one_round
from tests.forms import hidden_inputs
from tests.mornington.board import correct, started
from tests.scrabble.bag import deal, hand, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def tiles(table):
    deal(table, "ada", "CATSRUN")
    return table


def send(player, text, **more):
    return player.client.post(player.table.url(), {"text": text, "key": "a key", **more})


def asks(player, text):
    """Gives what pressing "Play it" would send."""
    before, page = player.table.game.last_post, send(player, text)
    assert (page.status_code, player.table.game.last_post) == (200, before)
    assert f"{text}</textarea>" in html.unescape(page.text)
    answer = re.search(r'name="play" value="([^"]*)">Play it', page.text)[1]
    return hidden_inputs(page.text.partition('id="composer"')[2].partition("</form>")[0]) | {"play": answer}


def meant(player, text):
    return [
        " ".join(data.values())
        for _, data in moves_meant(seat_of(player.table.game, player.caller.user, player.caller.play_as), text)
    ]


def test_the_ways_of_writing_a_word_and_its_square(tiles):
    for text in [
        "I play **QUEER** 6I",
        "**QUEER** at 6I",
        "**QUEER** (6I)",
        "**queer**, 6i!",
        "**QUEER 6I**",
        "**QUEER** **6I**",
        "QUEER 6I",
        "I'll play queer at 6i, for a good score.",
        "**QUEER** 6I for 28",
        "**QUEER** down from I6",
        "**QUEER** at I6 (down)",
        "6I **QUEER**",
        "At 6I I play **QUEER**",
    ]:
        assert meant(tiles.ada, text) == ["QUEER 6I"], text
    assert meant(tiles.ada, "**QU[I]Z** at H8") == ["QU[I]Z H8"]
    assert meant(tiles.ada, "**DOWN** at H8") == ["DOWN H8"]
    assert meant(tiles.ada, "**CAT** H8\nThen **RUN** at 8A and **CATS** at H8") == ["CAT H8", "RUN 8A", "CATS H8"]


def test_other_talk_is_posted_with_no_question(tiles):
    play(tiles.ada, "CAT", "H8")
    for text in [
        "Nice **CAT** at H8!",
        "**Illegal** (7b)",
        "See **rule** 12b, or FR 0.1",
        "That is **not** a 5 letter word",
        "Is H8 free?",
        "> I play **QUEER** 6I",
        "Type `**QUEER** at 6I`",
        "**CATS** H8",
    ]:
        assert meant(tiles.ada, text) == [], text
    assert meant(tiles.stranger, "**QUEER** at 6I") == []
    assert send(tiles.ada, "Nice **CAT** at H8!").status_code == 302


def test_one_press_plays_it_once_and_keeps_the_words(tiles):
    text = "Meow. I play **CAT** at H8"
    assert "ada played CAT at H8 for 10." in send(tiles.ada, text).text
    answer = asks(tiles.ada, text)
    assert {send(tiles.ada, text, **answer).status_code for _ in range(2)} == {302}
    post = tiles.game.posts.latest("number")
    assert (post.action, post.text, post.headline) == ("say", text, "played CAT at H8 for 10")
    assert hand(tiles, "ada") == "NRSU"


def test_the_other_press_and_the_api_post_it_as_talk(tiles):
    text = "**CAT** (H8)"
    assert send(tiles.ada, text, plain="yes").status_code == 302
    said = tiles.ada.api.post(f"/api/v1/games/{tiles.slug}/actions/say/", {"text": text}, format="json")
    assert (said.status_code, tiles.said(2), len(hand(tiles, "ada"))) == (201, f"{text}\n{text}", 7)


def test_one_that_cannot_be_played_says_why_and_offers_only_talk(tiles):
    page = send(tiles.ada, "**QUEER** at H8")
    assert (page.status_code, "/rules/11/" in page.text) == (409, True)
    assert ("Send it as plain talk" in page.text, "Play it" in page.text) == (True, False)


def test_an_answer_holds_only_for_the_words_that_were_asked_about(tiles):
    answer, before = asks(tiles.ada, "**CAT** at H8"), tiles.game.last_post
    assert "ada played RUN at H8" in send(tiles.ada, "**RUN** at H8", **answer).text
    assert "does not read as a move" in send(tiles.ada, "Never mind.", **answer).text
    assert "Is this a move?" in send(tiles.ada, "**CAT** at H8", play="junk").text
    assert tiles.game.last_post == before


def test_asking_to_join_apto_in_other_words_while_it_is_open():
    table, sentence = after_one_round(), "I would like to join the new game of aPTo!"
    assert meant(table.ada, sentence) == []
    table.ada.does("apto-open")
    for text in (f"*{sentence}*", "**I'd like to join aPTo!**", f"**Yes. {sentence} Thanks**", "Count me in for aPTo"):
        assert meant(table.ada, text) == [""], text
    for text in (f"> {sentence}", "I would not like to join aPTo!", f"**{sentence}**\n{sentence}"):
        assert meant(table.ada, text) == [], text
    send(table.ada, sentence, **asks(table.ada, sentence))
    assert ("signed up for aPTo! game 1" in table.said(), meant(table.ada, sentence)) == (True, [])


@pytest.mark.parametrize(
    ("line", "turn"),
    [
        ("Euston (VC) [LV+2]", "Euston (VC) [LV+2]"),
        ("euston.", "euston"),
        ("I pass!", "pass"),
        ("I'll play King's Cross St. Pancras", "King's Cross St. Pancras"),
        ("Right then, Euston Square (CL) [LV+2], and take that!", "Euston Square (CL) [LV+2]"),
        ("So: Kennington via Bank [LV+1]", "Kennington via Bank [LV+1]"),
        ("Kennington (NT) via Bank. Ha!", "Kennington (NT) via Bank"),
        ("Kensington (Olympia) (DS)", "Kensington (Olympia) (DS)"),
        ("[LV+2] Euston", "[LV+2] Euston"),
        ("Eustn (VC)", "Eustn (VC)"),
        ("Euston [faster]", "Euston [faster]"),
        ("I was at Euston yesterday", None),
        ("Good move [sic] (ok)", None),
        ("", None),
    ],
)
def test_the_turn_in_a_line_of_talk(line, turn):
    assert turn_in(line) == turn


def test_a_mornington_turn_is_asked_about_only_on_ones_own_turn():
    table, text = started(), "Off I go.\n**Hornchurch (DS)**\n[LV+2]"
    assert send(table.bob, text).status_code == 302
    table.ada.does("say", text=text)
    assert table.read("mornington/")["turn"] == "ada"
    assert "Did you mean Hornchurch" in send(table.ada, "Hornchruch (DS) [LV+2]").text
    send(table.ada, text, **asks(table.ada, text))
    assert table.read("mornington/")["players"]["ada"]["station"] == "Hornchurch"


def test_a_visit_made_in_talk_keeps_the_talk_and_its_place():
    table, text = started(), "Pass [Visiting Crewe], where my aunt lives."
    correct(table, players={"ada": {"tokens": {"bronze": 6}}})
    send(table.ada, text, **asks(table.ada, text))
    assert table.game.posts.latest("number").text == text
    assert table.read("mornington/games/1/turns/")["results"][0]["actions"] == ["Visiting Crewe"]


def test_an_answer_given_for_one_turn_does_not_play_a_later_one():
    table = started()
    answer = asks(table.ada, "Pass")
    table.wait(hours=72)
    page = send(table.ada, "Pass", **answer)
    assert (page.status_code, "drafted for an earlier turn" in page.text) == (409, True)
    assert table.read("mornington/")["turn"] == "ada"
