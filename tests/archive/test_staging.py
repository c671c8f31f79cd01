"""An import on the command line is written a batch at a time, and no one sees it until it is whole."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from games.archive.exports import importer
from games.archive.exports.exporter import export
from games.engine.errors import Malformed
from games.engine.infra import tasks
from games.engine.models import Game, Post
from games.engine.record import staged_games
from games.presets.imports import import_for_accounts
from tests.table import Table


def imported(table):
    return import_for_accounts(export(table.game, secrets=True), "again")


@pytest.fixture
def before_each_row(monkeypatch):
    def arrange(look):
        derive = importer._derive
        monkeypatch.setattr(importer, "_derive", lambda table, row, game: (look(row), derive(table, row, game)))

    return arrange


def test_play_goes_on_between_the_batches_and_nothing_shows_early(transactional_db, before_each_row):
    table, seen = Table("blank", practice=False).join("ada"), []

    def look(row):
        if not isinstance(row, Post):
            return
        address = Game.objects.latest("pk").get_absolute_url()
        seen.append((connection.in_atomic_block, Client().get(address).status_code != 200))
        assert [game["slug"] for game in Client().get("/api/v1/games/").json()["results"]] == [table.slug]
        table.ada.does("say", text="Meanwhile.")

    before_each_row(look)
    last = table.game.last_post
    assert imported(table).last_post == last
    assert seen == [(False, True)] * last
    assert Game.objects.count() == 2


def test_an_address_that_is_taken_meanwhile_is_refused_and_nothing_is_left(db, before_each_row):
    table = Table("blank").join("ada")
    made, key = export(table.game, secrets=True), table.game.pk
    before_each_row(lambda _: Game.objects.filter(pk=key).update(slug="again"))
    with pytest.raises(Malformed, match="Another game has the address"):
        import_for_accounts(made, "again")
    assert set(Post.objects.values_list("game", flat=True)) == set(Game.objects.values_list("pk", flat=True)) == {key}


def test_the_sweep_removes_what_a_killed_import_left(db, monkeypatch, time_machine):
    table = Table("blank").join("ada", "bob", "cy", "dee")
    with monkeypatch.context() as killed:
        killed.setattr(staged_games, "reveal", lambda _: 1 / 0)
        killed.setattr(staged_games, "_discard", lambda _: None)
        with pytest.raises(ZeroDivisionError):
            imported(table)
    monkeypatch.setattr(staged_games, "BATCH", 1)
    time_machine.move_to(Game.objects.latest("pk").founded_at + staged_games.ABANDONED_AFTER, tick=False)
    tasks.sweep()
    assert Game.objects.count() == 2
    time_machine.shift(timedelta(seconds=1))
    tasks.sweep()
    assert (Game.objects.get(), Post.objects.count()) == (table.game, table.game.last_post)
