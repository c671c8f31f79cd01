from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.engine.deletion import expiry
from games.engine.infra import tasks
from games.engine.models import Game
from nomicsite import environment
from tests.deletion.leftovers import erase, rows_by_table
from tests.table import Table

WARNING = "This practice game will be deleted on 1 June 2031, in real time. Any new post keeps it."


def survives(table, clock, **period):
    clock.shift(timedelta(**period))
    tasks.sweep()
    return Game.objects.filter(pk=table.row.pk).exists()


def test_a_practice_game_says_when_it_will_go_and_goes_then(practice, clock):
    assert practice.read("")["expires_at"] == "2031-06-01T12:00:00Z"
    assert "this practice game will be deleted on 1 June 2031" in practice.keeper.sees()
    assert survives(practice, clock, days=76, seconds=-1)
    assert WARNING not in practice.keeper.sees("rules/")
    assert survives(practice, clock, seconds=1)
    assert WARNING in practice.keeper.sees("rules/")
    assert "To be deleted on 1 June 2031" in practice.keeper.client.get("/").text
    assert survives(practice, clock, days=14, seconds=-1)
    assert not survives(practice, clock, seconds=1)
    erase(clock)
    assert rows_by_table() == {}


def test_it_is_counted_from_the_last_post_by_the_real_clock(db, clock):
    long_ago, far_ahead = Table("blank", starts_on=-3000), Table("blank", starts_on=3000)
    assert survives(long_ago, clock, days=89)
    long_ago.keeper.does("say", text="Still here.")
    assert not survives(far_ahead, clock, days=89)
    assert survives(long_ago, clock, days=0)
    assert not survives(long_ago, clock, days=1)


def test_a_real_game_never_expires_and_a_new_copy_of_it_has_its_whole_time(club, clock):
    assert survives(club, clock, days=1000)
    assert club.read("")["expires_at"] is None
    copy = Table.of(club.keeper.api.post(f"/api/v1/games/{club.slug}/copies/", {}, format="json").json()["slug"])
    assert survives(copy, clock, days=89)


def test_a_post_that_comes_as_the_sweep_runs_keeps_it(practice, clock, monkeypatch):
    delete_game = expiry.delete_game

    def after_a_post(key, **more):
        practice.keeper.does("say", text="Just in time.")
        delete_game(key, **more)

    monkeypatch.setattr(expiry, "delete_game", after_a_post)
    assert survives(practice, clock, days=90)


def test_the_operator_chooses_the_time_or_never(practice, clock, settings, monkeypatch):
    def choose(value):
        monkeypatch.setenv("NOMICSITE_PRACTICE_DAYS", value)
        settings.PRACTICE_DAYS = environment.count_or_never("NOMICSITE_PRACTICE_DAYS", 90)

    with pytest.raises(ImproperlyConfigured, match=r"NOMICSITE_PRACTICE_DAYS must be never or .* not '0'"):
        choose("0")
    choose("never")
    assert survives(practice, clock, days=400)
    assert "will be deleted" not in practice.keeper.sees()
    choose("401")
    assert not survives(practice, clock, days=1)


@pytest.mark.slow
def test_a_game_from_before_the_upgrade_is_counted_from_the_upgrade(transactional_db, clock):
    table = Table("blank")
    clock.shift(timedelta(days=400))
    graph = MigrationExecutor(connection).loader.graph
    [upgrade] = [key for key in graph.nodes if key[1].endswith("_deleting_games")]
    MigrationExecutor(connection).migrate([parent.key for parent in graph.node_map[upgrade].parents])
    MigrationExecutor(connection).migrate(graph.leaf_nodes())
    assert expiry.expires_at(table.game) == timezone.now() + timedelta(days=90)
