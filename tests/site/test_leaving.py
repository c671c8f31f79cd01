from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from games.engine.errors import CatchingUp
from nomicsite.accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.table import Table


@pytest.fixture
def club(db):
    return Table("blank", practice=False).join("keeper", "ada", "bob")


def test_a_deleted_account_resigns_and_its_games_still_verify(club, tmp_path):
    archived, client = Table("blank", practice=False).join("keeper"), club.keeper.client
    archived.keeper.does("archive")
    club.keeper.proposes()
    club.keeper.does("let-bot-act", bot="bob", as_keeper=True)
    ended = archived.game.last_hash
    assert "step down as keeper" in client.get("/accounts/delete/").text
    assert "not your password" in client.post("/accounts/delete/", {"name": "keeper", "password": "guess"}).text
    done = client.post("/accounts/delete/", {"name": "keeper", "password": PASSWORD}, follow=True)
    assert ("is deleted" in done.text, User.objects.filter(username="keeper").exists()) == (True, False)

    last = club.ada.reads("posts/")["results"][-2:]
    assert [(post["author"], post["action"]) for post in last] == [("keeper", "resign"), ("keeper", "step-down")]
    assert (club.status("keeper"), archived.game.last_hash, club.ada.reads("bots/")["results"]) == ("left", ended, [])
    for table in (club, archived):
        exported = StringIO()
        call_command("export", table.slug, stdout=exported)
        (tmp_path / "game.json").write_text(exported.getvalue())
        call_command("verify", str(tmp_path / "game.json"), stdout=StringIO())

    club.keeper.does("join")
    assert club.game.posts.latest("number").author.name == "keeper (2)"


def test_the_api_deletes_one_too_and_its_request_to_join_lapses(db):
    table = Table("blank", {"members.admission": "approval"}, practice=False).join("ada")
    api = table.ada.api
    assert "name" in api.post("/api/v1/account/deletion/", {"name": "bob"}, format="json").json()["errors"]
    sent = {"name": "ada", "password": PASSWORD}
    assert api.post("/api/v1/account/deletion/", sent, format="json").status_code == 204
    assert (table.read("applicants/")["results"], table.keeper.dues) == ([], [])


def test_an_account_stands_if_a_game_cannot_let_it_go_yet(club, monkeypatch):
    def behind(*_):
        raise CatchingUp

    api = club.ada.api
    monkeypatch.setattr("games.engine.door.act", behind)
    assert api.post("/api/v1/account/deletion/", {"name": "ada", "password": PASSWORD}, "json").status_code == 503
    assert User.objects.get(username="ada").is_active


def test_the_operator_deletes_several_at_once(club):
    client = Client()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    chosen = list(User.objects.filter(username__in=["ada", "bob"]).values_list("pk", flat=True))
    client.post("/admin/accounts/user/", {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
    assert (club.status("ada"), club.status("bob"), User.objects.filter(pk__in=chosen).count()) == ("left", "left", 0)
