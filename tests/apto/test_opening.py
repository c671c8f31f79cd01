import pytest

from apto.board.stock_instructions import STOCK
from tests.apto.boards import after_one_round, playing, says

pytestmark = pytest.mark.django_db


def instructions(table):
    return sorted(
        square["instruction"]["text"] for square in table.read("apto/")["squares"] if square["kind"] == "event"
    )


def test_there_is_no_board_before_a_round_has_ended(table):
    assert table.ada.is_refused("apto-open").rule == "12a"
    assert table.ada.api.get(f"/api/v1/games/{table.slug}/apto/").status_code == 404
    assert "No game has been opened" in table.ada.sees("apto/")


def test_the_board_has_the_valid_rules_of_ended_rounds_and_then_stays_fixed():
    table = after_one_round(3)
    table.judged("cy", new_round=True)
    table.ada.does("apto-open")
    table.overrule("0.2", "illegal")
    squares = [square["fantasy_rule"] or square["kind"] for square in table.read("apto/")["squares"]]
    assert squares == ["start", "event", "0.1", "0.2", "0.3", "event"]
    assert instructions(table) == sorted(each.text for each in STOCK[:2])


def test_a_square_that_only_an_earlier_and_larger_board_had_cannot_be_named():
    table = after_one_round(3)
    table.ada.does("apto-open")
    table.keeper.does("apto-abandon", reason="Again.")
    table.keeper.does("correct-verdict", fantasy_rule="0.1", verdict="illegal", reason="A slip.")
    assert "The board will have 1 Event Square." in table.ada.sees("actions/apto-open/")
    table.ada.does("apto-open")
    assert len(table.read("apto/")["squares"]) == 4
    assert set(table.keeper.errs("apto-correct", member="ada", square=5, reason="Far.")) == {"square"}


def test_instructions_are_repeated_if_too_few_and_refused_if_too_many_or_too_strong():
    table = after_one_round(1)
    assert table.ada.is_refused("apto-open", instructions=[says("text")] * 3).rule == "12a"
    assert table.ada.is_refused("apto-open", instructions=[says("move", squares=-7)]).rule == "12b"
    assert set(table.ada.errs("apto-open", instructions=[says("move")])) == {"instructions.0.effect.squares"}
    table.ada.does("apto-open", instructions=[says("swap", "Change places.")])
    assert instructions(table) == ["Change places."] * 2
    assert table.bob.is_refused("apto-open").code == "already_open"


def test_a_game_with_no_players_lapses_and_the_next_tops_up_its_instructions():
    table = after_one_round(0, {"apto.cards": [says("points", points=4), says("swap")]})
    table.ada.does("apto-open", instructions=[says("swap", "Change places.")])
    table.judged("cy", new_round=True)
    table.wait(days=7)
    assert table.read("apto/")["status"] == "lapsed"
    table.ada.does("apto-open")
    assert instructions(table) == ["Change places.", STOCK[0].text]
    assert table.read("apto/")["cards"] == [{"id": 2, **says("swap")}]


def test_signing_up_is_by_button_or_in_bold_until_the_period_ends():
    table = after_one_round()
    table.ada.does("apto-open")
    table.bob.does(
        "say", text="> **I would like to join the new game of aPTo!**\n\nI would like to join the new game of aPTo!"
    )
    table.cy.does("say", text="Yes: **I would like to join the new game of aPTo!**")
    table.wait(days=2, seconds=-1)
    assert (table.cy.dues, len(table.ada.dues)) == ([], 1)
    table.ada.does("apto-join")
    assert table.ada.is_refused("apto-join").code == "already_signed_up"
    assert table.ada.is_refused("apto-roll").code == "not_begun"
    table.wait(seconds=1)
    assert "may roll: cy and ada" in table.said()
    assert table.bob.is_refused("apto-join").rule == "12a"
    assert table.bob.is_refused("apto-roll").code == "not_a_player"


def test_resigning_takes_a_player_off_and_the_last_to_go_ends_the_game():
    table = playing()
    table.ada.does("resign")
    assert list(table.read("apto/")["players"]) == ["cy"]
    table.cy.does("resign")
    assert table.read("apto/")["status"] == "lapsed"


def test_a_repeal_stops_the_sign_up_and_enacting_it_again_asks_afresh():
    table = after_one_round()
    table.ada.does("apto-open")
    table.ada.does("apto-join")
    table.amend({"apto.enabled": False})
    table.wait(days=5)
    assert table.bob.is_refused("apto-join").rule is None
    assert "No rule provides for aPTo!" in table.bob.sees("apto/")
    table.amend({"apto.enabled": True})
    table.bob.does("apto-join")
    table.wait(days=2)
    assert (table.read("apto/")["status"], list(table.read("apto/")["players"])) == ("playing", ["ada", "bob"])


def test_the_form_takes_instructions_and_the_page_shows_them_as_text():
    table = after_one_round()
    typed = {
        "instructions.0.text": "<b>Hop</b>",
        "instructions.0.effect.kind": "move",
        "instructions.0.effect.move.squares": "-2",
    }
    assert (
        table.ada.client.post(table.url("actions/apto-open/"), typed | {"instructions.1.text": ""}).status_code == 302
    )
    page = table.bob.sees("apto/")
    assert "&lt;b&gt;Hop&lt;/b&gt;" in page
    assert "Move back 2 squares" in page
    assert "<b>Hop" not in page + table.bob.sees()


def test_hiding_the_opening_post_hides_its_instructions_in_later_games_too():
    table = after_one_round(valid_rules=1)
    table.ada.does("apto-open", instructions=[says("swap", "Rude one."), says("roll_again", "Rude two.")])
    post = table.game.posts.get(action="apto-open").number
    table.wait(days=2)
    table.bob.does("apto-open")

    table.keeper.does("hide", post=post, reason="Abuse")
    assert instructions(table) == ["Hidden by a keeper"] * 2
    assert "Rude" not in table.cy.sees("apto/") + table.cy.sees("apto/games/1/")
    table.keeper.does("unhide", post=post, reason="A mistake")
    assert instructions(table) == ["Rude one.", "Rude two."]


def test_a_rewritten_square_neither_quotes_the_old_words_nor_is_hidden_with_them():
    table = after_one_round(valid_rules=1)
    table.ada.does("apto-open", instructions=[says("swap", "Rude.")])
    table.keeper.does("apto-rewrite-square", square=1, reason="Abuse", **says("swap", "Polite."))
    table.keeper.does("hide", post=table.game.posts.get(action="apto-open").number, reason="Abuse")
    assert instructions(table) == ["Hidden by a keeper", "Polite."]
    assert "Rude" not in table.cy.sees() + table.cy.sees("apto/")


def test_one_whom_a_keeper_puts_on_the_board_is_not_asked_to_sign_up():
    table = after_one_round()
    table.ada.does("apto-open")
    table.keeper.does("apto-correct", member="cy", reason="They asked by letter")
    assert (table.ada.dues, table.cy.dues) == (["Sign up for aPTo!, if you would like to play"], [])
