"""docs/tutorial.md, step by step."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.browser


def fills(form, **typed):
    for label, text in typed.items():
        form.get_by_label(label.replace("_", " "), exact=True).locator("visible=true").first.fill(text)


def starts_from(player, recipe):
    player.follows("Proposals")
    player.follows("Start from a recipe")
    player.page.get_by_role("link", name=recipe, exact=True).click()


def adds(player, purpose, recipe):
    player.follows("Add another recipe")
    player.page.locator("#recipes summary", has_text=purpose).click()
    player.presses(recipe)


def uses(player, action):
    player.follows("Thread")
    player.follows(action)
    player.presses(action)


def plays_as(player, name):
    player.page.locator("#practice .opens").click()
    player.presses(name)


def adopts(player):
    player.presses("Propose")
    player.presses("Yes")
    player.presses("Next deadline")
    expect(player.page.locator(".vote .badge")).to_have_text("Adopted")


@pytest.mark.parametrize("has_account", [False, True])
def test_someone_who_is_signed_out_reaches_the_same_first_step(person, has_account):
    you = person()
    you.page.goto("/")
    you.follows("Try a practice game")
    if has_account:
        UserFactory(username="newcomer")
        you.page.get_by_role("main").get_by_role("link", name="Sign in").click()
        you.writes("Username", "newcomer")
        you.writes("Password", PASSWORD)
        you.presses("Sign in")
    else:
        you.writes("Username", "newcomer")
        you.writes("Password", PASSWORD)
        you.writes("Password (again)", PASSWORD)
        you.presses("Sign up")
    you.presses("Practise Blank")
    expect(you.page.get_by_role("button", name="Ada", exact=True)).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_a_shop_a_trade_and_a_weekly_event_are_built_from_recipes_on_a_phone_and_played(person, time_machine):
    time_machine.move_to("2031-03-03T13:00Z", tick=True)
    you = person("newcomer", **PHONE)
    page = you.page
    page.goto("/")
    you.follows("Try a practice game")
    you.presses("Practise Blank")
    plays_as(you, "Ada")

    # A currency and a shop.
    starts_from(you, "A currency")
    fills(page, Its_name="Shells")
    page.get_by_label("Wages").select_option(label="There are none")
    expect(page.get_by_label("How much")).to_be_hidden()
    expect(page.locator("#wording-0")).to_contain_text("Each member has shells, and starts with 10.")
    adds(you, "Buying and trading", "A shop")
    expect(page.locator("#wording-1")).to_contain_text("1 hat costs 3 shells.")
    you.presses("Sell something else")
    fills(page.get_by_role("group", name="For sale 2"), Its_name="Crown", Price="12", Most_in_all="1")
    expect(page.locator(".change").last).to_contain_text("1 crown costs 12 shells.")
    you.follows("Go on to send it")
    you.finds_no_barrier()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    adopts(you)

    you.follows("Thread")
    you.follows("Buy a crown")
    expect(page.get_by_role("main")).to_contain_text("You do not have 12 shells. See rule 3.")
    page.go_back()
    you.follows("Buy a hat")
    you.presses("Buy a hat")
    expect(page.get_by_role("log")).to_contain_text("−3 shells (now 7)")

    # Trading, a weekly event and a way to win.
    starts_from(you, "Trading")
    expect(page.locator("#wording-0")).to_contain_text("any shells, crowns and hats")
    adds(you, "Chance and cards", "A regular event")
    page.get_by_role("group", name="Event 2").get_by_role("button", name="Take it out").click()
    adds(you, "Ways to win", "Winning by owning")
    expect(page.locator("#wording-2")).to_contain_text("A member wins when they own a crown.")
    adopts(you)

    you.follows("Thread")
    you.follows("Offer a trade")
    page.get_by_label("Partner").select_option("Bob")
    fills(page, Hats_offered="1", Shells_wanted="4")
    you.presses("Offer a trade")
    plays_as(you, "Bob")
    expect(page.locator(".dues").first).to_contain_text("Ada offers Bob 1 hat, in return for 4 shells.")
    you.presses("Yes to motion 1")
    you.follows("Thread")
    expect(page.get_by_role("log")).to_contain_text("+4 shells (now 11)")

    you.presses("Next deadline")
    expect(page.get_by_role("log")).to_contain_text("A good harvest")
    plays_as(you, "Ada")
    uses(you, "Buy a crown")
    expect(page.get_by_role("log")).to_contain_text("Ada wins the game")

    # The rule opens as the same blanks.
    you.follows("Rules")
    page.locator(".rule").get_by_role("link", name="The shop").click()
    you.follows("Propose an amendment")
    fills(page, Price="5")
    expect(page.locator(".change .redline ins")).to_have_text("5")
    expect(page.locator(".change .source ins").last).to_contain_text("me.shells -= 5")
