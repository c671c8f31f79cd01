import re

import pytest

from tests.apto.boards import after_one_round, playing, put, roll

pytestmark = pytest.mark.django_db


def test_the_opener_is_told_how_many_instructions_fit_and_how_strong():
    page = after_one_round(valid_rules=3).ada.sees("actions/apto-open/")
    assert "The board will have 2 Event Squares." in page
    assert "up to 6 squares, or give or take up to 3 points" in page
    legend = re.search(r'<select [^>]*name="instructions.0.effect.kind"[^>]*aria-labelledby="([^"]+)"', page)[1]
    assert f'<legend id="{legend}">Effect</legend>' in page
    assert ">Kind<" not in page


def test_each_reader_is_told_their_next_step():
    table = playing()
    assert "ask a keeper to put you on this board" in table.bob.sees("apto/")
    assert "Post a rule that abides" not in table.ada.sees("apto/")
    roll(table, "ada", 2)
    assert "Post a rule that abides by FR 0.1" in table.ada.sees("apto/")
    assert "0 points, on FR 0.1" in table.keeper.client.get(f"/panel/games/game/{table.row.pk}/apto-correct/").text
    table.judged("ada", new_round=True, claims_square=True)
    table.judged("cy")
    assert "Post a rule that abides" not in table.ada.sees("apto/")


def test_the_answer_to_a_winning_roll_says_that_it_has_won():
    table = playing()
    put(table, "ada", points=29)
    table.keeper.does("load-dice", rolls=[4])
    sent = {"next": table.url("apto/"), "play_as": "ada"}
    answer = table.ada.client.post(table.url("actions/apto-roll/"), sent, follow=True)
    [message] = answer.context["messages"]
    assert str(message).endswith("and has 32. ada wins aPTo! game 1, with 32 points. The board is cleared.")


def test_the_time_of_the_next_roll_comes_before_the_board():
    table = playing()
    assert "You can next roll" not in table.ada.sees("apto/")
    roll(table, "ada", 2)
    page = table.ada.sees("apto/")
    assert page.index("You can next roll") < page.index('<div class="apto">')
