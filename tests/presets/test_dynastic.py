import pytest

from tests.berserkers import amend, values
from tests.table import Table


@pytest.fixture
def table(db):
    return Table("dynastic").join("ada", "bob", "cy", "dee", "eve")


def statuses(table):
    return [each["status"] for each in table.read("proposals/")["results"]]


def turns(table, before, after, **period):
    table.wait(**period, seconds=-1)
    assert statuses(table) == before
    table.wait(seconds=1)
    assert statuses(table) == after


@pytest.mark.slow
def test_a_majority_passes_it_after_twelve_hours_and_at_once_thereafter(table):
    table.vote(table.bob.proposes(), yes=["cy", "dee"])
    second = table.bob.proposes()
    assert table.bob.is_refused("propose", title="A third").rule == "3"
    turns(table, ["open", "open"], ["adopted", "open"], hours=12)
    table.wait(hours=1)
    table.vote(second, yes=["cy", "dee"])
    assert statuses(table) == ["adopted", "adopted"]


@pytest.mark.slow
def test_after_two_days_it_needs_two_ballots_and_more_yes_than_no(table):
    table.vote(table.bob.proposes(), abstain=["cy"])
    table.cy.proposes()
    table.vote(table.dee.proposes(), no=["cy"])
    turns(table, ["open"] * 3, ["adopted", "rejected", "rejected"], hours=48)


@pytest.mark.slow
def test_it_fails_once_half_is_out_of_reach_but_waits_for_those_ahead(table):
    first, second = table.bob.proposes(), table.cy.proposes()
    table.vote(second, no=["ada", "bob", "dee"])
    table.vote(first, no=["ada", "cy"])
    assert statuses(table) == ["open", "open"]
    table.vote(first, no=["dee"])
    assert statuses(table) == ["rejected", "rejected"]


@pytest.mark.slow
def test_a_changed_vote_or_a_holiday_moves_the_close(table):
    number = table.bob.proposes()
    table.vote(number, yes=["cy", "dee"])
    table.vote(number, no=["dee"])
    table.wait(hours=13)
    table.eve.does("go-on-holiday")
    assert statuses(table) == ["open"]
    table.ada.does("go-on-holiday")
    assert statuses(table) == ["adopted"]


@pytest.mark.slow
def test_a_pause_does_not_count_towards_the_twelve_hours(table):
    table.vote(table.bob.proposes(), yes=["cy", "dee"])
    table.wait(hours=5)
    table.keeper.does("pause")
    table.wait(days=3)
    table.eve.does("resign")
    table.keeper.does("resume")
    turns(table, ["open"], ["adopted"], hours=7)


@pytest.mark.slow
def test_an_edited_proposal_goes_to_the_back_of_the_queue(table):
    first = table.bob.proposes()
    table.vote(table.cy.proposes(), yes=["ada", "bob"])
    table.wait(hours=1)
    table.bob.does("edit-proposal", proposal=first, title="Better")
    turns(table, ["open", "open"], ["open", "adopted"], hours=11)
    turns(table, ["open", "adopted"], ["rejected", "adopted"], hours=37)


def test_the_authors_no_withdraws_it_and_only_the_leader_vetoes(table):
    first, second = table.bob.proposes(), table.cy.proposes()
    assert table.bob.is_refused("veto", proposal=second).rule == "6"
    table.ada.does("veto", proposal=second)
    table.vote(first, no=["bob"])
    assert (statuses(table), table.dee.dues) == (["withdrawn", "rejected"], [])


def test_followers_vote_as_the_leader_did_at_the_close(table):
    number = table.bob.proposes()
    table.cy.does("vote", proposal=number, choice="follow")
    assert table.ada.is_refused("vote", proposal=number, choice="follow").code == "no_leader"
    assert table.proposal(number)["tally"] == {"yes": 1, "no": 0, "abstain": 1}
    table.vote(number, yes=["ada"])
    table.wait(hours=12)
    table.ada.does("resign")
    table.bob.does("resign")
    amend(table, scoring__opposed="1")
    assert table.proposal(number)["tally"] == {"yes": 3, "no": 0, "abstain": 0}
    assert "bob (assumed), cy (following)" in " ".join(table.cy.sees(f"proposals/{number}/").split())


def test_a_new_leader_takes_the_followers_of_every_open_vote(table):
    amend(table, proposals__schedule="rolling")
    table.vote(table.bob.proposes({"kind": "victory", "member": "eve"}), yes=["cy", "dee"])
    table.wait(hours=1)
    second = table.bob.proposes()
    table.vote(second, yes=["ada"])
    table.cy.does("vote", proposal=second, choice="follow")
    table.wait(hours=12)
    assert statuses(table) == ["adopted", "open"]


def test_it_is_played_from_its_founding_to_a_winner_who_then_leads(table):
    coins = {"tracker.coins": {"start": 3, "min": 0, "transferable": True, "resets": True}}
    rule = {"kind": "enact", "title": "Coins", "text": "Whoever has six coins may declare victory.", "settings": coins}
    table.vote(table.ada.proposes(rule), yes=["bob", "cy"])
    table.wait(hours=12)
    table.bob.does("transfer", tracker="coins", to="cy", amount=3)
    table.vote(table.cy.proposes({"kind": "victory", "member": "cy"}), yes=["bob", "dee"])
    table.wait(hours=12)
    assert (values(table, "wins")["cy"], values(table, "coins")["cy"], table.read("schedule/")["leader"]) == (
        1,
        3,
        "cy",
    )
    assert ("veto" in table.cy.offers, "veto" in table.ada.offers) == (True, False)
    assert "<strong>cy</strong> leads" in table.ada.sees()


def test_the_votes_of_members_who_are_away_make_no_majority_of_the_active(table):
    table.vote(table.bob.proposes(), yes=["cy"])
    table.bob.does("go-on-holiday")
    table.cy.does("go-on-holiday")
    turns(table, ["open"], ["adopted"], hours=48)


def test_the_page_offers_the_leader_a_veto_and_the_others_their_lead_while_the_vote_is_open(table):
    number = table.bob.proposes()
    pages = [player.sees(f"proposals/{number}/") for player in (table.ada, table.cy)]
    assert [("/veto/" in page, 'value="follow"' in page) for page in pages] == [(True, False), (False, True)]
    table.bob.does("withdraw", proposal=number)
    assert table.ada.is_refused("veto", proposal=number).code == "vote_closed"
