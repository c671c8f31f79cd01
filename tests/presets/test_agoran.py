"""The preset Agoran, whose procedure is all settings and scripts."""

import html

import pytest

from tests.changes import enact, replace, transmute
from tests.table import Table

EVERYONE = ("ada", "bob", "cy", "dee", "eve", "judy")


@pytest.fixture
def table(db):
    return Table("agoran").join(*EVERYONE)


def perform(player, name, **inputs):
    player.does("perform", name=name, inputs=inputs)


def test_the_index_and_the_voters_strength_decide_a_proposal(table):
    table.keeper.does("update", tracker="strength", member="ada", value=6, reason="A test")
    table.keeper.does("update", tracker="blots", member="dee", value=3, reason="A test")
    numbers = [table.ada.proposes(enact(), fields={"index": index}) for index in (1.8, 1.9)]
    for number in numbers:
        table.bob.does("vote", proposal=number, choice="endorse", member="ada")
        table.vote(number, yes=["ada"], no=["cy", "dee"])
    page = html.unescape(table.eve.sees("proposals/2/"))
    assert "the yes votes (9) are at least its adoption index (1.9) \u00d7 the no votes (5)" in page
    assert "There is a quorum when the ballots (4) are at least its quorum (2)" in page
    assert "To pass, its yes votes must weigh 1 more." in page
    table.wait(days=7)
    assert [table.proposal(number)["status"] for number in numbers] == ["adopted", "rejected"]


@pytest.mark.slow
def test_the_quorum_follows_the_last_turnout(table):
    found = []
    for voters in (6, 3, 2, 1):
        number = table.ada.proposes()
        table.vote(number, yes=EVERYONE[:1], abstain=EVERYONE[1:voters])
        table.wait(days=7)
        found.append((table.proposal(number)["fields"]["quorum"], table.proposal(number)["status"]))
    assert found == [(2, "adopted"), (4, "no_quorum"), (2, "adopted"), (2, "no_quorum")]


def test_a_lone_member_is_a_quorum(db):
    table = Table("agoran").join("ada")
    table.carry(table.ada.proposes())


@pytest.mark.slow
def test_only_an_index_of_3_unlocks_an_immutable_rule(table):
    changes = [transmute("4"), replace("4", "such as this one", "of which there may be none")]
    numbers = [table.ada.proposes(*changes, fields={"index": index}) for index in (2.9, 3)]
    for number in numbers:
        table.vote(number, yes=["ada", "bob", "cy"], no=["dee"])
    table.wait(days=7)
    assert [table.proposal(number)["status"] for number in numbers] == ["rejected", "adopted"]


def test_an_intent_is_agreed_after_four_days_unless_somebody_objects(table):
    perform(table.ada, "intend", matter="The mascot is an owl.")
    perform(table.bob, "intend", matter="The mascot is a newt.")
    table.cy.does("answer", motion=2, choice="no")
    table.wait(days=4, seconds=-1)
    assert [each["status"] for each in table.read("motions/")["results"]] == ["open", "failed"]
    table.wait(seconds=1)
    assert "Nobody objected to what ada intended, so it is agreed:\n\nThe mascot is an owl" in table.said(2)


def test_an_arbitor_takes_office_judges_and_gives_a_blot_which_is_pardoned(table):
    perform(table.eve, "volunteer")
    table.wait(days=4)
    table.ada.does("call-for-judgment", statement="Bob broke rule 1.", defendants=["bob"])
    table.eve.does("rule-on-case", case=1, ruling="true")
    table.eve.does("adjust-as-officer", office="arbitor", tracker="blots", member="bob", amount=1, reason="Case 1")
    perform(table.cy, "pardon", offender="bob")
    assert table.read("scores/")["bob"]["blots"] == 1
    table.wait(days=4)
    assert table.read("scores/")["bob"]["blots"] == 0
