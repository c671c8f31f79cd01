import pytest

from games.rounds.models import Verdict
from tests.table import day, round_zero


@pytest.mark.parametrize("verdict", Verdict.values)
def test_the_six_verdicts(table, verdict):
    table.wait_until(1)
    assert table.verdict(table.judged("ada", verdict)) == verdict
    assert table.until("ada") == day(8 if verdict == "valid" else 7)


def test_only_a_rules_own_judge_judges_it(table):
    rule = table.ada.posts()
    assert table.bob.is_refused("judge", fantasy_rule=rule, verdict="valid").rule == "7a"
    assert ("judge" in table.judy.offers, "judge" in table.bob.offers) == (True, False)
    assert table.judy.dues == ["Judge FR 0.1"]


def test_a_silent_judge_makes_a_rule_valid(table):
    rule = table.ada.posts()
    table.wait(days=3, seconds=-1)
    assert table.verdict(rule) is None
    table.wait(seconds=1)
    assert (table.verdict(rule), table.fantasy_rule(rule)["by_default"], table.judy.dues) == ("valid", True, [])
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="illegal").rule == "8"


def test_a_judge_may_think_again_until_the_judging_period_ends(table):
    table.wait_until(1)
    rule = table.judged("ada")
    table.wait(days=3, seconds=-1)
    table.judge(rule, "illegal")
    assert table.until("ada") == day(7)
    table.wait(seconds=1)
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="valid").rule == "8"


@pytest.mark.slow
def test_between_rounds_the_last_valid_rule_may_prove_unreasonable_and_then_the_one_before(table):
    table.wait_until(1)
    first = table.judged("ada")
    table.wait_until(2)
    last = table.judged("bob")
    table.wait_until(8, seconds=-1)
    assert table.judy.is_refused("judge", fantasy_rule=last, verdict="unreasonable").rule == "8"
    table.wait(seconds=1)
    assert table.judy.is_refused("judge", fantasy_rule=first, verdict="unreasonable").rule == "8"
    assert table.judy.is_refused("judge", fantasy_rule=last, verdict="illegal").rule == "8"
    table.judge(last, "unreasonable")
    assert (table.round()["winner"], table.round()["next_judge"]) == ("ada", "ada")
    table.judge(first, "unreasonable")
    assert (table.round()["winner"], table.round()["tied"]) == (None, ["ada", "bob", "cy"])


def test_but_not_once_the_next_round_has_begun(table):
    last = table.judged("ada")
    table.wait_until(7)
    table.bob.posts(new_round=True)
    assert table.judy.is_refused("judge", fantasy_rule=last, verdict="unreasonable").rule == "8"


def test_the_judges_own_rule_goes_to_someone_who_is_here_and_stays_theirs(table):
    table.ada.does("go-on-holiday")
    table.bob.does("go-on-holiday")
    rule = table.judged("judy")
    assert table.fantasy_rule(rule)["judge"] == "cy"
    table.wait_until(7)
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="unreasonable").rule == "7a"
    assert table.verdict(table.judge(rule, "unreasonable")) == "unreasonable"


def test_with_nobody_to_draw_it_has_no_judge_and_is_valid_by_default(db):
    table = round_zero([])
    rule = table.judy.posts()
    assert table.fantasy_rule(rule)["judge"] is None
    table.wait(days=3)
    assert table.verdict(rule) == "valid"


@pytest.mark.slow
def test_a_verdict_cites_earlier_valid_rules_and_is_flagged_when_one_falls(table):
    first, second = table.judged("ada"), table.bob.posts()
    later = table.judged("cy")
    assert "conflicts_with" in table.judy.errs("judge", fantasy_rule=second, verdict="valid", conflicts_with=[first])
    assert "conflicts_with" in table.judy.errs("judge", fantasy_rule=second, verdict="illegal", conflicts_with=[later])
    table.judge(second, "inconsistent", conflicts_with=[first])
    assert table.fantasy_rule(second)["conflicts_with"] == [first]
    table.judge(first, "contradictory")
    assert "The verdict on FR 0.2 relied on FR 0.1" in table.said()
    assert "Verdicts to look at again" in table.judy.client.get("/panel/").text


def test_a_theme_and_style_points_are_the_judges_and_decide_nothing(table):
    table.judy.does("set-theme", theme="Birds")
    first = table.judged("ada", "illegal")
    table.judy.does("award-style", fantasy_rule=first, style=3)
    table.judge(table.ada.posts(), "illegal", style=-1)
    assert "style" in table.judy.errs("award-style", fantasy_rule=first, style=4)
    assert table.ada.is_refused("award-style", fantasy_rule=first, style=3).rule == "7a"
    assert table.ada.is_refused("set-theme", theme="Fish").rule == "7a"
    assert "ada <strong>2</strong>" in table.bob.sees("rounds/0/")
    assert (table.round()["theme"], table.until("ada")) == ("Birds", day(7))
