"""Whatever keeps coming round rests in an abandoned game."""

import pytest

from games.engine import limits, summaries
from tests.table import Table

pytestmark = pytest.mark.django_db

RESTS = "so the clerk rests"


@pytest.fixture(autouse=True)
def soon_tired(monkeypatch):
    monkeypatch.setattr(limits, "RECURRENCES_UNWATCHED", 4)


def turns():
    settings = {"proposals.schedule": "turns", "proposals.turn_period": "PT1H"}
    return Table("blank", settings).join("ada", "bob")


def weekly_ballots():
    return Table("blank", {"proposals.schedule": "weekly"}).join("ada", "bob")


def debates():
    return Table("berserker").join("ada", "bob")


def forced_passes():
    table = Table("mornington").join("ada", "bob", "cy")
    for name, home in (("ada", "Bank"), ("bob", "Angel"), ("cy", "Oval")):
        table[name].does("mornington-enter", home=home)
    table.ada.does("mornington-start")
    return table


def a_case_that_no_judge_takes_up():
    table = Table("berserker").join("ada", "bob", "cy")
    table.ada.does("call-for-judgment", statement="Nobody is here.")
    return table


@pytest.mark.slow
@pytest.mark.parametrize("begun", [turns, weekly_ballots, debates, forced_passes, a_case_that_no_judge_takes_up])
def test_an_abandoned_game_comes_to_a_stop(begun):
    table = begun()
    table.wait(days=3000)
    game = table.game
    assert game.next_deadline_at is None
    assert game.summaries == summaries.recomputed(game, set(summaries.SUMMARIES))


def lapses(table):
    return table.game.posts.filter(action="turn-lapses", text__contains="made no proposal").count()


def test_turns_rest_at_the_limit_and_go_on_when_a_member_posts():
    table = turns()
    table.wait(hours=4)
    assert RESTS not in table.said(9)
    table.wait(hours=100)
    assert (lapses(table), RESTS in table.said()) == (4, True)
    assert "waits until someone posts" in table.ada.sees("clock/")

    table.bob.does("say", text="Is anyone there?")
    assert "takes up the game's clocks again" in table.said(3)
    assert lapses(table) == 5
    table.wait(minutes=59)
    assert lapses(table) == 5
    table.wait(minutes=1)
    assert lapses(table) == 6


def test_a_post_begins_the_count_again():
    table = turns()
    for _ in range(3):
        table.wait(hours=3)
        table.ada.does("say", text="Still here.")
    assert lapses(table) == 9


def test_other_deadlines_go_on_while_one_kind_rests():
    table = turns()
    table.amend({"members.inactive_after": "P10D"})
    table.wait(days=11)
    assert (lapses(table), table.status("ada")) == (4, "inactive")
