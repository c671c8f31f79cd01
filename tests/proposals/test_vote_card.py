"""What a proposal's page and the list say of its vote: the time left, its conditions, and why it came out so."""

import re

import pytest
from django.utils.html import strip_tags

from tests.table import Table, day

pytestmark = pytest.mark.django_db


def words(html):
    return " ".join(strip_tags(html).split())


def card(table, number, reader="ada"):
    return words(
        re.search(
            r'<section class="card stack vote">.*?</section>', table[reader].sees(f"proposals/{number}/"), re.DOTALL
        )[0]
    )


def listing(table, reader="ada"):
    return words(table[reader].sees("proposals/"))


def dynastic(settings=None):
    return Table("dynastic", settings).join("ada", "bob", "cy", "dee", "eve")


def test_the_time_left_is_that_to_the_early_close():
    table = dynastic()
    number = table.bob.proposes()
    assert "2 days left at most" in card(table, number)
    table.vote(number, yes=["cy", "dee"])
    assert "12 hours left As the votes stand, it closes" in card(table, number)
    assert "Not voted · 12 hours left Open" in listing(table)
    said = table.proposal(number)
    assert (said["expected_close"], said["closes_at"]) == ("2031-03-04T00:00:00Z", "2031-03-05T12:00:00Z")


def test_one_in_the_queue_names_the_one_ahead():
    table = dynastic()
    for author in ("bob", "cy"):
        table.vote(table[author].proposes(), yes=["dee", "eve"])
        table.wait(hours=1)
    assert "11 hours left" in card(table, 2)
    assert "It is decided after proposal 1." in card(table, 2)


@pytest.mark.slow
def test_a_secret_vote_reads_the_same_whichever_way_it_is_going():
    seen = []
    for side in ("yes", "abstain"):
        table = dynastic({"proposals.secret_ballots": True})
        for author in ("bob", "cy"):
            table.vote(table[author].proposes(), **{side: ["dee", "eve"]})
        seen.append([(card(table, each), table.proposal(each)["expected_close"]) for each in (1, 2)])
    assert seen[0] == seen[1]
    assert "2 days left at most" in seen[0][0][0]


def test_a_ballot_that_will_close_early_says_when():
    table = Table("berserker", {"proposals.closes_early_when": "hours_open >= 6 and ballots == members"})
    number = table.join("ada", "bob").ada.proposes()
    table.wait_until(9)
    table.vote(number, yes=["ada", "bob"])
    assert re.search(r"As the votes stand, it closes at [^(]*\(6 hours left\)", words(table.ada.sees("ballot/")))
    table.join("cy")
    assert table.cy.reads("due/")["results"][0]["until"] == f"{day(11):%Y-%m-%dT%H:%M:%SZ}"
    table.cy.does("resign")
    assert table.game.dues.get().until == day(9.25)
    assert table.proposal(number)["expected_close"] == f"{day(9.25):%Y-%m-%dT%H:%M:%SZ}"


def test_a_newcomer_is_not_told_that_they_have_not_voted():
    table = Table("blank", {"proposals.newcomers_vote": False}).join("ada")
    table.ada.proposes()
    assert ("Not voted" in listing(table), "Not voted" in listing(table.join("bob"), "bob")) == (True, False)


def test_a_veto_is_named():
    table = dynastic()
    number = table.bob.proposes()
    table.vote(number, yes=["cy"])
    table.ada.does("veto", proposal=number)
    assert "Vetoed" in words(table.ada.sees())
    assert "The leader vetoed it" in card(table, number)
    assert ("Vetoed" in listing(table), "Rejected" in listing(table)) == (True, False)
    assert (table.proposal(number)["status"], table.proposal(number)["decided_by"]) == ("rejected", "veto")
    for page in ("", f"{table.game.proposals.get().pk}/"):
        assert ">Vetoed</span>" in table.keeper.client.get(f"/panel/games/proposal/{page}").text


def test_an_authors_no_and_a_withdrawal_are_told_apart():
    table = dynastic()
    table.vote(table.bob.proposes(), no=["bob"])
    table.cy.does("withdraw", proposal=table.cy.proposes())
    table.dee.proposes(active=False)
    table.dee.does("resign")
    assert "Its author voted no" in card(table, 1)
    assert "Its author withdrew it." in card(table, 2)
    assert "when its author left" in card(table, 3)


def test_a_keepers_outcome_is_set_beside_the_count():
    table = Table("blank").join("ada")
    number = table.carry(table.ada.proposes())
    assert table.proposal(number)["decided_by"] == "count"
    table.keeper.does("correct-outcome", proposal=number, outcome="rejected", reason="Out of order.")
    assert "by a correction. By the clerk's count it would have been: adopted." in card(table, number).replace(
        "&#x27;", "'"
    )


def test_a_majority_that_was_not_enough_names_the_rule_in_the_thread_and_on_the_page():
    table = Table("classic").join("ada", "bob", "cy")
    number = table.ada.proposes()
    table.vote(number, yes=["ada", "bob"], no=["cy"])
    why = "3 of the 3 members voted. More yes than no was not enough under rule 203."
    assert why in card(table, number)
    assert why in table.said(2)


def test_want_of_a_quorum_is_counted_out():
    table = Table("blank", {"proposals.quorum": "ballots > 1"}).join("ada", "bob")
    table.vote(table.ada.proposes(), yes=["ada"])
    table.wait(days=3)
    assert "1 of the 2 members voted, which is not a quorum under rule 1." in card(table, 1)


def test_each_condition_has_a_sentence_and_a_rule_of_its_own():
    table = Table("classic").join("ada", "bob")
    said = card(table, table.ada.proposes())
    also = "the yes votes (0) are as many as the members (2) or it makes no rule mutable"
    assert f", under rule 203. It must also be so that {also}, under rule 109." in said
    assert "It must also be so that yes == members or not to_mutable" in said
    assert "members is the members who may vote on it." in said


def test_a_rules_page_reads_its_formulas_in_words(db):
    table = Table("blank", {"proposals.passes_when": "yes >= 2/3 * (yes + no)"}).join("ada")
    words = "the yes votes are at least two thirds of the yes and no votes"
    assert f"{words} (as a formula, yes &gt;= 2/3 * (yes + no))" in table.ada.sees("rules/1/")
    page = table.ada.sees(f"proposals/{table.ada.proposes()}/")
    assert "at least two thirds of the yes and no votes (0 + 0)" in page


@pytest.mark.parametrize("tab", ["proposals/", "house/"])
def test_a_reader_is_told_why_there_is_nothing_to_press(hats, tab):
    assert ["Only members can" in each.sees(tab) for each in (hats.stranger, hats.ada)] == [True, False]
