from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rounds.eligibility.calculation import Judged, Moment, eligible_until, end_of_round
from tests.table import day, round_zero

WEEK, DAY = timedelta(days=7), timedelta(days=1)


def until(*rules):
    judged = [Judged(day(on), post, valid, WEEK, DAY) for post, (on, valid) in enumerate(rules, 1)]
    return eligible_until(day(7), judged)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([], 7),
        ([(1, False), (6.5, False)], 7),
        ([(2, True)], 9),
        ([(2, True), (3, False), (4, False), (5, False)], 7),
        ([(1, False), (2, True)], 9),
        ([(2, True), (3, False), (6, True)], 13),
        ([(2, True), (8.5, False)], 8.5),
        ([(2, True), (9, True)], 9),
        ([(2, True), (8.999, True)], 15.999),
        ([(2, True), (8.5, False), (8.5, True)], 8.5),
    ],
)
def test_the_examples_of_the_manual(rules, expected):
    assert until(*rules).at == day(expected)


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=8))
def test_a_later_rule_never_changes_who_was_eligible_before_it(steps):
    rules, on = [], 0
    for gap, valid in steps:
        on += gap
        before = until(*rules)
        rules.append((on, valid))
        posting = Moment.of_post(day(on), len(rules))
        assert until(*rules) > posting if before > posting else until(*rules) == before


@pytest.mark.parametrize(
    ("days", "ends", "winner", "tied"),
    [
        ({}, 7, None, ()),
        ({"ada": 7}, 7, None, ("ada",)),
        ({"ada": 9}, 7, "ada", ()),
        ({"ada": 9, "bob": 8, "cy": 7}, 8, "ada", ()),
        ({"ada": 9, "bob": 9, "cy": 7}, 9, None, ("ada", "bob")),
        ({"ada": 2, "bob": 3}, 7, None, ("bob",)),
    ],
)
def test_the_end_is_when_at_most_one_is_left(days, ends, winner, tied):
    end = end_of_round(day(7), {name: Moment(day(on)) for name, on in days.items()})
    assert (end.moment.at, end.winner, end.tied) == (day(ends), winner, tied)


def test_an_unjudged_rule_counts_for_nothing_and_then_from_its_posting(table):
    table.wait_until(2)
    rule = table.ada.posts()
    table.wait_until(4)
    assert table.until("ada") == day(7)
    table.judge(rule)
    assert table.until("ada") == day(9)


def test_an_irrelevant_rule_costs_nothing(table):
    table.wait_until(2)
    table.judged("ada")
    table.judged("bob")
    table.judged("ada", "irrelevant")
    assert table.until("ada") == day(9)


def test_a_newcomer_is_eligible_only_in_the_opening_period(table):
    table.wait_until(3)
    table.judged("ada")
    table.judged("bob")
    table.wait_until(7, seconds=-1)
    table.join("dee")
    table.wait_until(7)
    table.join("eve")
    assert set(table.round()["eligibility"]) == {"ada", "bob", "cy", "dee"}
    assert table.until("dee") == day(7)


def test_one_who_is_out_may_post_and_bind_the_others_but_stays_out(table):
    table.wait_until(3)
    table.judged("ada")
    table.judged("bob")
    table.wait_until(7)
    assert table.verdict(table.judged("cy")) == "valid"
    assert table.until("cy") == day(7)
    assert table.cy.is_refused("post-fantasy-rule", text="Again.").rule == "4"


def test_one_who_rejoins_starts_afresh_but_is_still_barred(table):
    table.wait_until(2)
    table.judged("ada")
    table.ada.does("resign")
    assert table.until("ada") == day(2)
    table.join("ada")
    assert table.until("ada") == day(7)
    assert table.ada.is_refused("post-fantasy-rule", text="Again.").rule == "4"


def test_a_judge_who_rejoins_is_not_eligible(table):
    table.judy.does("resign")
    table.join("judy")
    assert "judy" not in table.round()["eligibility"]


def test_a_rule_keeps_the_periods_in_force_at_its_posting(db):
    table = round_zero()
    table.wait_until(2)
    rule = table.ada.posts()
    table.amend({"rounds.extension": "P20D", "rounds.judging_period": "PT1H"})
    table.wait_until(5, seconds=-1)
    assert table.verdict(rule) is None
    table.wait(seconds=1)
    table.judged("bob")
    assert (table.until("ada"), table.until("bob")) == (day(9), day(25))


def test_what_a_keeper_granted_does_not_outlast_resigning(table):
    table.keeper.does("correct-eligibility", member="ada", until=day(20).isoformat(), reason="She was ill.")
    table.ada.does("resign")
    assert table.join("ada").until("ada") == day(7)


def test_each_member_is_asked_to_stay_eligible_until_their_own_time_ends(table):
    def asked():
        dues = {name: table[name].reads("due/")["results"] for name in ("judy", "ada", "bob", "dee")}
        return {name: [due["until"][:10] for due in each if "eligible" in due["label"]] for name, each in dues.items()}

    table.wait(days=2)
    rule = table.judged("ada")
    table.judged("cy")
    table.join("dee")
    assert asked() == {"judy": [], "ada": ["2031-03-12"], "bob": ["2031-03-10"], "dee": ["2031-03-10"]}
    table.judge(rule, "illegal")
    table.keeper.does("correct-eligibility", member="bob", until=day(8).isoformat(), reason="He was ill.")
    table.keeper.does("correct-judge", member="dee", reason="Judy is tired.")
    assert asked() == {"judy": ["2031-03-10"], "ada": ["2031-03-10"], "bob": ["2031-03-11"], "dee": []}
    table.wait_until(7)
    assert asked() == {"judy": [], "ada": [], "bob": ["2031-03-11"], "dee": []}
