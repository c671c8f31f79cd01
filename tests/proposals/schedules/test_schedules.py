"""Ballots, the voting settings, and moving from one schedule to another."""

from datetime import timedelta
from itertools import permutations

import pytest

from games.language.formulas import Formula
from games.proposals.reader.ballots import read_proposals
from games.proposals.voting import tally
from games.proposals.voting.tally import Tally
from tests.berserkers import amend, berserker, values
from tests.table import Table, day

pytestmark = pytest.mark.django_db
WEEKLY = {"proposals.schedule": "weekly", "proposals.period": "P7D"}


def with_a_ballot(settings=None, count=3):
    """Proposals 301 and 302, on day 8."""
    table = berserker(count, settings)
    table.ada.proposes(), table.bob.proposes()
    table.wait_until(8)
    return table


def statuses(table):
    return [each["status"] for each in table.read("proposals/")["results"]]


def sealed(table):
    return table.game.posts.filter(sealed=True).count()


def test_a_weeks_proposals_are_voted_on_in_the_next_and_no_quorum_is_final():
    table = Table("blank", WEEKLY | {"proposals.quorum": "ballots > 0"}).join("ada")
    first, _ = table.ada.proposes(), table.ada.proposes()
    table.wait_until(7, seconds=-1)
    assert statuses(table) == ["waiting", "waiting"]
    table.wait(seconds=1)
    table.vote(first, yes=["ada"])
    table.ada.proposes()
    table.wait_until(14)
    assert statuses(table) == ["adopted", "no_quorum", "open"]
    assert [each["name"] for each in table.read("ballots/")["results"]] == ["week 2"]


def test_the_ballot_is_due_until_all_of_it_is_voted_on_and_is_cast_whole_or_not_at_all():
    table = with_a_ballot()
    waiting = table.cy.proposes()
    assert table.cy.is_refused("vote-on-ballot", votes={"301": "yes", str(waiting): "no"}).code == "vote_closed"
    assert set(table.cy.errs("vote-on-ballot", votes={"999": "yes", "301": "maybe"})) == {"votes.999", "votes.301"}
    assert table.proposal(301)["ballots"] == []
    table.vote(301, yes=["cy", "bob"])
    assert table.cy.dues == ["Vote on the ballot of turn 1"]
    table.cy.does("vote-on-ballot", votes={"301": "no", "302": "abstain"})
    assert (table.cy.dues, table.proposal(301)["tally"]) == ([], {"yes": 1, "no": 1, "abstain": 0})
    table.keeper.does("correct-outcome", proposal=302, outcome="rejected", reason="Out of order")
    assert (table.bob.dues, table.ada.dues) == ([], ["Vote on the ballot of turn 1"])
    table.keeper.does("correct-outcome", proposal=301, outcome="rejected", reason="Out of order")
    assert (table.ada.dues, "vote-on-ballot" in table.ada.offers) == ([], False)


def test_a_ballot_closes_early_only_when_every_vote_on_it_would():
    table = with_a_ballot({"proposals.closes_early_when": "ballots == members"})
    for player in (table.ada, table.bob):
        player.does("vote-on-ballot", votes={"301": "yes", "302": "no"})
    table.vote(301, yes=["cy"])
    assert statuses(table) == ["open", "open"]
    table.cy.does("resign")
    assert (statuses(table), table.read("schedule/")["ends_at"]) == (["adopted", "rejected"], "2031-03-19T12:00:00Z")


def test_secret_ballots_are_opened_at_the_close_even_of_what_is_held_over():
    table = with_a_ballot({"proposals.secret_ballots": True})
    table.cy.does("vote-on-ballot", votes={"301": "abstain", "302": "abstain"})
    table.vote(301, yes=["ada"])
    assert "abstain" not in str(table.read("posts/")).lower() + str(table.proposal(301)["ballots"])
    assert (table.proposal(301)["tally"], "So far" in table.bob.sees("ballot/")) == (None, False)
    table.wait_until(10)
    assert (statuses(table), sealed(table)) == (["adopted", "waiting"], 0)


@pytest.mark.parametrize("action", ["withdraw", "edit-proposal"])
def test_a_sealed_post_stays_so_while_any_vote_in_it_is_open(action):
    table = with_a_ballot({"proposals.secret_ballots": True})
    table.cy.does("vote-on-ballot", votes={"301": "yes", "302": "no"})
    amend(table, proposals__schedule="rolling")
    table.ada.does(action, proposal=301, **({} if action == "withdraw" else {"title": "New"}))
    assert sealed(table) == 1
    table.wait_until(10)
    assert sealed(table) == 0


def test_a_keeper_declares_and_a_want_of_quorum_still_holds_it_over():
    table = with_a_ballot({"proposals.resolution": "manual"})
    table.vote(301, yes=["ada"], no=["bob", "cy"])
    table.wait_until(10)
    assert (statuses(table), table.proposal(301)["counted_as"]) == (["waiting", "waiting"], "rejected")
    table.keeper.does("declare", proposal=301, outcome="adopted")
    table.keeper.does("declare", proposal=302, outcome="no_quorum")
    assert values(table) == {"ada": 167 + 7, "bob": 167 + 2, "cy": 167 + 2}
    assert "Since then: adopted" in table.ada.sees("ballots/1/")
    table.wait_until(18)
    assert statuses(table) == ["adopted", "open"]


def test_a_turn_waits_for_the_keepers_declaration():
    table = Table("classic", {"proposals.resolution": "manual"}).join("ada", "bob")
    table.vote(table.ada.proposes(), yes=["ada", "bob"])
    table.wait(days=9)
    assert table.read("schedule/")["mover"] == "ada"
    table.keeper.does("declare", proposal=301, outcome="adopted")
    assert (table.read("schedule/")["mover"], values(table)["ada"]) == ("bob", 10)


def test_weights_are_read_at_the_close_and_kept():
    table = with_a_ballot({"proposals.weight": "subers"})
    table.vote(301, yes=["ada"], no=["bob", "cy"])
    table.bob.does("transfer", tracker="subers", to="ada", amount="500.01")
    table.wait_until(10)
    table.ada.does("transfer", tracker="subers", to="bob", amount=900)
    assert (statuses(table)[0], table.proposal(301)["tally"]) == (
        "adopted",
        {"yes": 1500.01, "no": 1499.99, "abstain": 0},
    )


def test_a_newcomer_can_be_kept_from_an_open_ballot():
    table = with_a_ballot({"proposals.newcomers_vote": False}).join("dee")
    assert (table.dee.is_refused("vote-on-ballot", votes={"301": "yes"}).code, table.dee.dues) == (
        "joined_too_late",
        [],
    )
    assert 'name="vote-301"' not in table.dee.sees("ballot/")
    table.wait_until(18)
    assert table.dee.dues == ["Vote on the ballot of turn 2"]


def test_a_pause_and_a_keeper_move_the_whole_ballot():
    table = with_a_ballot()
    table.keeper.does("pause")
    table.wait(days=3)
    assert table.ada.is_refused("vote", proposal=301, choice="yes").code == "paused"
    table.keeper.does("resume")
    assert table.proposal(301)["closes_at"] == table.read("schedule/")["ends_at"] == "2031-03-16T12:00:00Z"
    table.keeper.does("move-deadline", deadline="ballot-closes:", to=day(15).isoformat(), reason="A holiday")
    table.wait_until(15, seconds=-1)
    table.vote(301, yes=["ada", "bob"])
    table.wait(seconds=1)
    assert statuses(table) == ["adopted", "waiting"]


def test_a_corrected_outcome_takes_back_what_it_paid():
    table = with_a_ballot()
    table.vote(301, yes=["ada", "bob"], no=["cy"])
    table.wait_until(10)
    table.keeper.does("correct-outcome", proposal=301, outcome="rejected", reason="Miscounted")
    assert values(table) == {"ada": 162, "bob": 167, "cy": 167}


@pytest.mark.parametrize(("old", "new"), list(permutations(["queue", "turns", "batch", "weekly", "rolling"], 2))[::2])
def test_a_proposal_changes_the_schedule_and_play_goes_on(old, new):
    def carried(number):
        while table.proposal(number)["status"] == "waiting":
            table.keeper.does("advance-clock", to=table.game.next_deadline_at.isoformat())
        table.carry(number)

    table = Table("blank", {"proposals.schedule": old, "proposals.debate_period": "P1D"}).join("ada")
    carried(table.ada.proposes({"kind": "amend", "rule": "1", "settings": {"proposals.schedule": new}}))
    carried(table.ada.proposes())
    clocks = {"turns": ["turn-lapses"], "batch": ["debate-ends"], "weekly": ["ballot-closes"]}
    assert [each.kind for each in table.game.deadlines.all()] == clocks.get(new, [])


def test_open_votes_keep_their_close_when_the_schedule_changes_and_waiting_ones_open():
    table = with_a_ballot()
    table.vote(301, yes=["ada", "bob"])
    table.wait(days=1)
    table.cy.proposes()
    amend(table, proposals__schedule="queue")
    assert table.ada.dues == ["Vote on proposal 302", "Vote on proposal 303"]
    table.wait_until(10)
    assert statuses(table) == ["adopted", "no_quorum", "open"]


def test_a_game_whose_turns_are_abolished_can_still_be_won():
    table = berserker(2)
    amend(table, proposals__schedule="rolling")
    table.keeper.does("adjust", member="ada", tracker="points", amount=500, rule="310", reason="Owed")
    assert values(table, "wins")["ada"] == 1


def test_a_ballot_waits_while_no_rule_provides_for_proposals():
    table = with_a_ballot()
    table.vote(301, yes=["ada", "bob"])
    amend(table, proposals__passes_when=None)
    table.wait_until(30)
    assert (statuses(table), table.cy.dues, table.game.deadlines.count()) == (["open", "open"], [], 0)
    amend(table, proposals__passes_when="yes > no")
    table.wait_until(32)
    assert (statuses(table)[0], table.read("schedule/")["turn"]) == ("adopted", 2)


@pytest.mark.parametrize(
    ("when", "hours"),
    [
        ("hours_open >= 12", 12),
        ("hours_open >= 48 / yes", 16),
        ("hours_open == 0.5", 0.5),
        ("yes > 3", None),
        ("yes", 0),
    ],
)
def test_the_time_of_an_early_close_is_found_to_the_second(when, hours):
    found = tally.closes_early_after(Tally.of({"yes": 3}), Formula.parse(when), timedelta(days=2))
    assert found == (None if hours is None else timedelta(hours=hours))


def test_the_ballot_page_casts_a_ballot_and_keeps_one_that_is_refused():
    table = with_a_ballot()
    page = table.url("ballot/")
    assert table.cy.client.post(page, {"vote-301": "yes", "vote-302": "no"}).url == page
    assert 'name="vote-302" value="no" checked' in table.cy.sees("ballot/")
    refused = table.ada.client.post(page, {"vote-301": "no", "vote-999": "no"})
    assert refused.status_code == 400
    assert all(words in refused.content.decode() for words in ("proposal 999", 'name="vote-301" value="no" checked'))
    assert (
        table.ada.client.post(page).status_code,
        table.stranger.client.post(page, {"vote-301": "no"}).status_code,
    ) == (400, 409)
    table.wait_until(10)
    assert "No quorum, so held over" in table.stranger.sees("ballots/1/")


def test_a_ballot_and_its_results_are_plain_text_that_can_be_read_back():
    table = Table("blank", WEEKLY).join("ada")
    table.ada.proposes({"kind": "repeal", "rule": "1"}, title="Anarchy")
    rude = table.ada.proposes({"kind": "by_hand", "text": "Be rude."}, title="Rude", text="So rude.")
    table.keeper.does("hide", post=table.proposal(rude)["post"], reason="Abuse")
    table.wait_until(7)
    table.vote(1, no=["ada"])
    ballot = table.ada.sees("ballots/2/ballot.txt")
    assert ("Proposals for Voting on in Week 2" in ballot, "rude" in ballot.lower()) == (True, False)
    assert "rude" not in table.ada.sees("ballot/").lower()
    assert table.ada.client.get(table.url("ballots/2/results.txt")).status_code == 404
    table.wait_until(14)
    assert table.ada.sees("ballots/2/ballot.txt") == ballot
    results = table.ada.sees("ballots/2/results.txt")
    assert "Rejected, with 0 for, 1 against and 0 abstaining." in results
    assert read_proposals(results).proposals[0].title == "Anarchy"


def test_a_newcomer_owes_nothing_once_they_have_voted_on_all_that_they_may():
    table = with_a_ballot({"proposals.newcomers_vote": False}).join("dee")
    table.keeper.does("import-proposals", text="Proposal 390 - Hats [Other]\n\nHats are worn.")
    assert table.dee.dues == ["Vote on the ballot of turn 1"]
    table.vote(390, yes=["dee", "cy"])
    assert (table.dee.dues, table.cy.dues) == ([], ["Vote on the ballot of turn 1"])
