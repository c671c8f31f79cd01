"""A download and a practice copy hold no secret, so each vote, poll or box that had one says so and starts again."""

import json

import pytest
import time_machine

from games.archive.exports.exporter import as_file
from games.archive.exports.verification import parsed, verify
from games.engine.actions.door import Caller
from games.presets.imports import import_as_keeper, import_for_accounts
from games.presets.practice_copies import copy_for_practice
from tests.berserkers import berserker
from tests.changes import enact
from tests.factories import UserFactory
from tests.inventions.house import TREASURER, house
from tests.table import Table, day

pytestmark = pytest.mark.django_db
SECRET = {"proposals.secret_ballots": True}
MEMBERS = ("ada", "bob", "cy")


def by_the_operator(table, secrets=False):
    return Table.of(import_for_accounts(parsed(as_file(table.game, secrets=secrets).encode()), "moved").slug)


def in_the_browser(table):
    file = as_file(table.game, secrets=False).encode()
    return Table.of(import_as_keeper(Caller(table.owner), file).slug)


def for_practice(table):
    return Table.of(copy_for_practice(table.game, Caller(table.owner), {}).slug)


each_way = pytest.mark.parametrize("moved", [by_the_operator, in_the_browser, for_practice])


def is_sound(table):
    return verify(json.loads(as_file(table.game, secrets=False))).last_hash == table.game.last_hash


@pytest.mark.slow
@each_way
def test_a_secret_vote_starts_again(moved):
    home = Table("blank", SECRET).join(*MEMBERS)
    voted, untouched = home.ada.proposes(), home.ada.proposes()
    home.vote(voted, yes=MEMBERS)
    home.wait(days=2)
    there = moved(home)
    said = "The secret ballots on proposal 1 were left behind. Its vote starts again, and everyone must vote afresh by"
    assert f"{said} 2031-03-08 12:00 UTC." in there.said()
    assert f"proposal {untouched}" not in there.said()
    assert there.bob.dues == ["Vote on proposal 2", "Vote on proposal 1"]
    there.vote(voted, yes=["ada", "bob"])
    there.wait(days=3, seconds=-1)
    assert (there.proposal(voted)["status"], there.proposal(untouched)["status"]) == ("open", "rejected")
    there.wait(seconds=1)
    assert (there.proposal(voted)["status"], there.proposal(voted)["tally"]["yes"]) == ("adopted", 2)
    assert is_sound(there)


@pytest.mark.slow
@each_way
def test_a_secret_ballot_of_several_proposals_starts_again(moved):
    home = berserker(3, SECRET)
    first, second = home.ada.proposes(), home.bob.proposes()
    home.wait_until(9)
    home.ada.does("vote-on-ballot", votes={first: "yes", second: "yes"})
    home.vote(first, yes=["bob"])
    there = moved(home)
    assert "The secret ballots of turn 1 were left behind." in there.said()
    assert there.ada.dues == ["Vote on the ballot of turn 1"]
    there.vote(first, yes=MEMBERS)
    there.wait_until(11, seconds=-1)
    assert there.proposal(first)["status"] == "open"
    there.wait_until(11)
    assert there.proposal(first)["status"] == "adopted"
    assert is_sound(there)


@pytest.mark.slow
@each_way
def test_an_authors_assumed_vote_is_assumed_again(moved):
    home = Table("dynastic", SECRET).join(*MEMBERS)
    number = home.ada.proposes()
    there = moved(home)
    assert "left behind" not in there.said()
    there.wait(days=3)
    assert there.proposal(number)["tally"]["yes"] == 1
    assert is_sound(there)


@each_way
def test_a_box_and_a_secret_poll_start_again_and_what_is_public_goes_on(moved):
    home = house(TREASURER)
    closes = day(4).isoformat()
    home.ada.does("open-box", title="Bids", closes_at=closes)
    for secret in (True, False):
        number = home.ada.does("open-poll", title="Tea?", options=["Yes", "No"], closes_at=closes, secret=secret)
        home.bob.does("vote-in-poll", poll=number["number"], option="No")
    home.bob.does("seal", box=1, text="Two florins")
    home.ada.does("stand", office="treasurer")
    home.wait(days=3)
    home.bob.does("vote-in-election", office="treasurer", candidate="ada")
    there = moved(home)
    for what in ("poll 1", "box 1"):
        assert (
            f"What was sealed in {what} was left behind. It starts again, until 2031-03-10 12:00 UTC." in there.said()
        )
    assert sorted(there.bob.dues) == ["Seal an entry in box 1", "Vote in poll 1"]
    there.wait_until(7, seconds=-1)
    there.bob.does("seal", box=1, text="Three florins")
    there.wait_until(7)
    assert there.read("boxes/1/")["entries"] == {"bob": "Three florins"}
    assert there.read("polls/2/")["voters"]["No"] == ["bob"]
    assert there.game.elections.get().voters == {there.game.members.named("ada").get(): ["bob"]}


def test_a_whole_export_loses_nothing_and_gains_no_post():
    home = Table("blank", SECRET).join(*MEMBERS)
    home.vote(home.ada.proposes(), yes=MEMBERS)
    home.ada.does("open-box", title="Bids", closes_at=day(3).isoformat())
    home.bob.does("seal", box=1, text="Two florins")
    there = by_the_operator(home, secrets=True)
    assert there.game.last_hash == home.game.last_hash
    there.wait(days=3)
    assert (there.proposal(1)["tally"]["yes"], there.read("boxes/1/")["entries"]) == (3, {"bob": "Two florins"})


@pytest.mark.parametrize("moved", [by_the_operator, in_the_browser])
def test_a_real_game_has_the_whole_period_however_long_it_lay_in_a_file(moved):
    with time_machine.travel(day(0), tick=False) as clock:
        home = Table("blank", SECRET, practice=False).join(*MEMBERS)
        home.vote(home.ada.proposes(), yes=MEMBERS)
        home.ada.does("open-box", title="Bids", closes_at=day(3).isoformat())
        home.bob.does("seal", box=1, text="Two florins")
        file = as_file(home.game, secrets=False).encode()
        clock.move_to(day(30))
        if moved is by_the_operator:
            there = Table.of(import_for_accounts(parsed(file), "moved").slug)
            assert sorted(there.bob.dues) == ["Seal an entry in box 1", "Vote on proposal 1"]
        else:
            host = UserFactory(username="host")
            there = Table.of(import_as_keeper(Caller(host), file).slug, "host")
            assert "Its vote starts again, with its whole period, when play resumes." in there.said()
            there["host"].does("resume")
        game = there.game
        assert (game.proposals.get().closes_at, game.boxes.get().closes_at) == (day(33), day(33))
        assert set(game.deadlines.values_list("at", flat=True)) == {day(33)}
        assert is_sound(there)


@each_way
def test_a_hidden_proposals_lost_changes_are_spoken_of(moved):
    home = Table("blank").join("ada")
    home.ada.proposes(enact())
    home.keeper.does("hide", post=home.game.last_post, reason="Abuse")
    assert "Proposal 1 is hidden, so its words and any changes were left behind." in moved(home).said()
