"""The example that is made only of scripts, played by its rules' words."""

import pytest

from nomicsite.demo import spice
from tests.mechanics.play import Play

ROUTES = {
    "Pepper": ["west", "west", "north"],
    "Ginger": ["north", "north", "east"],
    "Saffron": ["east", "east", "south"],
    "Vanilla": ["south", "south", "west"],
}


@pytest.fixture
def game(db):
    game = Play(players="ada bob")
    game.carry(game.ada.proposes(*spice.CHANGES))
    return game


@pytest.mark.parametrize(("is_the_craze", "price"), [(False, 7), (True, 12)])
def test_a_crate_is_bought_shipped_and_sold_for_a_win(game, is_the_craze, price):
    game.do("ada", "buy")
    [crate] = game.things("crate", "ada")
    assert "no market" in game.refused("ada", "sell", crate=crate["number"])
    for heading in ROUTES[crate["name"]]:
        game.do("ada", "sail", heading=heading)
    game.refused("ada", "sail", heading="north")
    craze = next(name for name in ROUTES if (name == crate["name"]) == is_the_craze)
    if game.value("craze") != craze:
        game.set(craze=craze)
    game.set("ada", coins=30 - price)
    game.do("ada", "sell", crate=crate["number"])
    assert game.winners == ["ada"]


def test_reefs_and_edges_bar_the_way_and_a_craze_comes_round(game):
    game.do("ada", "sail", heading="west")
    assert "reef" in game.refused("ada", "sail", heading="north")
    game.do("ada", "sail", heading="west")
    assert "off the chart" in game.refused("ada", "sail", heading="west")
    game.wait(days=3)
    assert f"{game.value('craze')} is all the rage." in game.said()


def test_a_pauper_gets_one_crate_and_can_sell_it_as_anything(game):
    game.set("ada", coins=1)
    game.do("ada", "buy")
    game.refused("ada", "buy")
    [crate] = game.things("crate", "ada")
    lie = next(name for name in ROUTES if name != crate["name"])
    game.do("ada", "offer", crate=crate["number"], buyer="bob", claim=lie, price=4)
    assert game.answer("bob") == "carried"
    assert (game.each("coins"), game.fields("crate", "name", "bob")) == ([4, 6], [crate["name"]])
