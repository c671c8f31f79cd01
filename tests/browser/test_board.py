import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.state.island import Island
from tests.table import Table

pytestmark = pytest.mark.browser


def square(player, at):
    return player.page.locator(f'[data-at="{at}"]')


@pytest.mark.slow
def test_a_board_is_voted_in_and_played_by_hand_on_phones_and_a_slip_is_undone(person, time_machine):
    table = Table("blank", practice=False).join("ada", "bob")
    ada, bob = person("ada", **PHONE), person("bob", **PHONE)
    ada.page.goto(table.url("recipes/"))
    ada.follows("A board with owned tiles")
    ada.page.get_by_label("How a member gets one").select_option("by_hand")
    expect(ada.page.locator(".wording")).to_contain_text("by hand")
    expect(ada.page.get_by_text("Kind of thing: Tile").first).to_be_visible()
    ada.presses("Propose")
    bob.page.goto(table.url("proposals/1/"))
    bob.presses("Yes")
    expect(bob.page.get_by_role("button", name="Yes").first).to_have_attribute("aria-pressed", "true")
    time_machine.move_to(table.game.deadlines.get().at)

    ada.page.reload()
    ada.follows("State")
    square(ada, "2,3").tap()
    ada.writes("Icon", "🌾")
    ada.writes("Why", "My first field.")
    ada.finds_no_barrier()
    ada.presses("Make it")
    expect(square(ada, "2,3")).to_have_attribute("aria-label", "2, 3: ada's Tile 1")

    bob.page.reload()
    bob.follows("State")
    square(bob, "2,3").tap()
    bob.writes("X", "9")
    bob.writes("Why", "I meant to move my own.")
    bob.presses("Save")
    expect(bob.page.locator("dialog:modal")).to_contain_text("This cannot be above 8.")
    bob.writes("X", "5")
    bob.presses("Save")

    # Ada's page was left open.
    expect(square(ada, "5,3")).to_have_attribute("aria-label", "5, 3: ada's Tile 1")
    ada.follows("Undo post")
    ada.writes("Why", "That one is mine.")
    ada.presses("Undo it")
    expect(square(ada, "2,3")).to_have_attribute("aria-label", "2, 3: ada's Tile 1")
    ada.finds_no_barrier()


@pytest.mark.slow
def test_a_large_board_pans_and_zooms_by_mouse_and_keyboard(person):
    island = Island()
    reader = person("keeper")
    page = reader.page
    page.goto(island.url("kinds/plot/"))
    board = page.locator(".board")
    square(reader, "25,20").focus()
    page.keyboard.press("ArrowRight")
    expect(square(reader, "26,20")).to_be_focused()
    page.keyboard.press("+")
    expect(board.locator(".square")).to_have_count(7 * 7)

    square(reader, "23,20").hover()
    page.mouse.down()
    square(reader, "21,20").hover(force=True)
    page.mouse.up()
    expect(board).to_have_attribute("data-x", "23")
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    expect(board).to_have_attribute("data-x", "23")
