"""With `proposals.newcomers_vote` off, whoever may not vote on a proposal counts in none of its formulas."""

import pytest

from tests.berserkers import values
from tests.table import Table, round_zero

pytestmark = pytest.mark.django_db
OFF = {"proposals.newcomers_vote": False}
EVERYONE = "yes == members and yes == active"


def test_a_classic_proposal_closes_early_passes_and_scores_without_the_newcomer():
    table = Table("classic", OFF).join("ada", "bob")
    number = table.ada.proposes()
    table.join("cy").vote(number, yes=["ada", "bob"])
    assert (table.proposal(number)["status"], values(table)["ada"]) == ("adopted", 10)


@pytest.mark.parametrize(("newcomers_vote", "outcome"), [(False, "adopted"), (True, "no_quorum")])
def test_the_quorum_is_of_those_who_may_vote(newcomers_vote, outcome):
    table = Table("blank", {"proposals.newcomers_vote": newcomers_vote, "proposals.quorum": "2 * ballots > members"})
    number = table.join("ada").ada.proposes()
    table.join("bob", "cy").vote(number, yes=["ada"])
    table.wait(days=3)
    assert table.proposal(number)["status"] == outcome


def test_someone_who_leaves_and_returns_is_a_newcomer():
    table = Table("blank", OFF | {"proposals.passes_when": EVERYONE}).join("ada", "bob")
    number = table.ada.proposes()
    table.bob.does("resign")
    table.join("bob").carry(number)


def test_a_vote_on_a_keeper_leaves_the_newcomer_out():
    table = Table("blank", OFF | {"proposals.passes_when": EVERYONE}).join("ada")
    number = table.ada.does("propose-keeper", member="ada")["number"]
    table.join("bob").carry(number)


def test_an_overrule_leaves_the_newcomer_out():
    table = round_zero(["ada"], OFF | {"overrules.passes_when": EVERYONE})
    number = table.ada.does("propose-overrule", fantasy_rule=table.judged("ada"), verdict="illegal")["number"]
    table.join("bob").carry(number, yes=["ada", "judy"])


@pytest.mark.parametrize(("at_opening", "outcome"), [(False, "adopted"), (True, "no_quorum")])
def test_a_batch_counts_those_who_could_vote_whatever_is_amended_meanwhile(at_opening, outcome):
    settings = {"proposals.newcomers_vote": at_opening, "proposals.resolution": "manual"}
    table = Table("berserker", settings).join("ada", "bob")
    number = table.ada.proposes()
    table.wait(days=9, hours=1)
    table.join("cy", "dee").vote(number, yes=["ada", "bob"])
    table.amend({"proposals.newcomers_vote": not at_opening})
    table.wait(days=2)
    assert table.proposal(number)["counted_as"] == outcome
