import pytest

from tests.inventions.house import TREASURER, amend, doing, has, house
from tests.table import day

pytestmark = pytest.mark.django_db
IT = {"office": "treasurer"}


@pytest.fixture
def table():
    mint = doing({"tracker": "coins", "add": "1"}, who="treasurer")
    return house(TREASURER | mint, members=("ada", "bob", "cy"))


def office(table):
    return table.read("offices/")["results"][0]


def elect(table, name):
    table[name].does("stand", **IT)
    table.wait(days=6)
    assert office(table)["holder"] == name


def test_members_stand_then_vote_and_the_most_votes_win(table):
    table.ada.does("stand", **IT)
    assert table.ada.is_refused("stand", **IT).code == "already_standing"
    table.wait(days=3, seconds=-1)
    table.bob.does("stand", **IT)
    assert table.cy.is_refused("vote-in-election", candidate="ada", **IT).code == "vote_closed"
    table.wait(seconds=1)
    assert table.cy.is_refused("stand", **IT).rule == "2"
    assert table.cy.is_refused("vote-in-election", candidate="cy", **IT).code == "not_standing"
    assert table.cy.dues == ["Elect the Treasurer"]
    for candidate in ("ada", "bob"):
        table.cy.does("vote-in-election", candidate=candidate, **IT)
    assert table.cy.dues == []
    assert 'aria-pressed="true">Vote for bob' in table.cy.sees("elections/1/")
    table.wait(days=3, seconds=-1)
    assert office(table)["holder"] is None
    table.wait(seconds=1)
    election = table.read("elections/1/")
    assert (election["winner"], election["voters"]) == ("bob", {"ada": [], "bob": ["cy"]})
    assert table.read("draws/")["results"] == []


def test_a_tie_is_drawn_among_the_tied(table):
    for name in ("ada", "bob", "cy"):
        table[name].does("stand", **IT)
    table.wait(days=3)
    for name in ("ada", "cy"):
        table[name].does("vote-in-election", candidate=name, **IT)
    table.wait(days=3)
    [draw] = table.read("draws/")["results"]
    assert draw["options"] == ["ada", "cy"]
    assert office(table)["holder"] == draw["options"][draw["picked"][0]]


def test_with_no_candidate_it_is_vacant_until_someone_stands(table):
    table.wait(days=100)
    assert [each["status"] for each in table.read("elections/")["results"]] == ["lapsed"]
    assert "Stand for it" in table.ada.sees("house/")
    elect(table, "ada")


def test_only_the_holder_adjusts_and_only_what_is_in_their_charge(table):
    elect(table, "ada")
    fine = {"member": "bob", "tracker": "coins", "amount": -4, "reason": "A fine.", **IT}
    assert table.bob.is_refused("adjust-as-officer", **fine).rule == "2"
    assert table.bob.is_refused("perform", name="go").code == "not_the_holder"
    assert table.ada.is_refused("adjust-as-officer", **fine | {"tracker": "hats"}).code == "not_in_their_charge"
    assert table.ada.is_refused("adjust-as-officer", **fine | {"amount": -11}).rule == "3"
    assert list(table.ada.errs("adjust-as-officer", **fine | {"reason": ""})) == ["reason"]
    assert "not both" in table.ada.errs("adjust-as-officer", value="3", **fine)["value"]
    assert table.bob.is_refused("stand", **IT).code == "not_vacant"
    table.ada.does("adjust-as-officer", **fine)
    table.ada.does("perform", name="go")
    assert (has(table, "ada"), has(table, "bob")) == (11, 6)
    assert table.read("ledger/?member=bob")["results"][-1]["rule"] == "2"


def test_a_holder_can_set_what_is_not_a_number():
    table = house({"tracker.bag": {"type": "list"}, "office.treasurer": {"title": "Porter", "trackers": ["bag"]}})
    elect(table, "ada")
    table.ada.does("adjust-as-officer", member="bob", tracker="bag", value="rope, map", reason="Found.", **IT)
    assert has(table, "bob", "bag") == ["rope", "map"]


def test_the_term_ends_in_a_new_election_later_by_any_pause(table):
    elect(table, "ada")
    table.keeper.does("pause")
    table.wait(days=1)
    table.keeper.does("resume")
    assert office(table)["term_ends_at"] == day(21).isoformat().replace("+00:00", "Z")
    table.wait_until(21, seconds=-1)
    assert office(table)["holder"] == "ada"
    table.wait(seconds=1)
    assert (office(table)["holder"], office(table)["election"]) == (None, 2)


@pytest.mark.parametrize(("action", "data"), [("resign-office", IT), ("resign", {})])
def test_a_holder_who_resigns_or_leaves_vacates_it(table, action, data):
    elect(table, "ada")
    table.ada.does(action, **data)
    assert (office(table)["holder"], office(table)["election"]) == (None, 2)
    assert [each["kind"] for each in table.read("deadlines/")["results"]] == ["election-moves-on"]


def test_a_leavers_candidacy_and_vote_are_dropped(table):
    for name in ("ada", "bob"):
        table[name].does("stand", **IT)
    table.wait(days=3)
    table.ada.does("vote-in-election", candidate="bob", **IT)
    table.cy.does("vote-in-election", candidate="ada", **IT)
    table.ada.does("resign")
    assert table.read("elections/1/")["voters"] == {"bob": []}
    assert table.cy.dues == ["Elect the Treasurer"]
    table.bob.does("stand-down", **IT)
    table.wait(days=3)
    assert table.read("elections/1/")["status"] == "lapsed"


def test_an_election_keeps_its_period_and_follows_a_moved_deadline(table):
    table.ada.does("stand", **IT)
    amend(table, {"proposals.period": "P1D"}, rule="1")
    table.keeper.does("move-deadline", deadline="election-moves-on:1", to=day(2).isoformat(), reason="Haste.")
    assert table.game.elections.get().closes_at == day(2)
    table.wait(days=2)
    assert table.game.elections.get().closes_at == day(5)


def test_a_keeper_corrects_the_holder_and_a_repeal_abolishes_the_office(table):
    table.keeper.does("set-office-holder", member="bob", reason="Elected at the old site.", **IT)
    assert "Treasurer: was vacant, now bob." in table.said()
    assert table.read("elections/1/")["status"] == "cancelled"
    assert "Adjust as Treasurer" in table.bob.sees()
    amend(table, {"office.treasurer": None})
    assert table.read("offices/")["results"] == table.read("deadlines/")["results"] == []
    assert table.bob.is_refused("perform", name="go").code == "stopped"
    assert "cancelled" in table.bob.sees("past/elections/")


def test_a_keeper_moves_a_terms_end_or_calls_an_election_which_a_repeal_cancels(table):
    assert list(table.keeper.errs("set-office-holder", member="keeper", reason="Me.", **IT)) == ["member"]
    table.keeper.does("set-office-holder", member="bob", reason="For now.", **IT)
    table.keeper.does("move-deadline", deadline="term-ends:treasurer", to=day(2).isoformat(), reason="Shorter.")
    assert office(table)["term_ends_at"] == "2031-03-05T12:00:00Z"
    table.keeper.does("set-office-holder", reason="Vote again.", **IT)
    assert (office(table)["holder"], office(table)["election"]) == (None, 2)
    amend(table, {"office.treasurer": None})
    assert (table.read("elections/2/")["status"], table.read("deadlines/")["results"]) == ("cancelled", [])


def test_elections_wait_for_a_rule_that_gives_a_time_to_vote(table):
    table.wait(days=3)
    amend(table, {"proposals.period": None}, rule="1")
    assert table.ada.is_refused("stand", **IT).code == "not_in_force"
    amend(table, {"proposals.period": "P1D"}, rule="1")
    assert office(table)["election"] == 2


@pytest.mark.parametrize(("leaves", "asked"), [("stand-down", IT), ("resign", {})])
def test_no_vote_is_due_once_the_last_candidate_has_gone(table, leaves, asked):
    for name in ("ada", "bob"):
        table[name].does("stand", **IT)
    table.wait(days=3)
    table.ada.does(leaves, **asked)
    assert table.cy.dues == ["Elect the Treasurer"]
    table.bob.does(leaves, **asked)
    assert table.cy.dues == []
