import pytest
from playwright.sync_api import expect

from tests.apto.boards import playing, says
from tests.browser.people import PHONE
from tests.scrabble.bag import deal, play
from tests.table import Table

pytestmark = pytest.mark.browser


def at_the_board(person, tiles, **context):
    table = Table(practice=False).join("ada", "bob")
    deal(table, "ada", tiles)
    deal(table, "bob", "CAT")
    ada = person("ada", **context)
    ada.page.goto(table.url("scrabble/"))
    return table, ada, ada.page


@pytest.mark.slow
def test_a_word_is_played_by_keyboard_round_another_that_arrives_meanwhile(person):
    table, ada, page = at_the_board(person, "BRNX")
    page.click("#I7")
    page.click("#I7")
    page.keyboard.type("brx")
    play(table.bob, "CAT", "H8")
    expect(page.locator("#I8")).to_have_attribute("data-letter", "A")
    expect(page.locator("#checked")).to_contain_text("BARX (at 7I) cannot be played")
    page.keyboard.press("Backspace")
    page.keyboard.type("n")
    expect(page.locator("#checked")).to_contain_text("10 points")
    ada.finds_no_barrier()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("ada played BARN at 7I for 10")
    expect(page.locator("td.last")).to_have_count(3)


def test_a_word_with_a_blank_is_played_by_touch(person):
    table, _, page = at_the_board(person, "QUZ?", **PHONE)
    page.tap("#H8")
    for tile in ("Q", "U", "Blank", "I", "Z"):
        page.get_by_role("button", name=tile, exact=True).tap()
    expect(page.locator("#checked")).to_contain_text("42 points")
    page.get_by_role("button", name="Play the word").tap()
    expect(page.get_by_role("status")).to_contain_text("for 42")
    assert table.read("scrabble/")["board"][7].strip(".") == "QUiZ"


def test_without_scripts_the_rack_is_only_shown_and_a_word_is_typed(person):
    _, ada, page = at_the_board(person, "BARN", java_script_enabled=False)
    expect(page.locator("#rack .tile:visible")).to_have_count(4)
    expect(page.locator("#rack").get_by_role("button")).to_have_count(0)
    ada.writes("Word", "barn")
    ada.writes("First square", "H8")
    ada.presses("Play the word")
    expect(page.get_by_role("status")).to_contain_text("ada played BARN at H8 for 12")


def test_a_roll_lands_on_an_event_square_and_any_square_opens(person):
    table = playing(says("points", "You find a coin.", points=2))
    table.keeper.does("load-dice", rolls=[1])
    keeper = person("keeper")
    keeper.page.goto(table.url("apto/"))
    keeper.presses("ada")
    keeper.presses("Roll the die")
    expect(keeper.page.get_by_role("status")).to_contain_text("ada lands on Event Square 1: gain 2 points")
    expect(keeper.page.get_by_role("link", name="Event Square 1, with ada")).to_be_visible()
    expect(keeper.page.locator("#chosen")).to_contain_text("You find a coin.")
    keeper.page.locator(".ring").get_by_role("link", name="FR 0.2").click()
    expect(keeper.page.locator("#chosen")).to_contain_text("Number 2 of the first round.")
    keeper.finds_no_barrier()


@pytest.mark.slow
def test_the_board_shows_no_cursor_once_the_last_tile_has_gone(person):
    table, _, page = at_the_board(person, "BARN")
    page.click("#H8")
    expect(page.locator("[data-arrow]")).to_have_count(1)
    play(table.ada, "BARN", "H8")
    expect(page.locator("#H8")).to_have_attribute("data-letter", "B")
    expect(page.locator("[data-arrow]")).to_have_count(0)


@pytest.mark.slow
def test_a_large_hand_leaves_the_board_and_its_button_on_a_phones_first_screen(person):
    _, _, page = at_the_board(person, "AAAAAAEEEEEEEEIIIIIIOOOOOONNNNRRRRSSSZ", **PHONE)
    expect(page.get_by_role("button", name="Play the word")).to_be_in_viewport(ratio=1)
    page.tap("#H8")
    for tile in "ZO":
        page.get_by_role("button", name=tile, exact=True).first.tap()
    expect(page.get_by_label("Word", exact=True)).to_have_value("ZO")
