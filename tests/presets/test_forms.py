"""Every preset's settings come back from the forms that show them just as they went in."""

import pytest
from django.http import QueryDict
from django.utils.http import urlencode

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
    assert 'value="Ada" aria-pressed="true"' in form.page
    assert table.read("settings/")["rounds.judging_period"] == "P2D"
