"""A form offers only what the rules allow its reader."""

import pytest

from tests.table import Table

pytestmark = pytest.mark.django_db


def choices(player, action):
    offer = next(each for each in player.reads("actions/")["results"] if each["name"] == action)
    return {each["name"]: each["choices"] for each in offer["inputs"]}


@pytest.mark.parametrize(
    ("preset", "reader", "follows"), [("blank", "bob", False), ("dynastic", "ada", False), ("dynastic", "bob", True)]
)
def test_following_is_offered_only_to_those_who_have_a_leader(preset, reader, follows):
    table = Table(preset).join("ada", "bob", "cy")
    table.cy.proposes()
    assert ("Follow the leader" in table[reader].sees("actions/vote/")) == follows
    assert choices(table[reader], "vote")["choice"] == ["yes", "no", "abstain", *["follow"] * follows]


def test_each_form_lists_the_proposals_that_it_would_take():
    table = Table("dynastic", {"proposals.newcomers_vote": False}).join("ada", "bob", "cy")
    early, inactive = table.bob.proposes(), table.bob.proposes(active=False)
    assert "vote" not in table.join("dee").dee.offers
    late = table.cy.proposes()
    assert choices(table.dee, "vote")["proposal"] == [late]
    assert choices(table.ada, "veto")["proposal"] == [early, late]
    assert choices(table.bob, "withdraw")["proposal"] == [early, inactive]
    assert choices(table.bob, "set-active")["proposal"] == [inactive]


def test_the_editor_opens_only_for_an_author_who_can_still_edit():
    table = Table("blank").join("ada", "bob")
    number = table.ada.proposes()
    page = f"proposals/{number}/edit/"
    assert 'id="editor"' in table.ada.sees(page)
    assert "Only its author can change" in table.bob.sees(page)
    assert "Only members play." in table.keeper.sees(page)
    table.carry(number)
    assert "is over." in table.ada.sees(page)
    assert not any('id="editor"' in table[name].sees(page) for name in ("ada", "bob", "keeper"))


def test_an_edit_that_comes_too_late_keeps_its_draft():
    table = Table("blank").join("ada")
    number = table.carry(table.ada.proposes())
    sent = {"proposal": number, "title": "Second thoughts", "send": "yes"}
    answer = table.ada.client.post(table.url(f"proposals/{number}/edit/"), sent)
    assert (answer.status_code, 'value="Second thoughts"' in answer.text) == (409, True)


@pytest.mark.parametrize(
    ("preset", "adjusts", "crowns"),
    [("blank", False, True), ("dynastic", True, True), ("mornington-week-35", False, False)],
)
def test_the_editor_offers_no_change_that_the_rules_bar(preset, adjusts, crowns):
    page = Table(preset).join("ada").ada.sees("proposals/new/")
    assert ('name="add" value="adjust"' in page, 'name="add" value="victory"' in page) == (adjusts, crowns)


@pytest.mark.parametrize(("preset", "has_appeals"), [("dynastic", False), ("berserker", True)])
def test_a_keeper_is_asked_about_an_appeal_panel_only_where_there_are_appeals(preset, has_appeals):
    assert ('name="in_place_of"' in Table(preset).keeper.sees("actions/correct-case-judge/")) == has_appeals


def test_a_keeper_is_asked_about_packages_only_where_there_are_any():
    page = Table("mornington-week-35").keeper.sees("actions/mornington-correct/")
    assert ('name="packages"' in page, 'name="cascade"' in page) == (False, True)
