import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.table import Table

pytestmark = pytest.mark.browser


@pytest.fixture
def game(transactional_db):
    return Table("mornington-week-35", practice=False).join("ada", "bob").url("mornington/")


@pytest.mark.slow
def test_friends_play_to_mornington_crescent(game, person):
    ada, bob = person("ada", **PHONE), person("bob", java_script_enabled=False)
    for player, home in ((ada, "Vauxhall"), (bob, "Seven Sisters")):
        player.page.goto(game)
        player.writes("Home Station", home)
        player.presses("Enter the game")
    bob.presses("Start the game")

    def ada_picks(station):
        ada.page.reload()
        ada.page.get_by_role("button", name="Recentre").click()
        ada.page.locator(f'.target[data-station="{station}"]').tap()
        expect(ada.page.locator(".ticket")).to_contain_text(f"to {station}")

    def plays(player):
        player.presses("Play this turn")
        expect(player.page.get_by_role("status")).to_contain_text("played")

    ada_picks("Brixton")
    ada.page.get_by_text("Claiming a Hat").tap()
    ada.page.get_by_role("link", name="Claiming Hat: Overground").tap()
    expect(ada.page.locator(".ticket")).to_contain_text("ada wears the Overground Hat")
    ada.finds_no_barrier()
    plays(ada)

    bob.page.reload()
    bob.page.locator("#turn-text").fill("Walthamstow Centrl")
    bob.presses("Check it")
    expect(bob.page.locator("#account")).to_contain_text("Did you mean Walthamstow Central")
    bob.follows("VC Blackhorse Road")
    plays(bob)

    for station in ("Green Park", "Euston", "Mornington Crescent"):
        ada_picks(station)
        plays(ada)
        if station != "Mornington Crescent":
            bob.page.reload()
            bob.follows("Pass")
            plays(bob)
    expect(ada.page.locator("#heading")).to_contain_text("ada won")


def test_the_map_pans_zooms_and_finds_a_station(game, person):
    page = person("ada").page
    page.goto(game)

    def view():
        return [float(number) for number in page.locator("#map").get_attribute("viewBox").split()]

    page.get_by_label("Find a station").fill("morden")
    expect(page.locator("#about-station")).to_contain_text("Terminus")
    station = page.locator('.stop[data-station="Morden"] circle')
    found = view()
    station.hover()
    page.mouse.down()
    page.mouse.move(100, 500, steps=3)
    page.mouse.up()
    assert view()[0] > found[0]
    expect(page.get_by_label("Home Station")).to_have_value("")
    station.click()
    expect(page.get_by_label("Home Station")).to_have_value("Morden")
    page.locator("#map-frame").press("+")
    assert view()[2] < found[2]
