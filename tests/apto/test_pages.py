import re

import pytest

from tests.apto.boards import after_one_round, playing, roll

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
