from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from games.engine.errors import CatchingUp
from nomicsite.accounts.deletion import delete_account
from nomicsite.accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.notices.club import told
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
    monkeypatch.setattr("games.engine.actions.door.act", behind)
    assert api.post("/api/v1/account/deletion/", {"name": "ada", "password": PASSWORD}, "json").status_code == 503
    assert User.objects.get(username="ada").is_active


def test_the_operator_deletes_several_at_once(club):
    client = Client()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    chosen = list(User.objects.filter(username__in=["ada", "bob"]).values_list("pk", flat=True))
    client.post("/admin/accounts/user/", {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
    assert (club.status("ada"), club.status("bob"), User.objects.filter(pk__in=chosen).count()) == ("left", "left", 0)


def test_the_members_of_an_archived_game_vote_in_a_keeper_once_it_has_none(club, time_machine):
    club.keeper.does("archive")
    assert club.ada.is_refused("propose-keeper", member="ada").code == "archived"
    assert "It is archived. Resume it to name a keeper" in club.keeper.client.get("/accounts/delete/").text
    delete_account(club.owner)
    assert "Call a vote to name a keeper" in club.ada.sees("members/")

    number = club.ada.does("propose-keeper", member="ada")["number"]
    assert (club.game.archived, bool(club.game.paused_at), club.status("keeper")) == (False, True, "left")
    club.vote(number, yes=["ada", "bob"])
    time_machine.move_to(club.ada.reads(f"proposals/{number}/")["closes_at"])
    assert [each["name"] for each in club.ada.reads("keepers/")["results"]] == ["ada"]
    club.ada.does("resume")
    assert club.ada.is_refused("name-keeper", member="keeper").code == "no_account"


def test_a_game_that_leaves_the_archive_drops_those_whose_accounts_went_meanwhile(club):
    club.amend({"members.admission": "approval"})
    club.join("cy").keeper.does("import-players", text="Name\nZed")
    club.keeper.does("archive")
    for name in ("ada", "cy"):
        delete_account(club[name].caller.user)
    club.keeper.does("resume")
    assert [club.status(name) for name in ("ada", "bob", "cy", "Zed")] == ["left", "active", "visitor", "active"]
    assert club.keeper.dues == []


def add_webhooks(table):
    for for_game in (True, False):
        asked = {"url": "https://example.org/hook", "for_game": for_game}
        assert table.keeper.api.post(f"/api/v1{table.url('webhooks/')}", asked, format="json").status_code == 201


def test_a_games_webhook_passes_to_another_keeper_who_is_told(club):
    add_webhooks(club)
    club.keeper.does("name-keeper", member="ada")
    delete_account(club.owner)
    hook = club.game.webhooks.get()
    assert (hook.for_game, hook.user.username, hook.stopped) == (True, "ada", "")
    assert told(club.ada, "webhook") == [
        "The game's webhook to example.org now runs in the name of ada. "
        "keeper, who looked after it, has deleted their account."
    ]


def test_a_private_games_webhook_waits_for_a_keeper_to_start_it_again(club):
    add_webhooks(club)
    club.keeper.does("describe-game", visibility="private")
    club.keeper.does("name-keeper", member="ada")
    delete_account(club.owner)
    club.ada.does("name-keeper", member="bob")
    for keeper in (club.ada, club.bob):
        (notice,) = told(keeper, "webhook")
        assert "is stopped until a keeper starts it again" in notice
    hook = club.game.webhooks.get()
    assert not hook.deliveries.filter(progress="waiting").exists()
    assert club.bob.api.post(f"/api/v1{club.url(f'webhooks/{hook.pk}/test/')}").json()["stopped"] == ""
    assert club.game.webhooks.get().user.username == "bob"
