"""Every preset's settings come back from the forms that show them just as they went in."""

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

from games.engine.models import Game
from games.presets import practice_games
from games.presets.catalogue import presets
from games.proposals.editor.rows import Row
from games.proposals.models import Draft
from tests.changes import amend
from tests.factories import UserFactory
from tests.filling import Form
from tests.table import Table


@pytest.mark.parametrize("name", presets())
def test_a_game_started_with_the_form_untouched_has_the_presets_settings(name, hats):
    form = Form(hats.keeper.client, f"/games/new/?preset={name}").press(name="Untouched")
    founded = Table.of(form.url.split("/")[2])
    assert founded.read("settings/") == {"members.admission": "open"} | presets()[name].settings


@pytest.mark.parametrize("name", presets())
def test_a_rule_left_untouched_in_the_editor_is_no_change(name, db):
    table = Table(name)
    numbers = [rule.number for rule in presets()[name].rules if rule.settings]
    draft = table.keeper.api.post(f"/api/v1/games/{table.slug}/drafts/", {}, format="json").json()["id"]
    Draft.objects.filter(pk=draft).update(content={"changes": [amend(number) for number in numbers]})
    form = Form(table.keeper.client, table.url(f"proposals/new/?draft={draft}"), "editor")
    sent = QueryDict(urlencode(form.values, doseq=True))
    assert [Row.read(sent, f"changes.{at}.").change() for at in range(len(numbers))] == [
        amend(each) for each in numbers
    ]


@pytest.mark.parametrize("more", [{}, {"settings.members.admission": "invitation", "paused": "on"}])
def test_a_practice_game_from_the_form_has_its_seats_and_the_period_that_was_asked_for(more, client, db):
    client.force_login(UserFactory(username="keeper"))
    form = Form(client, "/games/new/?preset=aptomic")
    assert form.page.index('name="settings.rounds.judging_period"') < form.page.index("<details")
    form.press(name="Mine", practice="on", **{"settings.rounds.judging_period": "2 days"} | more)
    table = Table.of(form.url.split("/")[2])
    assert [member.name for member in table.game.members.current()] == ["Ada", "Bob", "Cy", "Judy"]
    seat = "Bob" if not more and table.round()["judge"] == "Ada" else "Ada"
    assert f'value="{seat}" aria-pressed="true"' in form.page
    assert table.read("settings/")["rounds.judging_period"] == "P2D"


@pytest.mark.parametrize("admission", ["open", "approval", "invitation"])
def test_the_founder_plays_at_once_and_a_double_click_joins_once(admission, client, db):
    client.force_login(UserFactory(username="judy"))
    sent = Form(client, "/games/new/").values | {"name": "Birds", "settings.members.admission": admission}
    assert [client.post("/games/new/", sent).url for _ in range(2)] == ["/games/birds/"] * 2
    game = Game.objects.get()
    assert [(member.name, member.keeper) for member in game.members.current()] == [("judy", True)]
    assert game.posts.filter(action="join").count() == 1


def test_a_founder_who_unticks_joining_or_moves_a_game_in_only_keeps_it(client, db):
    client.force_login(UserFactory(username="judy"))
    form = Form(client, "/games/new/")
    del form.values["join"]
    form.press(name="Birds")
    Form(client, "/games/new/?preset=blank&paused=yes").press(name="Moving")
    assert [game.members.current().count() for game in Game.objects.all()] == [0, 0]


def test_a_rehearsed_move_has_no_stock_seats_and_leads_its_players_to_the_general_page(client, db):
    client.force_login(UserFactory(username="judy"))
    form = Form(client, "/games/new/?preset=blank&paused=yes").press(name="Moving", practice="on")
    assert not Game.objects.get(practice=True).members.current().exists()
    assert "Bring in its players" in form.page
    assert '<a href="/manual/playing/">how to play</a>' in form.page


def test_choosing_other_rules_starts_nothing_and_keeps_what_does_not_depend_on_them(client, db):
    client.force_login(UserFactory())
    form = Form(client, "/games/new/")
    form.action = "?preset=berserker"
    typed = {"name": "Longship", "visibility": "private", "paused": "on", "settings.members.admission": "approval"}
    form.press("other_rules", "", **typed)
    assert not Game.objects.exists()
    assert {name: form.values[name][0] for name in typed} == typed
    assert form.values["settings.proposals.period"] == ["2 days"]


@pytest.mark.parametrize(("judge", "seat"), [("Ada", "Bob"), ("Bob", "Ada")])
def test_a_practice_game_opens_in_a_seat_that_is_not_the_judges(judge, seat, db):
    table = Table(starts_on=-1).join(judge)
    table.wait_until(0)
    assert practice_games.first_seat(table.game) == seat


@pytest.mark.parametrize(
    ("chosen", "advice"),
    [
        ({}, "send them this page"),
        ({"visibility": "private"}, "make an invitation link"),
        ({"settings.members.admission": "invitation"}, "make an invitation link"),
    ],
)
def test_the_founder_is_told_how_friends_can_join(chosen, advice, client, db):
    client.force_login(UserFactory())
    assert (
        f"To bring in friends, {advice}" in Form(client, "/games/new/?preset=blank").press(name="Hats", **chosen).page
    )
