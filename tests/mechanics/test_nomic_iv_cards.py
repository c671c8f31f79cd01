"""The tarot deck of dmouscher's Nomic IV, and the poker that is played with it."""

from fractions import Fraction

import pytest

from games.language.run.budget import Budget
from games.language.run.values import Ref, as_list
from games.scripts import runs
from games.scripts.world.reader import GameReader
from tests.mechanics.play import Play

SUITS = {"s": "swords", "w": "wands", "o": "coins", "u": "cups"}
# From the best.
HANDS = [
    "2s 2s 2s 2s 2s",
    "2s 2s 2s 2s 3w",
    "2s 2s 2s 3w 3w",
    "2s 2s 2w 2o 2u",
    "2s 3s 4s 5s 6s",
    "15s 2s 3s 4s 5s",
    "2s 2s 2s 3w 4w",
    "2s 2w 2o 2u 3w",
    "2s 2s 3w 3w 3o",
    "2s 2w 2o 3w 3o",
    "11s 12w 13s 14s 15s",
    "2s 4s 6s 8s 10s",
    "2s 2w 2o 3w 4o",
    "2s 2s 3w 3o 4o",
    "2s 2w 4w 4o 3o",
    "2s 2w 3w 3o 15o",
    "2s 2w 3w 4o 5o",
    "14s 15w 2w 3o 4o",
]


@pytest.fixture
def game():
    return Play("Turns", "The endless deck", "The pot", players="ada bob")


def cards(game, written, owner=None, kind="card"):
    return [game.make(kind, owner, rank=int(card[:-1]), suit=SUITS[card[-1]]) for card in written.split()]


def result_of(game, function, *values):
    row = game.game
    cause = runs.cause_of(row.settings, function)
    outcome = runs.try_out(GameReader(row, row.now()), cause, runs.calling(function, list(values)), Budget())
    assert outcome.stop is None
    return outcome.value


def test_a_member_starts_with_five_draws_two_and_keeps_seven(game):
    assert len(game.things("card", "ada")) == 5
    game.refused("bob", "draw", count=1)
    game.do("ada", "draw", count=1)
    game.refused("ada", "draw", count=2)
    game.do("ada", "draw", count=1)
    game.next_turn(2)
    game.do("ada", "draw", count=2)
    game.do("ada", "put_back", card=1)
    game.next_turn()
    assert len(game.things("card", "ada")) == 7


def test_each_copy_in_play_halves_a_cards_odds():
    game = Play("Turns", "The endless deck", players="")
    cards(game, "2s 2s 4s")
    assert list(result_of(game, "odds")) == [Fraction(1, 4), 1, Fraction(1, 2), *[1] * 53]


def test_each_suit_has_its_effect_when_it_is_discarded(game):
    def discard(who, written):
        game.do(who, "draw_to_discard")
        [card] = cards(game, written, who)
        game.do(who, "discard", card=card)
        return game.read(f"things/{card}/")["number"]

    coins = discard("ada", "14o")
    game.refused("ada", "draw_to_discard")
    swords = discard("bob", "2s")
    assert (game.value("pot"), game.read(f"things/{coins}/")["fields"]["depth"]) == (11, 2)
    game.next_turn()
    discard("ada", "5w")
    assert swords in game.fields("card", "number", "ada")
    discard("bob", "3u")
    assert coins in game.fields("card", "number", "bob")
    assert [depth for depth in game.fields("card", "depth") if depth] == [3]


@pytest.mark.slow
def test_sixteen_sorts_of_hand_are_ranked(game):
    worths = []
    for hand in HANDS:
        shown = as_list(Ref("kind.shown", number) for number in cards(game, hand, kind="shown"))
        worths.append(result_of(game, "worth", shown))
    assert worths == sorted(set(worths), reverse=True)
    assert len({worth[0] for worth in worths}) == 16


@pytest.mark.parametrize(("bobs", "coins"), [("3s 4w 5o 6u 13s", [0, 9]), ("9s 9w 2o 4u 13s", [4, 5])])
def test_the_best_hand_with_the_last_discard_takes_the_pot(game, bobs, coins):
    game.set(pot=9, pile=cards(game, "7s")[0])
    game.do("bob", "show", cards=cards(game, bobs, "bob"))
    game.next_turn()
    game.do("ada", "show", cards=cards(game, "9o 9u 2s 4s 13w", "ada"))
    game.next_turn()
    assert (game.each("coins"), game.value("pot")) == (coins, 0)
    assert len(game.things("card", "ada")) == 8
    game.do("bob", "buy_point")
    assert game.of("bob", "points", "coins") == (1, coins[1] - 4)
