import pytest
from playwright.sync_api import expect

from tests.berserkers import berserker
from tests.browser.people import PHONE

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_a_shared_proposal_is_voted_on_and_scored_and_a_case_goes_through_appeal(person):
    table = berserker(4)
    keeper = person("keeper", **PHONE)
    page = keeper.page

    page.goto(table.url("proposals/"))
    keeper.presses("ada")
    keeper.follows("Propose a change")
    keeper.writes("Title", "A longhouse")
    keeper.presses("Propose")
    page.goto(table.url("proposals/301/"))
    keeper.follows("Share its points")
    page.get_by_role("checkbox", name="bob").check()
    keeper.presses("Share its points")

    table.wait_until(8)
    table.vote(301, yes=["bob", "cy"], no=["dee"])
    keeper.follows("Ballot")
    page.get_by_role("group", name="Your vote on proposal 301").get_by_label("Yes").check()
    keeper.finds_no_barrier()
    keeper.presses("Cast your ballot")
    expect(page.locator(".lede")).to_contain_text("1 of 1")

    table.wait_until(10)
    keeper.follows("State")
    keeper.finds_no_barrier()
    page.get_by_role("row", name="bob").get_by_role("link", name="132").click()
    expect(page.locator(".entries")).to_contain_text("round(20 * 3 / (3 + 1)) = 15, shared 2 ways")
    page.keyboard.press("Escape")

    keeper.follows("Court")
    keeper.follows("Call for judgment")
    keeper.writes("Statement", "Bob did nothing to earn his share.")
    page.get_by_role("checkbox", name="bob").check()
    keeper.presses("Call for judgment")
    keeper.follows("Panel")
    keeper.follows("Rule on case 1")
    keeper.presses("False", exact=False)
    keeper.finds_no_barrier()
    keeper.presses("Confirm: FALSE")
    page.goto(table.url("cases/1/"))
    keeper.follows("Appeal")
    keeper.presses("Appeal")
    keeper.follows("Rule on it as one of its judges")
    page.get_by_text("Does your ruling clarify a rule?").click()
    page.get_by_label("530. Sharing").check()
    keeper.presses("True", exact=False)
    expect(page.locator(".effects")).to_contain_text("reverses the first ruling")
    keeper.presses("Confirm: TRUE")

    page.goto(table.url("rules/530/"))
    keeper.follows("Judgment 1")
    expect(page.locator("main")).to_contain_text("gained 3 points for judging it")
