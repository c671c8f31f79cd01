"""Mechanics of the first thirty proposals of Quonauts 7."""

import pytest

from tests.mechanics.play import Play


def test_a_proposal_creates_points_and_another_pays_them():
    game = Play()
    game.adopt("Points")
    game.adopt("A point for a proposal")
    assert game.each("points") == [0, 0, 0]
    game.passes("bob")
    game.fails("cy")
    assert game.each("points") == [0, 1, 0]


def test_every_fifth_success_earns_a_duck_which_adds_to_later_ones():
    game = Play("Ducks")
    for _ in range(6):
        game.passes("ada")
    assert game.of("ada", "points", "ducks") == (7, 1)


def test_a_swap_needs_both_to_agree_and_to_pay():
    game = Play("Swaps")
    terms = {"partner": "bob", "offer": 2, "offered": "wood", "price": 3, "wanted": "points"}
    game.do("ada", "offer_swap", **terms)
    assert game.each("points") == [5, 5, 5]
    assert game.answer("bob") == "carried"
    game.do("ada", "offer_swap", **terms)
    assert game.answer("bob") == "failed"
    assert (game.each("points"), game.each("wood")) == ([8, 2, 5], [3, 7, 5])


def test_a_step_turns_an_empty_tile_to_grass():
    game = Play("The land")
    game.do("ada", "step", direction="west")
    game.do("bob", "step", direction="west")
    game.wait(hours=11, minutes=59)
    game.refused("ada", "step", direction="north")
    game.wait(minutes=1)
    game.do("ada", "step", direction="north")
    assert [(tile["x"], tile["y"], tile["colour"]) for tile in game.things("tile")] == [
        (-1, 0, "green"),
        (-1, -1, "green"),
    ]


def test_a_tile_is_claimed_in_place_of_a_step():
    game = Play("The land", players="ada bob")
    assert "Someone else" in game.refused("ada", "claim")
    game.do("bob", "step", direction="east")
    game.refused("bob", "claim")
    game.do("ada", "claim")
    game.refused("ada", "step", direction="east")
    game.wait(hours=12)
    assert "has an owner" in game.refused("ada", "claim")
    assert game.fields("tile", "owner") == [None, "ada"]


def test_a_tile_is_bought_from_its_owner():
    game = Play("The land")
    tile = game.make("tile", "ada")
    game.do("bob", "offer_to_buy", tile=tile, price=4)
    game.do("cy", "offer_to_buy", tile=tile, price=2)
    assert game.answer("ada") == "carried"
    game.ada.does("answer", motion=1, choice="yes")
    assert (game.fields("tile", "owner"), game.each("points")) == (["cy"], [7, 5, 3])


@pytest.fixture
def election():
    game = Play(players="ada bob cy dee")
    game.adopt("The monarch")
    return game


def test_a_tied_election_is_held_again_and_a_majority_ends_it_early(election):
    for voter, candidate in [("ada", "ada"), ("bob", "ada"), ("cy", "cy"), ("dee", "cy")]:
        election.do(voter, "back", candidate=candidate)
    assert (election.holder("monarch"), election.each("favourite")) == (None, [None] * 4)
    election.do("dee", "stand_down")
    election.not_offered("ada", "back", candidate="dee")
    for voter in ("ada", "bob", "cy"):
        election.do(voter, "back", candidate="bob")
    assert election.holder("monarch") == "bob"
    election.refused("dee", "back", candidate="ada")


def test_an_election_ends_after_two_days(election):
    election.do("ada", "back", candidate="cy")
    election.wait(hours=47, minutes=59)
    assert election.holder("monarch") is None
    election.wait(minutes=1)
    assert election.holder("monarch") == "cy"


def test_a_proposal_that_depends_on_an_open_one_puts_off_its_election():
    game = Play()
    first = game.propose("The monarch")
    second = game.propose("A later coronation", depends_on=[first])
    game.vote(second, yes=["ada"])
    game.carry(first)
    game.wait(days=7, minutes=-1)
    game.refused("ada", "back", candidate="ada")
    game.wait(minutes=1)
    game.do("ada", "back", candidate="ada")
    game.wait(hours=48)
    assert game.holder("monarch") == "ada"
