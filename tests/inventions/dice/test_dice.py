import pytest

from games.language.dice import Dice
from tests.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table("blank").join("ada", "bob", "cy")


def test_a_roll_says_why_and_each_die_is_a_draw(table):
    table.keeper.does("load-dice", rolls=[3, 4])
    assert table.ada.does("roll", dice="2D6", reason="Who goes first.") == {"rolls": [3, 4], "total": 7}
    assert table.said().startswith("rolled 2d6 and got 7\nWho goes first.\nDie 1: 3")
    assert list(table.ada.errs("roll", dice="2d6")) == ["reason"]
    for bad in ("0d6", "21d6", "1d1", "1d1001", "2d6+1", "six"):
        assert list(table.ada.errs("roll", dice=bad, reason="Why not.")) == ["dice"]


def test_a_pick_and_a_shuffle_keep_the_players_words_where_they_can_be_hidden(table):
    items = ["wren", "rook", "tern"]
    [place] = table.ada.does("pick", options=items, reason="The mascot.")["places"]
    assert f"Picked **{items[place - 1]}**" in table.said()
    places = table.ada.does("shuffle", options=items, reason="The order.")["places"]
    assert sorted(places) == [1, 2, 3]
    assert f"1. {items[places[0] - 1]}" in table.said()
    assert "wren" not in str([table.read("draws/"), list(table.game.posts.values("headline", "notes", "result"))])
    assert list(table.ada.errs("pick", options=items, count=4, reason="All.")) == ["count"]


def test_a_member_is_drawn_from_the_active_or_from_those_named(table):
    table.game.members.named("cy").update(inactive=True)
    assert sorted(table.ada.does("draw-member", count=2, reason="Pairs.")["members"]) == ["ada", "bob"]
    assert table.ada.does("draw-member", among=["cy"], reason="A cook.")["members"] == ["cy"]
    assert list(table.ada.errs("draw-member", among=["keeper"], reason="A cook.")) == ["among"]
    assert list(table.ada.errs("draw-member", count=3, reason="Too many.")) == ["count"]


def test_a_coin_is_the_smallest_die():
    assert str(Dice.parse("d2")) == "1d2"
    with pytest.raises(ValueError, match="from 2 to"):
        Dice.parse("d1")
