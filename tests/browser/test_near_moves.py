import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.mornington.board import started

pytestmark = pytest.mark.browser


@pytest.fixture
def game(transactional_db):
    return started(practice=False)


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_a_turn_typed_in_the_thread_is_asked_about(game, person, scripts):
    ada, text = person("ada", java_script_enabled=scripts, **PHONE), "Hornchurch (DS) [LV+2]"
    ada.page.goto(game.url())
    for button, turn in (("Send it as plain talk", "ada"), ("Play it", "bob")):
        ada.writes("Your post", text)
        ada.presses("Post")
        expect(ada.page.get_by_role("alert")).to_contain_text("Is this a move?")
        expect(ada.page.get_by_role("button", name=button)).to_be_in_viewport()
        expect(ada.page.get_by_label("Your post")).to_have_value(text)
        if scripts:
            ada.finds_no_barrier()
        ada.presses(button)
        expect(ada.page.get_by_label("Your post")).to_have_value("")
        assert game.read("mornington/")["turn"] == turn


@pytest.mark.slow
def test_a_map_that_missed_a_circuit_drops_its_draft(game, person):
    ada = person("ada")
    ada.page.clock.install()
    ada.page.goto(game.url("mornington/?turn=Pass"))
    ada.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    for name in ("ada", "bob"):
        game[name].does("mornington-move", text="Pass")
    ada.page.evaluate("delete document.hidden")
    ada.page.clock.fast_forward(5000)
    expect(ada.page.locator("#heading")).to_contain_text("Monday 0800")
    expect(ada.page.locator("#turn-text")).to_have_value("")
    ada.page.locator("#turn-text").fill("Pass")
    ada.presses("Play this turn")
    expect(ada.page.get_by_role("status")).to_contain_text("played Pass")
