"""The Back button loses no draft, and a form that it brings back can be sent again."""

import pytest
from playwright.sync_api import Error, expect

from tests.table import Table

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_back_from_a_link_in_the_preview_finds_the_editor_as_it_was(person):
    table, you = Table("blank", practice=False).join("ada"), person("ada")
    page = you.page
    page.goto(table.url("proposals/new/"))
    page.get_by_label("Rule to change").select_option("1")
    you.presses("Amend", exact=False)
    you.presses("Add an action")
    you.writes("Your argument", "See rule 1.")
    page.locator("[name=title]").fill("Quicker votes")
    you.writes("Time to vote on a proposal", "1 hour")
    page.get_by_role("button", name="Add another").first.click()
    amount = page.get_by_role("group", name="Effect 2").get_by_label("How much, or which item")
    amount.fill("7")
    link = page.locator("#preview + div").get_by_role("link", name="rule 1").first
    link.click()
    page.wait_for_url("**/rules/1/")
    page.go_back()
    expect(page.locator("[name=title]")).to_have_value("Quicker votes")
    expect(page.get_by_label("Time to vote on a proposal")).to_have_value("1 hour")
    expect(amount).to_have_value("7")
    expect(link).to_be_visible()


def test_a_form_that_back_brings_up_acts_again_and_a_double_click_acts_once(person):
    table, you = Table("blank", practice=False).join("ada"), person("ada")
    page, rolls = you.page, table.game.posts.filter(action="roll")
    page.goto(table.url("actions/roll/"))
    you.writes("Dice", "2d6")
    you.writes("What it decides", "Who pays.")
    you.presses("Roll the dice")
    page.go_back()
    expect(page.get_by_label("Dice")).to_have_value("2d6")
    keys = page.evaluate(
        """() => [1, 2].map(() => {
            const form = document.querySelector("main form");
            form.requestSubmit();
            return form.elements.key.value;
        })"""
    )
    page.wait_for_url("**#post-*")
    assert (keys[0], rolls.count()) == (keys[1], 2)


@pytest.mark.slow
def test_back_after_a_verdict_finds_its_page_and_not_the_browsers_error(person):
    table = Table(settings={"game.start_delay": "0"}, practice=False).join("judy", "ada")
    table.ada.posts("Name a bird.")
    judy = person("judy")
    judy.page.goto("/panel/")
    judy.follows("Judge FR 0.1")
    judy.presses("Valid It has", exact=False)
    judy.presses("Confirm: valid")
    judy.page.wait_for_url("**/panel/")
    judy.page.go_back()
    expect(judy.page.locator("h1")).to_have_text("FR 0.1, by ada")
    expect(judy.page.get_by_text("Its verdict stands as")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_back_after_mending_a_refused_form_finds_the_form(scripts, person):
    table, you = Table("blank", practice=False).join("ada"), person("ada", java_script_enabled=scripts)
    you.page.goto(table.url("actions/roll/"))
    you.writes("What it decides", "Who pays.")
    for dice in ("a handful", "2d6"):
        you.writes("Dice", dice)
        you.presses("Roll the dice")
    you.page.wait_for_url("**#post-*")
    you.page.go_back()
    expect(you.page.locator("h1")).to_have_text("Roll the dice")
    # It takes a script to tell that the refusal is out of date.
    expect(you.page.get_by_text("Write dice as 2d6")).to_have_count(0 if scripts else 1)


@pytest.mark.slow
def test_back_after_signing_out_does_not_show_a_refused_draft(person):
    table, you = Table("blank", practice=False).join("ada"), person("ada", java_script_enabled=False)
    you.page.goto(table.url("actions/roll/"))
    you.writes("What it decides", "A private matter.")
    you.writes("Dice", "a handful")
    you.presses("Roll the dice")
    you.page.goto("/accounts/profile/")
    you.presses("Sign out")
    you.page.go_back()
    with pytest.raises(Error, match="ERR_CACHE_MISS"):
        you.page.go_back()
