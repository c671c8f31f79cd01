"""An office whose holder judges."""

import pytest

from tests.changes import amend
from tests.table import Table

pytestmark = pytest.mark.django_db

COURT = {
    "court.judge": "drawn",
    "court.period": "P2D",
    "court.judging_office": "arbiter",
    "office.arbiter": {"title": "Arbiter", "elected": False},
}


def court(**more):
    table = Table("blank", COURT | more).join("ada", "bob", "cy")
    table.keeper.does("set-office-holder", office="arbiter", member="cy", reason="A test")
    return table


def judge_of(table, caller, **data):
    number = table[caller].does("call-for-judgment", statement="It is so.", **data)["number"]
    return table.read(f"cases/{number}/")["judge"]


def test_the_holder_judges_unless_they_are_a_party():
    table = court()
    assert [judge_of(table, "ada") for _ in range(4)] == ["cy"] * 4
    assert judge_of(table, "ada", defendants=["cy"]) == "bob"
    assert "The Arbiter, cy, is a party to it, and so does not judge it." in table.said()
    assert judge_of(table, "cy", defendants=["bob"]) == "ada"


def test_a_holder_who_is_late_or_leaves_is_replaced_in_the_usual_way():
    table = court()
    judge_of(table, "ada")
    table.wait(days=2)
    assert (table.read("cases/1/")["judge"], judge_of(table, "ada")) == ("bob", "cy")
    table.cy.does("resign")
    assert (table.read("cases/2/")["judge"], judge_of(table, "ada")) == ("bob", "bob")


def test_keepers_judge_only_what_the_holder_cannot():
    table = court(**{"court.judge": "keeper"})
    assert (judge_of(table, "ada"), judge_of(table, "cy")) == ("cy", "keeper")
    assert table.keeper.is_refused("rule-on-case", case=1, ruling="true").code == "not_the_judge"
    table.cy.does("rule-on-case", case=1, ruling="true")
    table.keeper.does("rule-on-case", case=2, ruling="false")
    assert [each["ruling"] for each in table.read("cases/")["results"]] == ["true", "false"]


def test_the_office_must_exist():
    change = amend("1", settings={"court.judging_office": "sage"})
    assert list(court().ada.errs("propose", title="A", changes=[change]).values()) == [
        "No rule declares an office sage."
    ]
