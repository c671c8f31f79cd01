"""docs/tutorial.md, step by step."""

import pytest
from playwright.sync_api import expect

from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.browser


def fills(form, **typed):
    for label, text in typed.items():
        form.get_by_label(label.replace("_", " "), exact=True).first.fill(text)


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
def test_a_blank_game_grows_a_market_and_reaches_a_winner(person, time_machine):
    time_machine.move_to("2031-03-03T12:00Z", tick=True)
    you = person("newcomer")
    page = you.page
    page.goto("/")
    you.follows("Try a practice game")
    you.presses("Practise Blank")
    you.presses("Ada")

    # A currency, from a worked example, and a shop, from nothing.
    page.get_by_role("link", name="Proposal", exact=True).click()
    you.presses("A currency with wages")
    you.presses("Add a tracker")
    fills(page.get_by_role("group", name="New tracker"), Title="Hats", Least="0")
    you.presses("Add an action")
    shop = page.get_by_role("group", name="New action")
    fills(shop, Title="Buy hats", How_often="1 day", Numbers_that_they_choose="count", Only_when="hatz + count <= 5")
    expect(shop.get_by_text("Did you mean hats?")).to_be_visible()
    fills(shop, Only_when="hats + count <= 5")
    expect(shop.get_by_text("Reads as: their hats + the count is at most 5")).to_be_visible()
    shop.get_by_label("Tracker").select_option(label="Their coins")
    shop.get_by_label("What happens").select_option(label="Take away")
    shop.get_by_label("How much, or which item").fill("3 *")
    shop.get_by_role("group", name="Effect 1").get_by_role("button", name="count").click()
    expect(shop.get_by_text("Reads as: 3 × the count")).to_be_visible()
    shop.get_by_role("button", name="Add another").click()
    second = shop.get_by_role("group", name="Effect 2")
    second.get_by_label("Tracker").select_option(label="Their hats")
    second.get_by_label("How much, or which item").fill("count")
    expect(page.locator(".differences").last).to_contain_text(
        "Once a day, a member may buy hats at 3 coins each, up to 5."
    )
    you.finds_no_barrier()
    adopts(you)

    you.follows("Thread")
    you.follows("Buy hats")
    you.writes("Count", "4")
    you.presses("Buy hats")
    expect(page.get_by_role("alert")).to_contain_text("Ada has 10 coins, which cannot fall below 0")
    you.writes("Count", "2")
    you.presses("Buy hats")
    expect(page.get_by_role("log")).to_contain_text("Ada: −6 coins (now 4), +2 hats (now 2).")

    # A treasurer and a way to win.
    page.get_by_role("link", name="Proposal", exact=True).click()
    you.presses("A treasurer")
    page.get_by_role("checkbox", name="Hats").check()
    you.presses("A victory condition")
    you.writes("A member wins when", "hats >= 3")
    adopts(you)

    you.presses("Bob")
    you.follows("Thread")
    you.follows("Stand for Treasurer")
    you.presses("Stand for office")
    you.presses("Next deadline")
    you.follows("Elect the Treasurer")
    you.presses("Vote for Bob")
    you.presses("Next deadline")
    you.presses("Next deadline")
    expect(page.locator(".lede")).to_contain_text("Bob was elected")

    # The auction.
    you.follows("House")
    you.follows("Open a sealed box")
    fills(page, What_it_is_for="Bids for the top hat", It_closes_at="2031-03-16T18:00")
    you.presses("Open a sealed box")
    you.follows("Seal an entry in box 1")
    for bidder, bid in (("Cy", "5 coins, from Cy"), ("Ada", "8 coins, from Ada")):
        you.presses(bidder)
        you.writes("Your entry", bid)
        you.presses("Seal it")
    assert "coins, from" not in page.content()
    you.presses("Next deadline")
    expect(page.locator(".entry .prose")).to_have_text(["5 coins, from Cy", "8 coins, from Ada"])

    you.presses("Bob")
    you.follows("Thread")
    for tracker, amount in (("Coins", "-8"), ("Hats", "1")):
        you.follows("Adjust as Treasurer")
        page.get_by_label("Tracker").select_option(label=tracker)
        page.get_by_label("Member", exact=True).select_option("Ada")
        fills(page, Amount=amount, Reason="Ada won box 1.")
        you.presses("Adjust a tracker")
    expect(page.get_by_role("log")).to_contain_text("Ada wins the game")
