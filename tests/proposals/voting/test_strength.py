"""A formula that weighs each ballot."""

import pytest

from tests.changes import amend
from tests.table import Table

pytestmark = pytest.mark.django_db

COINS = {"tracker.coins": {"start": 3}}


def game(strength, **more):
    settings = {key.replace("__", "."): value for key, value in more.items()}
    return Table("blank", COINS | {"proposals.strength": strength} | settings).join("ada", "bob", "cy")


def give(table, member, coins):
    table.keeper.does("update", tracker="coins", member=member, value=coins, reason="A test")


@pytest.mark.parametrize(
    ("strength", "yes", "no"),
    [
        ("coins", 7, 3),
        ("me.coins", 7, 3),
        ("coins / total_coins", 0.875, 0.375),
        ("5 if me == proposal.author else 1", 5, 2),
        ("1 / 3", 0.333333, 0.666666),
        ("1000000000 * 1000000000", 10**9, 2 * 10**9),
    ],
)
def test_it_is_worked_out_at_the_close_and_then_kept(strength, yes, no):
    table = game(strength, proposals__weight="coins")
    number = table.ada.proposes()
    table.vote(number, yes=["ada"], no=["bob", "cy"])
    give(table, "ada", 7)
    give(table, "cy", -2)
    table.wait(days=3)
    give(table, "ada", 0)
    assert table.proposal(number)["tally"] == {"yes": yes, "no": no, "abstain": 0}
    assert table.proposal(number)["ballots"][0]["weight"] == yes


def test_a_strength_that_faults_is_1_and_the_clerk_says_so():
    table = game("[9][me.coins]")
    number = table.ada.proposes()
    give(table, "bob", 0)
    table.vote(number, yes=["ada"], no=["bob"])
    table.wait(days=3)
    assert table.proposal(number)["tally"] == {"yes": 1, "no": 9, "abstain": 0}
    assert '"Each ballot weighs" could not be worked out, so the clerk went by 1.' in table.said()


@pytest.mark.parametrize("strength", ["gold", "me.gold", "proposal.gold", "me.name", "roll('1d6')"])
def test_one_that_cannot_work_is_refused_before_the_vote(strength):
    table = game("1")
    errors = table.ada.errs("propose", title="A", changes=[amend("1", settings={"proposals.strength": strength})])
    assert list(errors) == ["changes.0.settings.proposals.strength"]


def test_a_vote_closes_early_as_soon_as_a_thing_gives_a_voter_the_strength():
    more = {"kind__crown": {}, "proposals__closes_early_when": "yes >= 5"}
    table = game("1 + 4 * len(Crown.all(owner=me))", **more)
    number = table.ada.proposes()
    table.vote(number, yes=["ada"])
    assert table.proposal(number)["status"] == "open"
    table.keeper.does("make-thing", kind="crown", owner="ada", reason="A test")
    assert table.proposal(number)["status"] == "adopted"


def test_each_ballot_on_a_keeper_weighs_1():
    table = game("coins")
    number = table.ada.does("propose-keeper", member="bob")["number"]
    table.vote(number, yes=["ada"])
    assert table.proposal(number)["tally"]["yes"] == 1


def test_formulas_read_secret_ballots_only_once_the_count_has_begun():
    more = {"proposals__secret_ballots": True, "proposals__passes_when": "proposal.author in proposal.yes_voters"}
    table = game("2 if me in proposal.yes_voters else 1", **more)
    number = table.ada.proposes()
    table.vote(number, yes=["ada"], no=["bob"])
    assert [ballot["weight"] for ballot in table.proposal(number)["ballots"]] == [1, 1]
    table.wait(days=3)
    assert table.proposal(number)["status"] == "adopted"
    assert table.proposal(number)["tally"] == {"yes": 2, "no": 1, "abstain": 0}


def test_ballots_still_weigh_something_once_their_tracker_is_repealed():
    table = game("coins")
    table.amend({"tracker.coins": None})
    table.carry(table.ada.proposes())
    assert "so the clerk went by 1." in table.said()


def test_a_strength_that_reads_a_secret_is_not_shown_before_the_close():
    card = {"secret": True, "fields": [{"name": "rank"}]}
    deal = '@action("Deal")\ndef deal(me):\n    Card(owner=me, rank=776)'
    table = game("1 + sum(card.rank for card in Card.all(owner=me))", kind__card=card, script__deal=deal)
    table.ada.does("perform", name="deal")
    number = table.ada.proposes()
    table.vote(number, yes=["ada"])
    page = table.bob.sees(f"proposals/{number}/")
    assert "Until the close, each ballot is shown as 1." in page
    assert "(777)" not in page
    assert (table.proposal(number)["tally"]["yes"], table.proposal(number)["ballots"][0]["weight"]) == (1, None)
    table.wait(days=3)
    assert table.proposal(number)["tally"]["yes"] == 777
