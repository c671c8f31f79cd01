"""Mechanics of five of BlogNomic's proposals."""

import pytest

from tests.mechanics.play import Play


@pytest.mark.parametrize(("firsts", "winners"), [([2, 2, 1, 3], ["bob"]), ([1, 2, 3], [])])
def test_the_plan_that_half_rank_first_wins_at_enactment(firsts, winners):
    game = Play("Plans", players="ada bob cy dee")
    for who in ("ada", "bob", "cy"):
        game.do(who, "put_forward", name="A cunning plan")
    for who, first in zip(game.players, firsts, strict=False):
        game.do(who, "rank", first=first, second=first % 3 + 1)
    game.adopt("A short cut")
    assert game.winners == winners


@pytest.mark.parametrize(("bobs", "left"), [("Last orders, please!", 40), ("Not yet.", 0)])
def test_the_ducks_holder_buys_a_win_at_the_price_that_the_voters_set(bobs, left):
    game = Play()
    number = game.propose("The grand party")
    for who, comment in [("ada", "Last orders."), ("bob", bobs), ("cy", "")]:
        game[who].does("vote", proposal=number, choice="yes", comment=comment)
    game.close(number)
    game.set("ada", medals=100)
    game.set(duck_holder="ada")
    game.refused("ada", "take_a_bow")
    game.set(grand_party=True)
    game.do("ada", "take_a_bow")
    assert (game.winners, game.of("ada", "medals")) == (["ada"], left)


def test_each_trick_is_done_once_in_a_party(rolls):
    game = Play("Party tricks", players="ada bob cy dee")
    game.do("ada", "drink")
    game.refused("ada", "feast", guests=["ada", "bob"])
    game.do("ada", "feast", guests=game.players)
    rolls.append(3)
    game.do("ada", "throw")
    assert game.of("ada", "items", "energy", "points") == ([], 3, 6)
    game.do("bob", "juggle")
    assert game.of("bob", "items", "energy", "points") == ([], 0, 5)
    game.set("bob", energy=2)
    assert "at this party" in game.refused("bob", "juggle")
    game.wait(days=5)
    game.do("bob", "juggle")


@pytest.fixture
def hours():
    game = Play()
    game.adopt("The hours")
    return game


def test_a_proposal_rewrites_one_of_144_hours(hours):
    hours.adopt("The workshop")
    sentences = [hours.read(f"things/{number}/")["fields"]["sentence"] for number in (61, 62, 144)]
    assert sentences == ["Nothing happens.", "Idle hands are put to work.", "Nothing happens."]


def test_a_day_is_won_with_quartzes_and_the_most_guards(hours):
    hours.edit(1, owner="ada", fields={"state": "broken"})
    hours.edit(2, owner="bob", fields={"state": "lost"})
    assert "2 quartzes" in hours.refused("ada", "crystallise", day=1)
    hours.set("ada", quartzes=2)
    assert "guard" in hours.refused("ada", "crystallise", day=1)
    hours.edit(3, owner="ada")
    hours.do("ada", "crystallise", day=1)
    assert hours.winners == ["ada"]
