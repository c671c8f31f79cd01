from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.models import Game
from tests.browser.people import PHONE
from tests.factories import UserFactory
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_keeper_keeps_an_old_practice_game_and_then_deletes_it_under_a_reader(person):
    table = Table("blank", name="Hat practice").join("ada")
    Game.objects.update(practised_at=timezone.now() - timedelta(days=80))
    keeper, reader = person("keeper", **PHONE), person()
    for each in (keeper, reader):
        each.page.goto(table.url())
        expect(each.page.get_by_text("Any new post keeps it.")).to_be_in_viewport()
    keeper.finds_no_barrier()
    keeper.presses("+1 hour")
    expect(reader.page.get_by_text("Any new post keeps it.")).to_be_hidden()
    keeper.follows("Delete this game")
    keeper.finds_no_barrier()
    expect(keeper.page.get_by_role("button", name="Delete the game")).to_be_in_viewport()
    keeper.presses("Delete the game")
    expect(keeper.page.get_by_text('The practice game "Hat practice" is deleted.')).to_be_visible()
    expect(reader.page.get_by_text("may lead to a deleted game")).to_be_visible()


def test_the_operator_finds_a_game_in_the_admin_and_deletes_it(person):
    Table("blank", name="Spam", practice=False)
    UserFactory(username="operator", is_staff=True, is_superuser=True)
    operator = person("operator")
    operator.page.goto("/accounts/profile/")
    operator.follows("Manage accounts and games")
    operator.page.locator("tr").get_by_role("link", name="Games").click()
    operator.follows("Spam")
    operator.follows("Delete")
    operator.presses("Yes, I’m sure")
    expect(operator.page.get_by_text("was deleted successfully")).to_be_visible()
    assert not Game.objects.filter(name="Spam").exists()
