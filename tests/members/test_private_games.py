"""Asking to join a private game, watching one, and leaving one."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.archive.exports.verification import parsed
from games.members.past_members import members_as_of
from games.presets.imports import import_for_accounts
from tests.table import Table, day

MIGRATION = "games.migrations.0006_join_links"


@pytest.fixture
def club(db):
    table = Table("blank", {"members.admission": "approval"}, practice=False, visibility="private", name="Owls")
    table.keeper.does("invite")
    return table


def accepts(player, **more):
    player.does("accept-invitation", token=player.table.game.invitations.get(seat=None).token, **more)


def reads(player):
    return player.client.get(player.table.url()).status_code == 200


def names(table, path):
    return [each["name"] for each in table.read(path)["results"]]


def test_its_link_shows_only_its_name_and_asks_the_keeper(club):
    link = club.read("join-link/")["url"]
    members = club.keeper.sees("members/")
    assert members.index(link) < members.index("/invitations/")
    assert Client().post(link).url.startswith("/accounts/login/")
    before, after = club.ada.client.get(link).text, club.ada.client.post(link, follow=True).text
    assert "Owls" in before
    assert "A keeper has yet to answer" in after
    assert club.slug not in before + after + club.ada.client.get("/").text
    assert (reads(club.ada), club.keeper.dues) == (False, ["Admit or decline ada"])
    club.keeper.does("admit", member="ada")
    assert club.ada.client.get(link).url == club.url()
    assert link not in club.ada.sees("members/")


def test_a_program_asks_in_the_same_way(club):
    route = f"/api/v1{club.read('join-link/')['url']}"
    assert Client().get(route).json() == {"name": "Owls", "asking": False, "slug": None}
    assert club.ada.api.post(route).json() == {"name": "Owls", "asking": True, "slug": None}
    assert club.ada.api.post(route).json()["code"] == "already_asked"
    club.keeper.does("admit", member="ada")
    assert club.ada.api.get(route).json() == {"name": "Owls", "asking": False, "slug": club.slug}


def test_the_link_can_be_replaced_and_never_admits_by_itself(club):
    old = club.read("join-link/")
    club.keeper.does("replace-join-link")
    new = club.read("join-link/")
    for wrong in (old["url"], f"/join/{club.game.pk}-0/", "/join/nothing/", f"/join/{'9' * 30}-0/"):
        assert club.ada.client.post(wrong).status_code == 404
    assert club.ada.is_refused("ask-to-join", token=old["token"]).code == "link_replaced"
    club.amend({"members.admission": "open"})
    assert club.ada.client.post(new["url"]).status_code == 404
    assert club.keeper.api.get(f"/api/v1{club.url('join-link/')}").status_code == 404


def test_watchers_are_listed_until_they_join_or_are_banned(club):
    for player in (club.ada, club.bob, club.cy):
        accepts(player, only_watch=True)
    club.bob.does("join")
    club.keeper.does("ban", member="cy", reason="Spam.")
    assert (names(club, "watchers/"), names(club, "members/")) == (["ada"], ["bob"])
    assert "ada" in club.bob.sees("members/").partition("<h2>Watching</h2>")[2]


def test_a_member_who_resigns_reads_no_more_and_must_ask_again(club):
    accepts(club.ada)
    left = club.ada.client.post(club.url("actions/resign/"), follow=True)
    assert (left.status_code, "can no longer read it" in left.text) == (200, True)
    assert (reads(club.ada), names(club, "watchers/")) == (False, [])
    assert club.ada.api.post(f"/api/v1{club.url('actions/join/')}").status_code == 404
    club.ada.client.post(club.read("join-link/")["url"])
    assert (club.status("ada"), reads(club.ada)) == ("asking", False)


def test_leaving_spends_an_invitation_in_a_public_game_too(club):
    club.keeper.does("describe-game", visibility="public")
    accepts(club.ada)
    club.ada.does("resign")
    assert club.ada.does("join") == {"status": "asking"}


@pytest.fixture
def as_the_first_release_left_it(club):
    for player in (club.ada, club.bob):
        accepts(player)
        player.does("resign")
    accepts(club.bob, only_watch=True)
    club.game.members.named("ada").update(invited=True)
    return club


def test_those_who_resigned_under_the_first_release_are_shut_out_too(as_the_first_release_left_it):
    club = as_the_first_release_left_it
    file = club.keeper.api.get(f"/api/v1{club.url('export/')}").getvalue()
    copy = Table.of(import_for_accounts(parsed(file), "copy").slug)
    assert (reads(copy.ada), reads(copy.bob)) == (False, True)
    import_module(MIGRATION).end_leavers_invitations(apps, None)
    assert (reads(club.ada), reads(club.bob)) == (False, True)


def test_an_import_makes_seat_links_only_for_those_who_took_part(club):
    club.keeper.does("describe-game", visibility="public")
    club.join("ada", "bob", "cy").dee.does("say", text="Just looking.")
    club.keeper.does("admit", member="ada")
    club.keeper.does("decline", member="bob")
    file = club.keeper.api.get(f"/api/v1{club.url('export/')}").getvalue()
    made = club.eve.api.post("/api/v1/imports/", file, content_type="application/json")
    copy = Table.of(made.json()["slug"], "eve")

    def seats():
        return [each["seat"] for each in copy.eve.reads("invitations/")["results"]]

    assert seats() == ["keeper", "ada"]
    copy.game.invitations.create(post=1, seat=copy.game.members.named("bob").get(), expires_at=day(9999))
    import_module(MIGRATION).drop_links_to_visitors_seats(apps, None)
    assert seats() == ["keeper", "ada"]
    copy.eve.does("admit", member="cy")
    copy.eve.does("invite-to-seats")
    assert seats() == ["keeper", "ada", "cy"]


def test_cancelling_invitations_asks_first_and_spares_seat_links_unless_told(club):
    club.keeper.does("import-players", text="Name\nZed")
    assert f'href="{club.url("actions/cancel-invitations/")}' in club.keeper.sees("members/")
    assert "unclaimed seats too" in club.keeper.sees("actions/cancel-invitations/")
    club.keeper.does("cancel-invitations")
    assert [each["seat"] for each in club.read("invitations/")["results"]] == ["Zed"]
    club.keeper.does("cancel-invitations", seat_links=True)
    assert club.read("invitations/")["results"] == []


def test_the_past_has_a_watcher_who_joined_by_the_link_for_asking(club):
    token = club.read("join-link/")["token"]
    accepts(club.ada, only_watch=True)
    club.ada.does("ask-to-join", token=token)
    club.bob.does("ask-to-join", token=token)
    then = club.game.last_post
    club.ada.does("resign")
    assert [member.name for member in members_as_of(club.game, then)] == ["ada"]
