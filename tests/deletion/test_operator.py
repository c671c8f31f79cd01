import io
import itertools
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import call_command

from games.engine.actions import game_lock
from games.engine.models import Game
from games.pictures.models import PictureFile
from nomicsite.operator.costs import BYTES_A_POST
from tests.deletion.leftovers import erase, rows_by_table
from tests.factories import UserFactory
from tests.pictures.photos import upload
from tests.table import Table

COSTS = "/api/v1/operator/games/"


class SlowMachine:
    def __init__(self, seconds):
        self.monotonic = itertools.count(step=seconds).__next__


@pytest.fixture
def games(club, monkeypatch):
    """Each is the costliest in one way."""
    busy, wordy = Table("blank", slug="busy"), Table("blank", slug="wordy", practice=False, visibility="private")
    wordy.keeper.does("say", text="nightingale " * 1000)
    with monkeypatch.context() as patch:
        patch.setattr(game_lock, "time", SlowMachine(100))
        busy.keeper.does("say", text="Phew.")
    return busy, wordy


def costliest(operator, query=""):
    return operator.api.get(COSTS + query).json()["results"][0]


def test_the_operator_sees_which_cost_the_most_in_the_api_the_admin_and_the_command(club, games, operator):
    for by, column, slug in (("work", 2, "busy"), ("size", 3, "wordy"), ("posts", 4, club.slug)):
        assert costliest(operator, f"?by={by}")["slug"] == slug
        assert operator.client.get(f"/admin/games/game/?o=-{column}").context["cl"].result_list[0].slug == slug
    assert operator.client.get("/admin/games/game/").context["cl"].result_list[0].slug == "busy"
    assert 24_000 < costliest(operator, "?by=size")["size_in_bytes"] < 26_000
    assert "nightingale" not in operator.client.get(f"/admin/games/game/{games[1].row.pk}/change/").text
    assert [operator.api.get(COSTS + query).status_code for query in ("?by=mood", "?most=0")] == [400, 400]


def test_the_command_lists_them(transactional_db):
    Table("blank", slug="quiet")
    Table("blank", slug="lively", practice=False).join("ada")
    call_command("list_games", "--by", "posts", "--most", "1", stdout=(said := io.StringIO()))
    [_, line] = said.getvalue().splitlines()
    assert (line.split()[2], line.split()[4:]) == ("2", ["real", "lively"])


def test_work_counts_for_seven_days_and_is_not_copied(games, operator, clock):
    busy, _ = games
    clock.shift(timedelta(days=6))
    busy.keeper.api.post("/api/v1/games/busy/copies/", {}, format="json")
    assert [each["work_seconds"] >= 100 for each in operator.api.get(COSTS).json()["results"]].count(True) == 1
    clock.shift(timedelta(days=1))
    assert costliest(operator)["work_seconds"] < 100
    busy.keeper.does("say", text="Again.")
    assert len(busy.game.work_by_day) == 1


def test_a_games_size_has_its_pictures(club, operator):
    before = costliest(operator)["size_in_bytes"]
    club.says("ada", upload(club.ada)[1])
    file, post = PictureFile.objects.get(), club.game.posts.latest("number")
    added = len(file.small) + len(file.whole) + len(post.text) + len(post.html) + len(post.notes_html)
    assert costliest(operator)["size_in_bytes"] == before + added + BYTES_A_POST


def test_the_operator_deletes_any_games_together_or_by_the_api(club, games, operator, clock):
    chosen = {"action": "delete_selected", "_selected_action": [club.row.pk, games[0].row.pk]}
    assert "(busy), a practice game" in operator.client.post("/admin/games/game/", chosen).text
    operator.client.post("/admin/games/game/", chosen | {"post": "yes"})
    assert (Game.objects.get().slug, LogEntry.objects.count()) == ("wordy", 2)
    assert [operator.api.delete(f"{COSTS}wordy/").status_code for _ in range(2)] == [204, 404]
    erase(clock)
    assert rows_by_table() == {}


def test_staff_have_only_the_rights_that_they_were_given(club):
    UserFactory(username="deputy", is_staff=True).user_permissions.add(Permission.objects.get(codename="view_game"))
    deputy = club["deputy"]
    assert deputy.api.get(COSTS).status_code == 200
    assert deputy.api.delete(f"{COSTS}{club.slug}/").status_code == 403
    assert deputy.client.post(f"/admin/games/game/{club.row.pk}/delete/", {"post": "yes"}).status_code == 403
