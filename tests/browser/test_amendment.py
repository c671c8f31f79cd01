import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.table import round_zero

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_the_judging_period_is_amended_on_a_phone_and_the_game_follows(person):
    table = round_zero()
    player = person("keeper", **PHONE)
    page = player.page
    page.goto(table.url("rules/7a/"))
    player.presses("ada")
    player.follows("Propose an amendment")
    page.get_by_label("Title").first.fill("Quicker judging")
    text = page.get_by_label("Text", exact=True)
    text.fill(text.input_value().replace("three days", "one day"))
    player.writes("Judging period", "1 day")
    expect(page.locator(".differences ins")).to_have_text("one day")
    expect(page.locator(".redline del")).to_have_text("three days")
    player.finds_no_barrier()
    player.presses("Propose")

    for voter, choice in (("ada", "Yes"), ("bob", "Yes"), ("judy", "No")):
        player.presses(voter)
        player.presses(choice)
    expect(page.locator(".vote")).to_contain_text("As it stands, it would pass")
    player.finds_no_barrier()
    player.presses("Next deadline")
    expect(page.locator(".vote .badge")).to_have_text("Adopted")

    page.goto(table.url("write/post-fantasy-rule/"))
    player.writes("Your fantasy rule", "Every rule is judged quickly.")
    player.presses("Post a fantasy rule")
    expect(page.locator(".post.said .badge").last).to_have_text("Awaiting verdict")
    player.presses("+1 day")
    expect(page.locator(".post.said .badge").last).to_have_text("Valid")
