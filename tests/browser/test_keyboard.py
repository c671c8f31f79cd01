"""Play by keyboard alone. Wherever the Tab key stops, the focus must be marked and in sight."""

import pytest
from playwright.sync_api import expect

from tests.apto.boards import playing, roll
from tests.browser.people import PHONE
from tests.mornington.board import correct
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FOCUSED = """() => {
  const element = document.activeElement, [box] = element.getClientRects(), style = getComputedStyle(element);
  const name = element.ariaLabel || element.labels?.[0]?.textContent || element.textContent;
  const middle = (from, to, most) => (Math.max(from, 0) + Math.min(to, most)) / 2;
  const above = document.elementFromPoint(middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight));
  const inSight = box.bottom > 0 && box.top < innerHeight && element.contains(above);
  // A square of aPTo! is marked with a dashed edge.
  const edge = element.matches(".stop") && getComputedStyle(element.querySelector("circle")).strokeDasharray !== "none";
  return [name.trim().replace(/\\s+/g, " "), inSight && (edge || style.outlineStyle !== "none")];
}"""
MOST_STOPS = 150


def focused(page):
    name, is_seen = page.evaluate(FOCUSED)
    assert is_seen, f"The focus is on {name[:80]!r}, and cannot be seen."
    return name


def tab_to(page, wanted, key="Tab"):
    """Gives the name of each stop on the way."""
    names = []
    for _ in range(MOST_STOPS):
        page.keyboard.press(key)
        # Past the last stop it leaves the page, and then begins again.
        if page.evaluate("document.activeElement !== document.body"):
            names.append(focused(page))
            if names[-1].startswith(wanted):
                return names
    pytest.fail(f"The keyboard never reaches {wanted}: {names}")


def send(page, wanted):
    tab_to(page, wanted)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.fixture
def opens(person):
    def at(table, path, seat=None):
        """On a phone, where a bar or a box is likeliest to cover something."""
        player = person("keeper" if table.practice else seat, viewport=PHONE["viewport"])
        player.page.goto(table.url(path))
        if seat and table.practice:
            player.presses(seat)
        return player.page

    return at


def test_the_thread_goes_in_order(person, table):
    table.ada.posts()
    page = person("keeper").page
    page.goto(table.url())
    names = tab_to(page, "API")
    assert names[0] == "Skip to the page"
    assert names.index("Inbox") < names.index("Rules") < names.index("Reply") < names.index("Preview")


def test_a_proposal_is_written_and_voted_on(opens, hats):
    page = opens(hats, "proposals/new/", "ada")
    tab_to(page, "Title")
    page.keyboard.type("No hats")
    tab_to(page, "Rule to change")
    page.keyboard.type("50")
    send(page, "Amend")
    assert "Title" not in tab_to(page, "Remove"), "The keyboard starts from the new change."
    tab_to(page, "Text")
    page.keyboard.type("Never. ")
    send(page, "Propose")
    send(page, "Yes")
    expect(page.locator(".sides")).to_contain_text("ada")
    expect(page.locator(".redline ins")).to_contain_text("Never.")


def test_a_ballot_is_marked_and_cast(opens):
    table = Table("mornington-week-35", practice=False).join("ada")
    page = opens(table, "ballot/", "ada")
    for _ in range(4):
        tab_to(page, "Yes")
        page.keyboard.press("Space")
    tab_to(page, "What it would change", "Shift+Tab")
    send(page, "Cast your ballot")
    expect(page.locator(".lede")).to_contain_text("4 of 11")


def test_a_fantasy_rule_is_judged_in_the_panel(opens, table):
    table.judged("ada")
    table.bob.posts()
    page = opens(table, "", "judy")
    send(page, "Panel")
    send(page, "Judge FR 0.2")
    tab_to(page, "Conflicts with FR 0.1")
    page.keyboard.press("Space")
    send(page, "Inconsistent")
    assert len(tab_to(page, "Confirm")) < 5
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("judged FR 0.2 inconsistent")


def test_apto_is_played_and_the_focus_outlives_another_players_roll(opens):
    table = playing()
    page = opens(table, "apto/", "ada")
    tab_to(page, "FR 0.1")
    page.keyboard.press("Enter")
    expect(page.locator("#chosen")).to_contain_text("Number 1 of the first round.")
    tab_to(page, "FR 0.2")
    roll(table, "cy", 1)
    expect(page.get_by_role("link", name="Event Square 1, with cy")).to_be_visible()
    assert focused(page) == "FR 0.2"
    tab_to(page, "Roll the die", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("ada")


def test_a_move_is_built_at_mornington_crescent(opens):
    table = Table("mornington-week-35", practice=False).join("ada", "bob")
    for player, home in ((table.ada, "Vauxhall"), (table.bob, "Seven Sisters")):
        player.does("mornington-enter", home=home)
    table.bob.does("mornington-start")
    page = opens(table, "mornington/", "ada")
    tab_to(page, "What they do")
    tab_to(page, "VC Brixton", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".ticket")).to_contain_text("to Brixton")
    assert focused(page) == "Play this turn"
    tab_to(page, "Claiming a Hat")
    correct(table, players={"bob": {"velocity": 2}})
    expect(page.locator("#heading")).to_have_attribute("data-seen", str(table.game.last_post))
    assert focused(page).startswith("Claiming a Hat")
    expect(page.get_by_role("alert")).to_contain_text("The pieces have been set up afresh")
    tab_to(page, "I have seen that", "Shift+Tab")
    page.keyboard.press("Enter")
    tab_to(page, "Play this turn")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("played")
