from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.notices.models import Notice
from tests.notices.club import Club, notices, told
from tests.table import Table

VOTE = "Vote on proposal 1"


def test_one_list_holds_what_is_due_in_every_real_game(club, clock):
    other = Club(clock, "blank", {"proposals.period": "1 day"}, name="Another").join("ada", "bob")
    practice = Table("blank").join("ada", "keeper")
    for table in (club, other, practice):
        table.ada.proposes()

    def due(player):
        return [(each["game"], each["url"]) for each in player.api.get("/api/v1/due/").json()["results"]]

    assert due(club.bob) == [(table.slug, table.url("proposals/1/")) for table in (other, club)]
    assert due(club.keeper) == []
    clock.shift(timedelta(days=1))
    assert [game for game, _ in due(club.bob)] == [club.slug]
    assert told(club.ada) == ["Your proposal 1 is rejected"]


@pytest.mark.parametrize("name", ["bob", "stranger"])
def test_whoever_can_no_longer_read_a_game_loses_its_notices(club, name):
    club.says("stranger", "Just visiting.")
    club.says("ada", f"@{name} nightingales")
    assert told(club[name]) == ["ada mentioned you"]
    club.keeper.does("describe-game", visibility="private")
    club.keeper.does("ban", member="bob", reason="Abuse.")
    club.says("ada", f"@{name} more nightingales")
    assert told(club[name]) == []
    page = club[name].client.get("/inbox/").text
    assert "nightingales" not in page
    assert "unread" not in page
    assert Notice.objects.count() == 1


def test_the_masthead_counts_what_is_unread_until_the_inbox_is_seen(club):
    for _ in range(32):
        club.says("ada", "@bob <b>look</b>")
    browser = club.bob.client
    assert '<span class="count">32<' in browser.get("/").text
    page = browser.get("/inbox/")
    assert page.text.count("&lt;b&gt;look") == 30
    assert '<span class="count">2<' in page.text
    assert len(notices(club.bob, "?unread=true")) == 2
    assert browser.get(f"/inbox/?before={page.context['older']}").text.count("New:") == 2
    club.says("ada", "@bob again")
    browser.post("/inbox/")
    assert 'class="count"' not in browser.get("/").text


def test_the_api_pages_the_inbox_and_marks_it_read(club, monkeypatch):
    monkeypatch.setattr("games.notices.api.PAGE", 2)
    posts = [club.says("ada", "@bob @cy") for _ in range(3)]
    api = club.bob.api
    first = api.get("/api/v1/notices/").json()
    second = api.get(first["next"]).json()
    assert [each["post"] for each in first["results"] + second["results"]] == posts[::-1]
    assert second["next"] is None
    assert api.post("/api/v1/notices/read/", {"up_to": first["results"][1]["id"]}, "json").status_code == 204
    assert [each["post"] for each in notices(club.bob, "?unread=true")] == posts[2:]
    assert api.post("/api/v1/notices/read/").status_code == 204
    assert notices(club.bob, "?unread=true") == []
    assert not any(each["read"] for each in notices(club.cy))


def test_bad_requests_are_answered_clearly(club):
    api = club.bob.api
    for response, field in (
        (api.get("/api/v1/notices/?before=soon"), "before"),
        (api.get("/api/v1/notices/?unread=perhaps"), "unread"),
        (api.post("/api/v1/notices/read/", {"all": True}, "json"), "all"),
        (api.put("/api/v1/notices/mail/", {"mail": "hourly"}, "json"), "mail"),
        (api.put("/api/v1/notices/mail/", [], "json"), "non_field_errors"),
    ):
        assert response.status_code == 400
        assert field in response.json()["errors"]
    for path in ("due", "notices", "notices/mail", "notices/feeds"):
        assert APIClient().get(f"/api/v1/{path}/").status_code == 401


def test_notices_cost_the_same_few_queries_however_many_play(club, settings):
    settings.SENDS_MAIL = True
    first, caller = club.says("bob", "Hello."), club.ada.caller

    def cost(action, **data):
        with CaptureQueriesContext(connection) as queries:
            door.act(club.row, caller, ACTIONS[action], data)
        return len(queries)

    def costs():
        return cost("say", text="Hm."), cost("say", text="@cy", reply_to=first), cost("propose", title="A", text="B")

    club.ada.proposes()
    few = costs()
    club.join(*(f"player{number}" for number in range(12)))
    assert costs() == few
    # The topic of the post that it answers, who is meant, their notices, their devices, and the task that mails them.
    assert few[1] == few[0] + 5


def test_a_rehearsal_and_a_practice_copy_tell_nobody(club):
    door.rehearse(club.row, club.ada.caller, ACTIONS["say"], {"text": "@bob"})
    club.ada.proposes()
    before = Notice.objects.count()
    assert club.ada.api.post(f"/api/v1{club.url('copies/')}", {"proposal": 1}, "json").status_code == 201
    club.wait(minutes=1)
    assert told(club.bob) == [VOTE]
    assert Notice.objects.count() == before
