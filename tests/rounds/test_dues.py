"""Everyone whose eligibility ends with the opening period shares one due."""

import random
from importlib import import_module

import pytest
from django.apps import apps

from games.engine.models import Game
from tests.table import day, round_zero


def owed(table):
    dues = {name: table[name].reads("due/")["results"] for name in ("judy", "ada", "bob", "cy", "dee")}
    return {name: due["until"][:10] for name, each in dues.items() for due in each if "eligible" in due["label"]}


def by(days, *names):
    return dict.fromkeys(names, day(days).date().isoformat())


def test_a_judge_who_leaves_and_comes_back_is_not_asked_to_stay_eligible(db):
    table = round_zero()
    for name in ("ada", "judy"):
        table[name].does("resign")
        table.join(name)
    assert owed(table) == by(7, "ada", "bob", "cy")


def test_it_outlasts_a_long_pause_in_which_members_come_and_go(db):
    table = round_zero()
    table.wait(days=1)
    table.keeper.does("pause")
    table.wait(days=10)
    table.join("dee").bob.does("resign")
    assert owed(table) == by(7, "ada", "cy", "dee")
    table.keeper.does("resume")
    assert owed(table) == by(17, "ada", "cy", "dee")


def test_a_leaver_in_a_pause_owes_nothing(db):
    table = round_zero()
    table.keeper.does("pause")
    table.wait(days=1)
    table.bob.does("resign")
    assert owed(table) == by(7, "ada", "cy")


@pytest.mark.slow
def test_it_is_not_due_while_rule_4_bars_posting_and_comes_back_after(table):
    table.wait_until(1)
    first = table.ada.posts()
    assert owed(table) == by(7, "bob", "cy")
    table.judge(first)
    assert owed(table) == by(7, "bob", "cy")
    second = table.bob.posts()
    assert owed(table) == by(8, "ada") | by(7, "cy")
    table.judge(second, "illegal")
    assert owed(table) == by(7, "bob", "cy")
    table.overrule(first, "illegal")
    assert owed(table) == by(7, "ada", "bob", "cy")


@pytest.mark.slow
def test_it_is_due_from_just_those_who_may_post(table):
    chance, players = random.Random(4), ("ada", "bob", "cy")
    for _ in range(14):
        table.wait(hours=1)
        waiting = [rule["number"] for rule in table.round()["fantasy_rules"] if not rule["verdict"]]
        free = sorted(owed(table))
        if waiting and (not free or chance.random() < 0.5):
            table.judge(chance.choice(waiting), chance.choice(["valid", "illegal"]))
        else:
            table[chance.choice(free)].posts()
        assert set(owed(table)) == {name for name in players if "post-fantasy-rule" in table[name].offers}


def test_a_migration_drops_those_that_were_stored_for_the_barred(table, monkeypatch):
    monkeypatch.setattr("games.rounds.eligibility.standings.bar", lambda *_: None)
    table.wait_until(1)
    table.judged("ada")
    table.bob.posts()
    # Bob shared the common due, as he would have in release 0.1.0.
    table.game.dues.filter(kind="eligibility", member__name="bob").delete()
    table.game.dues.filter(kind="eligibility", member=None).update(excused=["judy", "ada"])
    # The migration runs before the column is renamed.
    monkeypatch.setattr(Game, "noticeboard", property(lambda game: game.summaries), raising=False)
    migrate = import_module("games.migrations.0003_no_dues_while_barred").drop_dues_of_the_barred
    migrate(apps, None)
    assert owed(table) == by(8, "ada") | by(7, "cy")
    table.judge("0.2")
    migrate(apps, None)
    assert owed(table) == by(8, "ada") | by(7, "cy")
