import pytest

from tests.table import day


def proposed(table, rule, verdict):
    return table.ada.does("propose-overrule", fantasy_rule=rule, verdict=verdict)["number"]


@pytest.mark.parametrize(
    ("votes", "outcome"),
    [
        ({"yes": ["ada", "bob"], "no": ["judy"]}, "adopted"),
        ({"yes": ["ada"], "no": ["judy"]}, "rejected"),
        ({"yes": ["bob"], "abstain": ["ada", "cy", "judy"]}, "adopted"),
        ({}, "rejected"),
    ],
)
def test_an_overrule_needs_two_thirds_of_the_votes_when_its_period_ends(table, votes, outcome):
    table.wait_until(1)
    rule = table.judged("ada", "illegal")
    number = proposed(table, rule, "valid")
    table.vote(number, **votes)
    table.wait(days=3, seconds=-1)
    assert (number, table.proposal(number)["status"]) == (1, "open")
    table.wait(seconds=1)
    assert table.proposal(number)["status"] == outcome
    assert table.until("ada") == day(8 if outcome == "adopted" else 7)
    assert table.cy.is_refused("vote", proposal=number, choice="no").rule == "8"


def test_the_last_vote_counts_and_a_leavers_is_dropped(table):
    number = proposed(table, table.judged("ada"), "illegal")
    table.vote(number, yes=["ada", "bob"], no=["ada"])
    table.bob.does("resign")
    assert table.proposal(number)["tally"] == {"yes": 0, "no": 1, "abstain": 0}


def test_only_a_judged_rule_can_be_overruled(table):
    assert table.bob.is_refused("propose-overrule", fantasy_rule=table.ada.posts(), verdict="valid").rule == "8"


def test_a_judge_cannot_undo_an_overrule(table):
    table.amend({"overrules.period": "PT1H"})
    rule = table.judged("ada", "illegal")
    table.overrule(rule, "valid")
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="illegal").rule == "8"
    table.wait_until(7)
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="unreasonable").rule == "8"


@pytest.mark.slow
def test_an_overrule_reopens_the_round_and_late_rules_are_in_time_again(table):
    table.wait_until(6)
    table.judged("ada")
    disputed = table.bob.posts()
    table.wait_until(7.5)
    judged, unjudged = table.judged("cy", "illegal"), table.ada.posts()
    table.judge(disputed, "inconsistent")
    assert (table.round()["winner"], table.verdict(judged)) == ("ada", "irrelevant")
    table.overrule(disputed, "valid")
    round = table.round()
    assert (round["ended_at"], round["winner"], round["next_judge"], round["judge"]) == (None, None, None, "judy")
    assert (table.verdict(judged), table.verdict(unjudged)) == ("illegal", None)
    table.wait(days=3, seconds=-1)
    assert table.verdict(unjudged) is None
    table.wait(seconds=1)
    assert (table.verdict(unjudged), table.round()["winner"]) == ("valid", "ada")


def test_an_overrule_can_change_the_winner(table):
    table.wait_until(1)
    table.judged("ada")
    table.wait_until(2)
    disputed = table.judged("bob", "illegal")
    table.wait_until(7)
    table.overrule(disputed, "valid")
    assert (table.round()["winner"], table.round()["next_judge"]) == ("bob", "bob")


@pytest.mark.slow
def test_once_the_next_round_has_begun_the_result_stands(table):
    table.wait_until(1)
    winning = table.judged("ada")
    table.wait_until(7)
    table.judged("bob", new_round=True)
    table.overrule(winning, "illegal")
    assert "the result of round 0 and its next Judge stand" in table.said(2)
    assert (table.verdict(winning), table.until("ada")) == ("illegal", day(7))
    assert (table.round()["winner"], table.round(1)["judge"]) == ("ada", "ada")


def test_the_next_round_does_not_wait_for_an_overrule_that_no_rule_provides_for_any_more(table):
    rule = table.judged("ada")
    table.wait(days=6)
    proposed(table, rule, "illegal")
    table.wait(days=1)
    assert table.bob.is_refused("post-fantasy-rule", text="Now?", new_round=True).code == "overrule_open"
    table.amend({"overrules.period": None})
    assert table.bob.posts(new_round=True) == "1.1"


@pytest.mark.parametrize("verdict", ["valid", "illegal"])
def test_an_overrule_or_a_correction_must_change_the_verdict(table, verdict):
    asked = {"fantasy_rule": table.judged("ada", verdict), "verdict": verdict}
    refusal = table.bob.is_refused("propose-overrule", **asked)
    assert (refusal.rule, f"FR 0.1 is {verdict} already" in refusal.detail) == ("8", True)
    assert table.keeper.is_refused("correct-verdict", **asked, reason="No change").code == "no_change"


def test_an_overrule_that_the_judge_has_forestalled_makes_the_verdict_final(table):
    table.amend({"overrules.period": "PT1H"})
    rule = table.judged("ada", "illegal")
    number = proposed(table, rule, "valid")
    table.judge(rule)
    table.carry(number)
    assert "FR 0.1 is valid already, and its judge can no longer change that." in table.said()
    assert table.judy.is_refused("judge", fantasy_rule=rule, verdict="illegal").rule == "8"
