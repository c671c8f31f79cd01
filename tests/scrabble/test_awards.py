from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.errors import Refusal
from scrabble.models import current_scrabble
from scrabble.play import tiles
from tests.scrabble.bag import bag, deal, give_back, hand, play, sizes
from tests.table import round_zero


@pytest.fixture
def table(db):
    return round_zero(settings={"scrabble.dictionary": "any"})


def plays_two(table, name):
    play(table[name], hand(table, name)[:2].replace("?", "[E]"), "H8")


def test_valid_rules_earn_tiles_and_the_first_and_last_earn_more(table):
    for day, author, verdict in [(1, "ada", "valid"), (2, "bob", "valid"), (3, "cy", "illegal")]:
        table.wait_until(day)
        table.judged(author, verdict)
    table.wait_until(8, seconds=-1)
    assert sizes(table) == {"ada": 4, "bob": 3}
    table.wait(seconds=1)
    assert sizes(table) == {"ada": 4, "bob": 6}
    draw = table.game.draws.get(purpose="new tiles for ada")
    assert (len(draw.options), sorted(draw.outcome)) == (100, sorted(hand(table, "ada")))


def test_only_rule_one_has_the_first_bonus_and_a_default_verdict_earns_too(table):
    table.judged("ada", "illegal")
    table.bob.posts()
    table.wait(days=3)
    assert sizes(table) == {"bob": 3}


def test_the_judges_preview_counts_the_tiles_and_gives_none_away(table):
    verdict = {"fantasy_rule": table.ada.posts(), "verdict": "valid"}
    [post] = door.rehearse(table.row, table.judy.caller, ACTIONS["judge"], verdict)
    assert post.notes[-2:] == ["ada earns 4 tiles for FR 0.1.", "New tiles for ada: still to be drawn."]


def test_a_restored_award_brings_back_the_same_tiles(table):
    number = table.judged("ada")
    before = hand(table, "ada")
    table.judge(number, "illegal")
    assert len(bag(table)) == 100
    table.judge(number)
    assert hand(table, "ada") == before


def test_a_restored_award_draws_afresh_for_what_the_bag_has_lost(table):
    number = table.judged("ada")
    before = hand(table, "ada")
    table.judge(number, "illegal")
    deal(table, "bob", before[0] * tiles.SET[before[0]])
    table.judge(number)
    after = hand(table, "ada")
    assert (len(after), tiles.without(before, after)) == (4, before[0] * before.count(before[0]))


@pytest.mark.slow
def test_tiles_already_played_are_withheld_even_after_rejoining(table):
    number = table.judged("ada")
    plays_two(table, "ada")
    table.judge(number, "illegal")
    state = table.read("scrabble/")
    assert (state["hands"]["ada"], state["owed"], len(state["board"][7].strip("."))) == ("", {"ada": 2}, 2)
    table.ada.does("resign")
    table.join("ada")
    second = table.judged("ada")
    assert (sizes(table), table.read("scrabble/")["owed"]) == ({"ada": 1}, {})
    table.judge(second, "illegal")
    assert (sizes(table), table.read("scrabble/")["owed"]) == ({}, {"ada": 2})


def test_restoring_an_award_cancels_what_was_owed_for_it(table):
    number = table.judged("ada")
    plays_two(table, "ada")
    left = hand(table, "ada")
    table.judge(number, "illegal")
    table.judge(number)
    assert (hand(table, "ada"), table.read("scrabble/")["owed"]) == (left, {})


def test_the_last_bonus_moves_when_another_rule_becomes_the_last(table):
    table.judged("ada")
    table.wait(days=1)
    last = table.judged("bob")
    table.wait(days=8)
    table.judge(last, "unreasonable")
    assert sizes(table) == {"ada": 7}


def test_an_award_is_as_many_as_the_bag_has(table):
    deal(table, "bob", bag(table)[2:])
    number = table.judged("ada")
    assert "earns 4 tiles for FR 0.1, but the bag has only 2" in table.said()
    table.judge(number, "illegal")
    assert (len(bag(table)), table.read("scrabble/")["owed"]) == (2, {})


def test_nothing_is_owed_or_paid_twice_for_an_earlier_game(table):
    number = table.judged("ada")
    table.keeper.does("scrabble-end", reason="Enough")
    table.judge(number, "illegal")
    assert table.read("scrabble/")["owed"] == {}
    table.judge(number)
    assert sizes(table) == {}


def test_someone_who_has_left_earns_nothing(table):
    number = table.ada.posts()
    table.ada.does("resign")
    table.judge(number)
    table.join("ada")
    table.judged("bob")
    assert sizes(table) == {"bob": 3}


def test_amended_numbers_count_from_then_on(table):
    table.judged("ada")
    table.amend({"scrabble.tiles_per_rule": 5})
    table.judged("bob")
    assert sizes(table) == {"ada": 4, "bob": 5}


def test_a_repeal_stops_the_game_and_enacting_it_again_pays_for_no_earlier_verdict(table):
    first = table.judged("ada")
    deal(table, "cy", "CAT")
    table.amend({"scrabble.enabled": False})
    assert table.cy.is_refused("scrabble-play", word="CAT", at="H8").rule is None
    table.judged("bob")
    table.judge(first, "illegal")
    assert sizes(table) == {"ada": 4, "cy": 3}
    assert "No rule provides for Scrabble" in table.cy.sees("scrabble/")
    table.amend({"scrabble.enabled": True})
    table.judged("cy")
    assert sizes(table) == {"cy": 6}


NAMES = st.sampled_from(["ada", "bob", "cy"])
STEPS = st.tuples(
    st.sampled_from(["post", "post", "flip", "flip", "overrule", "play", "play", "exchange", "rejoin", "return"]), NAMES
)


def take_step(table, step, name):
    held, rules = hand(table, name), [rule for rule in table.round()["fantasy_rules"] if rule["author"] == name]
    other = "illegal" if rules and rules[-1]["verdict"] == "valid" else "valid"
    if step == "post":
        table.judged(name)
    elif step == "flip" and rules:
        table.judge(rules[-1]["number"], other)
    elif step == "overrule" and rules:
        table.overrule(rules[-1]["number"], other)
    elif step == "play" and held:
        row = table.read("scrabble/")["board"][7].strip(".")
        play(table[name], row + held[:2].replace("?", "[E]"), "H8")
    elif step == "exchange" and held:
        table[name].does("scrabble-exchange", tiles=held[0])
    elif step == "return" and held:
        give_back(table, name, held[-1])
    elif step == "rejoin":
        table[name].does("resign")
        table.join(name)


@pytest.mark.slow
@settings(max_examples=4)
@given(st.lists(STEPS, min_size=10, max_size=12), st.sampled_from([0, 92]))
def test_there_are_always_a_hundred_tiles(table, steps, hoarded):
    with transaction.atomic():
        if hoarded:
            deal(table, "judy", bag(table)[:hoarded])
        for step in [("post", "ada"), *steps]:
            with suppress(Refusal):
                take_step(table, *step)
            scrabble = current_scrabble(table.game)
            held = "".join(each.tiles for each in scrabble.held.values())
            assert Counter(scrabble.bag + held + tiles.picked_up("".join(scrabble.board.values()))) == tiles.SET
            assert table.game.summaries["scrabble_table"]["bag"] == len(scrabble.bag)
        transaction.set_rollback(True)
