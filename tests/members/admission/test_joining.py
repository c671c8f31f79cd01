from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.engine.errors import Forbidden
from tests.table import Table

pytestmark = pytest.mark.django_db


def invited(table, **asked):
    table.keeper.does("invite", **asked)
    return table.read("invitations/")["results"][-1]["token"]


def test_the_founder_keeps_the_game_and_is_a_member_only_after_joining():
    table = Table(practice=False)
    assert (table.read("members/")["results"], table.read("keepers/")["results"][0]["name"]) == ([], "keeper")
    assert table.keeper.is_refused("go-on-holiday").rule == "2"
    assert table.keeper.does("join") == {"status": "active"}
    assert table.keeper.is_refused("join").code == "already_a_member"


def test_anyone_may_talk_and_only_members_play(table):
    table.stranger.does("say", text="Hello.")
    table.ada.does("resign")
    for outsider in (table.stranger, table.ada):
        assert outsider.is_refused("post-fantasy-rule", text="Mine.").rule == "2"
    assert table.ada.offers == {"say", "join"}
    assert table.stranger.offers == {"say", "edit-post", "join"}
    assert [member["name"] for member in table.read("members/")["results"]] == ["judy", "ada", "bob", "cy"]


@pytest.mark.parametrize("practice", [False, True])
def test_with_approval_a_keeper_admits_or_declines(practice):
    table = Table(settings={"members.admission": "approval"}, practice=practice)
    assert table.ada.does("join") == table.bob.does("join") == {"status": "asking"}
    assert table.ada.is_refused("join").code == "already_asked"
    assert table.ada.is_refused("go-on-holiday").rule == "2"
    assert table.keeper.dues == ["Admit or decline ada", "Admit or decline bob"]
    with pytest.raises(Forbidden):
        table.bob.does("admit", member="bob")
    table.keeper.does("admit", member="ada")
    table.keeper.does("decline", member="bob")
    assert (table.status("ada"), table.status("bob"), table.keeper.dues) == ("active", "visitor", [])
    assert table.keeper.is_refused("admit", member="bob").code == "not_asking"


@pytest.mark.parametrize("practice", [False, True])
def test_with_invitation_only_a_link_lets_anyone_in(practice):
    table = Table(settings={"members.admission": "invitation"}, practice=practice)
    token = invited(table)
    assert table.ada.is_refused("join").rule == "2"
    assert table.ada.is_refused("accept-invitation", token="a guess").rule == "2"
    table.ada.does("accept-invitation", token=token)
    assert table.status("ada") == "active"


def test_only_keepers_ever_see_the_link():
    table = Table(practice=False)
    token = invited(table)
    table.ada.does("accept-invitation", token=token)
    assert token in table.keeper.sees("members/")
    assert token not in table.ada.sees("members/") + table.ada.sees() + str(table.ada.reads("posts/"))
    assert table.ada.api.get(f"/api/v1{table.url('invitations/')}").status_code == 403


def test_a_link_expires_and_can_be_cancelled(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table = Table(practice=False, visibility="private")
    brief, lasting = invited(table, valid_for="1 hour"), invited(table)
    time_machine.shift(timedelta(hours=1, seconds=-1))
    assert Client().get(f"/invitations/{brief}/").status_code == 200
    time_machine.shift(1)
    assert Client().get(f"/invitations/{brief}/").status_code == 404
    assert table.ada.api.post(f"/api/v1/invitations/{brief}/").status_code == 409
    table.keeper.does("cancel-invitations")
    assert table.ada.api.post(f"/api/v1/invitations/{lasting}/").status_code == 404


def test_a_link_opens_a_private_game_to_a_player_a_watcher_and_a_bot():
    table = Table(practice=False, visibility="private")
    link = f"/invitations/{invited(table)}/"
    assert Client().post(link).url.startswith("/accounts/login/")
    table.ada.client.post(link)
    table.bob.client.post(link, {"only_watch": ""})
    assert table.cy.api.post(f"/api/v1{link}").json()["slug"] == table.slug
    assert [table.status(name) for name in ("ada", "bob", "cy")] == ["active", "visitor", "active"]
    assert "accepted an invitation to watch" in table.bob.sees()


def test_names_that_look_alike_get_different_seats():
    table = Table(practice=False).join("Émile", "émilE".replace("l", "\uff4c"))
    assert [member.name[-4:] for member in table.game.members.current()] == ["mile", " (2)"]


def test_an_applicant_is_put_to_whoever_keeps_the_game_now():
    table = Table("blank", {"members.admission": "approval"}, practice=False).join("ada")
    table.bob.does("say", text="I could help.")
    table.keeper.does("name-keeper", member="bob")
    table.keeper.does("step-down")
    assert (table.keeper.dues, table.bob.dues) == ([], ["Admit or decline ada"])
    table.bob.does("ban", member="ada", reason="Spam.")
    assert (table.status("ada"), table.bob.dues) == ("visitor", [])


def test_claiming_a_seat_wakes_it_and_leaves_nothing_with_the_old_name(time_machine):
    table = Table("blank", {"members.admission": "approval", "members.inactive_after": "P1D"}, practice=False)
    table.keeper.does("import-players", text="Name\nZed\nYan")
    table.join("ada", "bob").keeper.does("let-bot-act", bot="bob")
    time_machine.move_to(timezone.now() + timedelta(days=2))
    links = {each["seat"]: each["token"] for each in table.read("invitations/")["results"]}
    table.ada.does("accept-invitation", token=links["Zed"])
    assert (table.status("Zed"), table.status("Yan"), table.status("ada")) == ("active", "inactive", "visitor")
    table.keeper.does("accept-invitation", token=links["Yan"])
    assert table.keeper.dues == ["Admit or decline bob"]
    assert [(each["member"], each["bot"]) for each in table.read("bots/")["results"]] == [("Yan", "bob")]
    assert table.keeper.is_refused("invite-to-seats").code == "no_seats"


def test_no_seat_goes_to_one_who_has_played_here_and_a_banned_seat_to_nobody():
    table = Table("blank", practice=False).join("ada")
    table.ada.does("resign")
    table.keeper.does("import-players", text="Name\nZed\nYan")
    table.keeper.does("ban", member="Yan", reason="Spam.")
    links = {each["seat"]: each["token"] for each in table.read("invitations/")["results"]}
    assert table.bob.is_refused("accept-invitation", token=links["Yan"]).code == "banned"
    page = table.ada.client.post(f"/invitations/{links['Zed']}/")
    assert (page.status_code, "cannot take another seat" in page.text) == (409, True)
