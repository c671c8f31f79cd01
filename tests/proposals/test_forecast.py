"""The time that a member is told they have to vote is the time that they do have."""

from datetime import datetime

import pytest

from tests.table import Table, day

pytestmark = pytest.mark.django_db


def dynastic(**settings):
    return Table("dynastic", settings).join("ada", "bob", "cy", "dee", "eve")


def hours_due(player):
    """From the founding to the end of each vote that is due from them."""
    dues = sorted(player.reads("due/")["results"], key=lambda due: due["label"])
    return [(datetime.fromisoformat(due["until"]) - day(0)).total_seconds() / 3600 for due in dues]


def test_a_vote_is_due_by_its_early_close_and_by_its_full_period_once_the_majority_is_lost():
    table = dynastic()
    number = table.bob.proposes()
    assert hours_due(table.eve) == [48]
    table.vote(number, yes=["cy", "dee"])
    assert hours_due(table.eve) == [12]
    table.vote(number, no=["dee"])
    assert hours_due(table.eve) == [48]


def test_one_that_waits_in_the_queue_is_due_when_those_ahead_let_it_close():
    table = dynastic()
    first = table.bob.proposes()
    table.wait(hours=2)
    second, third = table.bob.proposes(), table.cy.proposes()
    table.vote(second, yes=["cy", "dee"])
    table.vote(third, no=["ada", "bob", "dee"])
    assert hours_due(table.eve) == [48, 48, 48]
    table.vote(first, yes=["cy", "dee"])
    assert hours_due(table.eve) == [12, 14, 14]
    table.wait(hours=12, seconds=-1)
    assert hours_due(table.eve) == [14, 14]
    table.wait(seconds=1)
    assert [table.proposal(each)["status"] for each in (second, third)] == ["adopted", "rejected"]


def test_the_queue_follows_a_holiday_and_a_moved_close():
    table = dynastic()
    for author in ("bob", "cy"):
        table.vote(table[author].proposes(), yes=["dee"])
    for name in ("ada", "eve"):
        table[name].does("go-on-holiday")
    assert hours_due(table.eve) == [12, 12]
    table.keeper.does("move-deadline", deadline="vote-closes:1", to=day(1).isoformat(), reason="A day of rest.")
    assert hours_due(table.eve) == [24, 24]


def test_a_secret_vote_is_due_at_the_same_time_however_it_is_going():
    table = dynastic(**{"proposals.secret_ballots": True})
    for author in ("bob", "cy"):
        table.vote(table[author].proposes(), yes=["ada", "dee"])
    assert hours_due(table.eve) == [48, 48]
