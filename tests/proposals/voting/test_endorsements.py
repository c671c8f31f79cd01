"""Ballots that follow another member's."""

import html
import json
import random

import pytest

from games.proposals.voting.endorsements import resolved
from tests.archive.table_faults import faults
from tests.hiding.readers import download, imported
from tests.table import Table

pytestmark = pytest.mark.django_db


def game(settings=None, preset="blank"):
    return Table(preset, {"proposals.endorsements": True} | (settings or {})).join("ada", "bob", "cy", "dee", "eve")


def endorse(table, number, **whom):
    for voter, member in whom.items():
        table[voter].does("vote", proposal=number, choice="endorse", member=member)


def counted(table, number):
    return {ballot["member"]: ballot["counts_as"] for ballot in table.proposal(number)["ballots"]}


def test_every_chain_counts_as_a_walk_along_it_would():
    chance = random.Random(1)
    for _ in range(300):
        choices = {voter: chance.choice(["yes", "no", "abstain", *["endorse"] * 5]) for voter in range(1, 9)}
        followed = {voter: chance.randint(1, 9) for voter in choices if choices[voter] == "endorse"}
        for voter, choice in resolved(choices, followed).items():
            at = voter
            for _ in choices:
                at = followed.get(at, at)
            assert choice == ("abstain" if at in followed else choices.get(at, "abstain"))


def test_the_page_says_whom_each_ballot_follows():
    table = game().join("judy")
    number = table.ada.proposes()
    endorse(table, number, bob="ada", cy="bob", dee="eve", eve="dee")
    assert "bob endorses ada, who has not voted. That counts as an abstention." in table.cy.sees("proposals/1/")
    table.vote(number, no=["ada"])
    page = table.cy.sees("proposals/1/")
    assert "bob endorses ada. That counts as no." in page
    assert "cy endorses bob, and so follows ada. That counts as no." in page
    assert "dee endorses eve, and the chain goes round in a circle. That counts as an abstention." in page
    assert '<option value="bob" selected>' in page
    assert table.proposal(number)["tally"] == {"yes": 0, "no": 3, "abstain": 2}


def test_it_has_its_own_voters_weight_and_earns_what_a_no_does():
    table = game(
        {"proposals.strength": "9 if me == proposal.author else 2", "tracker.points": {}, "scoring.opposed": "5"}
    )
    number = table.ada.proposes()
    endorse(table, number, bob="ada", cy="dee")
    table.vote(number, yes=["ada"], no=["dee"])
    table.wait(days=3)
    assert table.proposal(number)["tally"] == {"yes": 11, "no": 4, "abstain": 0}
    assert [name for name, held in table.read("scores/").items() if held["points"]] == ["cy", "dee"]


def test_a_ballot_that_followed_a_leaver_abstains_unless_the_vote_had_closed():
    table = game()
    first = table.ada.proposes()
    table.wait(days=1)
    second = table.ada.proposes()
    for number in (first, second):
        endorse(table, number, cy="bob")
        table.vote(number, yes=["bob"])
    table.wait(days=2)
    table.bob.does("resign")
    assert (counted(table, first), counted(table, second)) == ({"bob": "yes", "cy": "yes"}, {"cy": "abstain"})
    assert table.cy.errs("vote", proposal=second, choice="endorse", member="bob") == {"member": "bob is not a member."}


def test_chains_pass_through_the_leader_and_count_towards_an_early_close():
    table = game(preset="dynastic")
    number = table.eve.proposes()
    endorse(table, number, ada="bob", dee="cy")
    table.cy.does("vote", proposal=number, choice="follow")
    assert table.proposal(number)["status"] == "open"
    table.vote(number, no=["bob"])
    assert table.proposal(number)["status"] == "rejected"
    assert counted(table, number) == {"eve": "yes", "ada": "no", "dee": "no", "cy": "no", "bob": "no"}


def test_what_is_wrong_with_an_endorsement_is_said():
    table = game()
    number = table.ada.proposes()
    assert list(table.bob.errs("vote", proposal=number, choice="endorse")) == ["member"]
    assert list(table.bob.errs("vote", proposal=number, choice="yes", member="ada")) == ["member"]
    on_a_keeper = table.ada.does("propose-keeper", member="bob")["number"]
    table.amend({"proposals.endorsements": False})
    for each, rule in ((on_a_keeper, None), (table.ada.proposes(), "1")):
        refusal = table.bob.is_refused("vote", proposal=each, choice="endorse", member="ada")
        assert (refusal.code, refusal.rule) == ("no_endorsements", rule)


def test_a_secret_endorsement_looks_like_any_other_ballot_until_the_close():
    seen = []
    for given in ({"choice": "no"}, {"choice": "endorse", "member": "eve"}):
        table = game({"proposals.secret_ballots": True})
        number = table.ada.proposes()
        table.bob.does("vote", proposal=number, **given)
        post = table.cy.reads("posts/")["results"][-1]
        seen.append((table.cy.reads("proposals/1/"), post["input"], table.said()))
        assert "endorses" not in table.cy.sees("proposals/1/")
        assert json.loads(download(table))["sections"]["proposals"]["ballots"] == []
    assert seen[0] == seen[1]
    table.vote(number, yes=["eve"])
    table.wait(days=3)
    assert counted(table, number) == {"bob": "yes", "eve": "yes"}


def test_scripts_see_what_a_ballot_counts_as():
    script = (
        '@when("proposal adopted")\ndef pay(proposal):\n    for each in proposal.yes_voters:\n        each.coins += 1'
    )
    table = game({"tracker.coins": {}, "script.pay": script})
    number = table.ada.proposes()
    endorse(table, number, bob="ada", cy="dee")
    table.carry(number)
    assert [held["coins"] for held in table.read("scores/").values()] == [1, 1, 0, 0, 0]


@pytest.mark.slow
def test_a_weekly_ballot_takes_endorsements_from_its_page_and_the_record_covers_them():
    table = game({"proposals.schedule": "weekly"})
    table.ada.proposes()
    table.ada.proposes()
    table.wait(days=3)
    form = {"vote-1": "endorse", "endorse-1": "", "vote-2": "no", "endorse-2": "cy"}
    assert "Choose the member to endorse." in table.bob.client.post(table.url("ballot/"), form).text
    table.bob.client.post(table.url("ballot/"), form | {"endorse-1": "ada"})
    assert "Endorses ada: proposal 1." in table.said()
    table.vote(1, yes=["ada"])
    assert "bob endorses ada. That counts as yes." in html.unescape(table.cy.sees("ballot/"))
    assert counted(imported(download(table)), 1) == {"bob": "yes", "ada": "yes"}
    forged = json.loads(download(table))["sections"]
    forged["proposals"]["ballots"][0]["endorses"] = "cy"
    assert faults(forged) == ["bob's ballot on proposal 1 is not the one that they cast"]
