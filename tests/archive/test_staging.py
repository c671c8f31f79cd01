"""An import and a copy are written a batch at a time, and no one sees them until they are whole."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from games.archive.exports.exporter import export
from games.engine.actions.door import Caller
from games.engine.errors import Malformed
from games.engine.infra import tasks
from games.engine.models import Game, Post
from games.engine.record import staged_games
from games.presets.imports import import_for_accounts
from games.presets.practice_copies import copy_for_practice
from nomicsite.accounts.models import User
from tests.table import Table


def imported(table):
    return import_for_accounts(export(table.game, secrets=True), "again")


def copied(table):
    return copy_for_practice(table.game, Caller(User.objects.get(username="ada")), {})


@pytest.fixture
def before_each_batch(monkeypatch):
    def arrange(look):
        add = staged_games.add
        monkeypatch.setattr(staged_games, "add", lambda rows: (look(rows), add(rows)))

    return arrange


def test_play_goes_on_between_the_batches_and_nothing_shows_early(transactional_db, before_each_batch):
    table, seen = Table("blank", practice=False).join("ada"), []

    def look(rows):
        if not isinstance(rows[0], Post):
            return
        address = Game.objects.latest("pk").get_absolute_url()
        seen.append((connection.in_atomic_block, Client().get(address).status_code != 200))
        assert [game["slug"] for game in Client().get("/api/v1/games/").json()["results"]] == [table.slug]
        table.ada.does("say", text="Meanwhile.")

    before_each_batch(look)
    for arrive in (copied, imported):
        last = table.game.last_post
        game = arrive(table)
        assert not game.posts.filter(number__gt=last, action="say").exists()
    assert seen == [(False, True)] * 2
    assert Game.objects.count() == 3


def test_an_address_that_is_taken_meanwhile_is_refused_and_nothing_is_left(db, before_each_batch):
    table = Table("blank").join("ada")
    made, key = export(table.game, secrets=True), table.game.pk
    before_each_batch(lambda _: Game.objects.filter(pk=key).update(slug="again"))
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
