"""What the pages around the games offer, by who is looking."""

import re

import pytest
from django.test import Client

from tests.factories import UserFactory
from tests.table import Table


def panel_tabs(player, path="/panel/"):
    tabs = player.client.get(path).text.partition('aria-label="Panel"')[2].partition("</nav>")[0]
    return re.findall(r">([^<>]+)</a>", tabs)


@pytest.mark.slow
def test_the_panel_has_a_tab_only_for_a_list_with_something_in_it(db):
    table = Table("blank", practice=False).join("ada")
    assert panel_tabs(table.keeper) == ["To do", "Games", "Members"]
    assert panel_tabs(table.keeper, "/panel/games/poll/") == ["To do", "Games", "Members", "Polls"]
    table.ada.proposes()
    assert "Proposals" in panel_tabs(table.keeper)
    assert panel_tabs(table.ada) == ["To do"]
    assert "You have neither job" in table.ada.client.get("/panel/").text


def test_a_row_of_the_panel_gives_its_facts_as_the_other_pages_would(hats):
    hats.ada.does("write-page", title="Minutes", text="None were taken.")
    facts = hats.keeper.client.get(f"/panel/games/page/{hats.game.pages.get().pk}/").text
    assert "<dt>Removed</dt><dd>no</dd>" in facts
    assert "<dt>Edited</dt><dd><time" in facts


def test_a_password_is_changed_and_given_again_on_our_own_pages(db):
    client = Client()
    client.force_login(UserFactory())
    assert "Give your password again" in client.get("/accounts/reauthenticate/").text
    assert 'name="oldpassword"' in client.get("/accounts/password/change/").text


def test_the_front_page_says_what_each_game_is_and_how_many_play(db):
    table = Table("blank", practice=False).join("ada", "bob", "cy")
    table.cy.does("resign")
    assert "Blank · 2 members · 5 posts" in " ".join(Client().get("/").text.split())
    assert "<h1>Your games</h1>" in table.ada.client.get("/").text
