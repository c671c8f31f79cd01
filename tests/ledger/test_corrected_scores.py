"""A correction leaves the scores as they would be had the outcome or the ruling been right from the first."""

import pytest

from tests.berserkers import amend, berserker, values
from tests.court.cases import brings, rules
from tests.inventions import house

pytestmark = pytest.mark.django_db


def adopted(*changes, settings=None):
    """Ada gains 13 for proposal 301, and Cy 3 for opposing it."""
    table = berserker(3, {"scoring.turn_component": "0"} | (settings or {}))
    table.ada.proposes(*changes)
    table.wait_until(8)
    table.vote(301, yes=["ada", "bob"], no=["cy"])
    table.wait_until(10)
    return table


def correct(table, outcome):
    table.keeper.does("correct-outcome", proposal=301, outcome=outcome, reason="Miscounted")
    return table.game.posts.filter(action="correct-outcome").latest("number").notes[1:]


def win(table, name="bob"):
    table.keeper.does("declare-winner", member=name, rule="209", reason="Seen")
    return table.game.last_post


def add(table, name, amount):
    table.keeper.does("adjust", member=name, tracker="points", amount=amount, rule="209", reason="Owed")


def test_a_correction_names_all_that_each_member_gains_and_loses():
    table = adopted()
    assert correct(table, "rejected") == [
        "ada gives back 13 points.",
        "cy gives back 3 points.",
        "-5 points to ada.",
        "In all, ada loses 18 points, and has -5.",
    ]
    assert values(table) == {"ada": -5, "bob": 0, "cy": 0}
    assert correct(table, "adopted")[0] == "ada gets back 5 points."
    assert values(table) == {"ada": 13, "bob": 0, "cy": 3}


def test_what_a_win_has_wiped_is_neither_taken_back_nor_paid_afresh():
    table = adopted()
    won = win(table)
    add(table, "ada", 40)
    notes = correct(table, "rejected")
    assert notes[0] == f"ada does not give back 13 points, since the win in post {won} started points again."
    assert notes[-1] == f"ada is not scored afresh, since the win in post {won} started points again."
    assert values(table) == {"ada": 40, "bob": 0, "cy": 0}
    correct(table, "adopted")
    assert values(table) == {"ada": 40, "bob": 0, "cy": 0}


def test_a_win_wipes_even_scores_that_happened_to_be_at_their_start():
    table = adopted()
    add(table, "ada", -13)
    add(table, "cy", -3)
    win(table)
    correct(table, "rejected")
    assert values(table) == {"ada": 0, "bob": 0, "cy": 0}


def test_a_win_that_leaves_the_scores_alone_wipes_nothing():
    table = adopted(settings={"tracker.points": {"start": 0}})
    win(table)
    correct(table, "rejected")
    assert values(table) == {"ada": -5, "bob": 0, "cy": 0}


def test_what_a_leaver_forfeited_is_not_taken_back_but_the_others_still_pay():
    table = adopted()
    table.ada.does("resign")
    table.join("ada")
    assert "since they forfeited their points" in correct(table, "rejected")[0]
    assert values(table) == {"ada": 0, "bob": 0, "cy": 0}


def test_a_debt_that_a_leaver_kept_is_still_corrected():
    table = adopted()
    correct(table, "rejected")
    table.ada.does("resign")
    table.join("ada")
    correct(table, "no_quorum")
    assert values(table)["ada"] == 0


def test_a_proposals_own_adjustment_is_not_undone_after_a_win_nor_made_twice():
    table = adopted({"kind": "adjust", "member": "bob", "tracker": "points", "amount": 50})
    win(table, "cy")
    assert any("Its amount is gone already" in note for note in correct(table, "rejected"))
    correct(table, "adopted")
    assert values(table)["bob"] == 0


def test_a_bound_that_cuts_a_correction_short_is_named():
    table = adopted(settings={"tracker.points": {"start": 0, "min": 0}})
    add(table, "ada", -10)
    notes = correct(table, "rejected")
    assert notes[0] == "ada gives back 3 of 13 points. A bound stops ada's points at 0."
    assert notes[2:] == ["-5 points to ada.", "A bound stops ada's points at 0."]


def test_a_corrected_ruling_leaves_a_wiped_salary_alone():
    table = berserker(3)
    brings(table.ada, "bob")
    rules(table, "true")
    table.wait(days=2)
    assert values(table)["cy"] == 3
    win(table)
    for ruling in ("dismissed", "false", "true"):
        table.keeper.does("correct-ruling", case=1, ruling=ruling, reason="Misread")
        assert values(table)["cy"] == 0
    assert "cy is not paid afresh" in table.said()


def test_an_award_comes_back_whole_after_its_decimals_are_amended_away():
    gift = {"kind": "adjust", "member": "bob", "tracker": "points", "amount": 0.5}
    table = adopted(gift, settings={"tracker.points": {"decimals": 1}, "scoring.adopted": "2.5"})
    amend(table, tracker__points={"start": 0})
    correct(table, "no_quorum")
    assert values(table) == {"ada": 0, "bob": 0, "cy": 0}


def test_the_part_set_each_turn_is_set_exactly_after_its_decimals_are_amended_away():
    table = berserker(2, {"tracker.points": {"decimals": 1}, "scoring.turn_component": "10.5"})
    table.wait_until(10)
    amend(table, tracker__points={"start": 0}, scoring__turn_component="0")
    table.wait_until(20)
    assert values(table) == {"ada": 0, "bob": 0}


@pytest.fixture
def half_a_gem():
    """Each has 10.5 gems, which are now whole numbers."""
    drop = house.doing({"tracker": "gems", "set": "0"})
    office = {"office.jeweller": {"title": "Jeweller", "trackers": ["gems"]}}
    table = house.house({"tracker.gems": {"start": 10.5, "decimals": 1}} | drop | office)
    house.amend(table, {"tracker.gems": {"min": 0, "transferable": True}})
    return table


def test_setting_a_value_sets_it_whatever_its_old_decimals(half_a_gem):
    half_a_gem.ada.does("perform", name="go")
    assert house.has(half_a_gem, "ada", "gems") == 0


def test_the_old_decimals_can_be_given_or_adjusted_away_and_no_new_ones_made(half_a_gem):
    table, gems = half_a_gem, {"tracker": "gems"}
    assert "too precise" in table.ada.errs("transfer", to="bob", amount=0.25, **gems)["amount"]
    table.keeper.does("set-office-holder", office="jeweller", member="bob", reason="First")
    table.bob.does("adjust-as-officer", office="jeweller", member="bob", amount=-0.5, reason="Tidy", **gems)
    table.ada.does("transfer", to="bob", amount=10.5, **gems)
    assert values(table, "gems") == {"ada": 0, "bob": 20.5}
    table.keeper.does("adjust", member="bob", amount=0.5, rule="2", reason="Tidy", **gems)
    assert values(table, "gems")["bob"] == 21
    assert list(table.keeper.errs("adjust", member="bob", amount=0.5, rule="2", reason="No", **gems)) == ["amount"]
