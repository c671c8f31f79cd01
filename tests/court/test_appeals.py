import pytest

from tests.berserkers import amend, berserker, values
from tests.court.cases import appealed, brings, case, history, rules

pytestmark = pytest.mark.django_db


def test_a_panel_reverses_the_ruling_and_the_first_judge_is_still_paid():
    table, judge, panel = appealed(clarifies=["310"])
    assert sorted([*panel, judge]) == ["bob", "cy", "dee", "eve"]
    assert table[judge].is_refused("rule-on-case", case=1, ruling="true").code == "not_the_judge"
    assert "once already" in table.ada.is_refused("appeal", case=1).detail
    rules(table, "false", panel[0], clarifies=["204"])
    rules(table, "dismissed", panel[1], clarifies=["206"])
    assert (case(table)["status"], table[panel[0]].dues) == ("appealed", [])
    rules(table, "false", panel[2], clarifies=["204"])
    assert (case(table)["status"], case(table)["ruling"], values(table)[judge]) == ("closed", "false", 3)
    assert [history(table, rule) for rule in (310, 204, 206)] == [[], ["Clarified by Judgment 1"], []]


def test_a_split_panel_leaves_the_first_ruling_after_seven_days():
    table, _, panel = appealed(clarifies=["310"])
    rules(table, "true", panel[0], clarifies=["204"])
    rules(table, "false", panel[1])
    table.wait(days=7, seconds=-1)
    assert case(table)["status"] == "appealed"
    table.wait(seconds=1)
    assert (case(table)["ruling"], history(table, 310), history(table, 204)) == (
        "true",
        ["Clarified by Judgment 1"],
        [],
    )
    assert table[panel[2]].dues == []


def test_an_appeal_with_nobody_to_hear_it_closes_at_once():
    table, judge, panel = appealed(2)
    assert (panel, case(table)["status"], values(table)[judge]) == ([], "closed", 3)


def test_only_a_party_appeals():
    table = berserker(4)
    brings(table.ada, "bob")
    assert "no ruling yet" in table.ada.is_refused("appeal", case=1).detail
    judge = rules(table, "true")
    assert table[judge].is_refused("appeal", case=1).code == "not_a_party"
    assert "appeal" in table.bob.offers
    table.bob.does("appeal", case=1)
    assert set(case(table)["panel"]) == {"cy", "dee"} - {judge}


def test_a_justice_who_leaves_takes_their_ruling_with_them():
    table, _, panel = appealed()
    rules(table, "dismissed", panel[0])
    rules(table, "false", panel[1])
    table[panel[0]].does("resign")
    assert (case(table)["status"], case(table)["panel"]) == ("appealed", panel[1:])
    table[panel[2]].does("resign")
    assert (case(table)["status"], case(table)["ruling"]) == ("closed", "false")


def test_an_appeal_goes_on_without_a_justice_who_left_while_no_court_sat():
    table, judge, panel = appealed()
    table[judge].does("resign")
    assert case(table)["panel"] == panel
    brings(table[panel[1]])
    amend(table, court__judge=None)
    table[panel[0]].does("resign")
    table.join("judy").wait(days=1)
    amend(table, court__judge="drawn")
    assert (case(table)["panel"], case(table)["until"]) == ([*panel[1:], "judy"], "2031-03-11T12:00:00Z")
