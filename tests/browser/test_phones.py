"""At 390 by 720, what a page is for is on its first screen, with its button and the answer to pressing that."""

import pytest
from playwright.sync_api import expect

from nomicsite.accounts.models import User
from tests.berserkers import berserker
from tests.browser.people import PHONE
from tests.changes import enact
from tests.crowding import long_name
from tests.scrabble.bag import deal
from tests.table import Table, round_zero

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LONG = "Hats are worn. " * 150


def shows(*things):
    for thing in things:
        expect(thing.first).to_be_in_viewport(ratio=1)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def has_anything_cut(bar):
    return bar.locator("*:visible").evaluate_all(
        "all => all.some((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)"
    )


def swipe(page, *fingers, by):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        points = [{"x": x + by[0] * step / 8, "y": y + by[1] * step / 8} for x, y in fingers]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("scripts", [True, False])
def test_the_thread_opens_on_posts_and_its_cards_and_practice_controls_are_a_tap_away(person, scripts):
    table = round_zero()
    table.ada.posts()
    keeper = person("keeper", java_script_enabled=scripts, **PHONE)
    page = keeper.page
    page.goto(table.url())
    shows(page.locator("#post-1"), page.get_by_role("link", name="Write", exact=True), button(page, "Next deadline"))
    assert len({tab.bounding_box()["y"] for tab in page.locator(".game-head .tabs a").all()}) == 1
    assert not has_anything_cut(page.locator("#practice"))
    page.locator("#practice .opens").tap()
    shows(button(page, "cy"), button(page, "+1 hour"), page.get_by_role("link", name="Add a seat"))
    keeper.presses("judy")
    page.get_by_role("button", name="The game now 1 due").tap()
    shows(page.get_by_role("link", name="Judge FR 0.1"), page.get_by_text("You are the Judge."))
    if scripts:
        keeper.finds_no_barrier()


def test_a_long_proposal_is_voted_on_and_a_long_form_is_sent_from_its_first_screen(person):
    table = Table("blank", practice=False).join("ada", "bob", "cy")
    table.bob.proposes(enact("50", LONG), text=LONG)
    ada = person("ada", **PHONE)
    page = ada.page
    page.goto(table.url("proposals/1/"))
    shows(page.locator("h1"), button(page, "Yes"))
    ada.presses("Yes")
    shows(page.get_by_role("status"))
    for address, name in ((table.url("proposals/new/"), "Propose"), ("/games/new/", "Start the game")):
        page.goto(address)
        shows(page.locator("main input[type=text]"), button(page, name))


def test_a_refusal_under_a_long_page_is_brought_into_view(person):
    table = Table("blank", practice=False).join("ada", "bob")
    table.bob.does("say", text=LONG * 2)
    ada = person("ada", **PHONE)
    ada.page.goto(table.url())
    ada.page.locator("#composer textarea").fill("   ")
    ada.presses("Post")
    shows(ada.page.locator("#composer .error"))


def test_the_judges_list_shows_each_verdict_and_the_bench_its_buttons(person):
    table = round_zero([long_name("ada"), "bob"])
    table.judge(table[long_name("ada")].posts(LONG))
    table.bob.posts(LONG)
    judge = person("keeper", **PHONE)
    page = judge.page
    page.goto("/panel/games/fantasyrule/")
    shows(page.locator("#result_list .is-valid"), page.locator("#result_list .is-awaiting-verdict"))
    assert not page.locator(".scrolls").evaluate("list => list.scrollWidth > list.clientWidth")
    judge.follows("FR 0.2")
    shows(page.locator("h1"), button(page, "Valid"), button(page, "Irrelevant"))
    judge.presses("Valid")
    shows(button(page, "Confirm: valid"))


def test_the_map_shares_its_screen_with_the_turn_and_lets_the_page_scroll(person):
    table = Table("mornington-week-35", practice=False).join("ada", "bob")
    page = person("ada", is_mobile=True, **PHONE).page
    page.goto(table.url("mornington/"))
    shows(button(page, "Enter the game"), page.locator("#map-frame"))
    for player, home in ((table.ada, "Vauxhall"), (table.bob, "Seven Sisters")):
        player.does("mornington-enter", home=home)
    table.bob.does("mornington-start")
    page.reload()
    station = page.locator('.target[data-station="Pimlico"]')
    station.tap()
    shows(page.locator(".ticket"), station, button(page, "Play this turn"))

    drawing = page.locator("#map")
    view, middle = drawing.get_attribute("viewBox"), page.locator("#map-frame").bounding_box()["y"] + 200
    swipe(page, (150, middle), (250, middle), by=(0, -80))
    expect(drawing).not_to_have_attribute("viewBox", view)
    view, scrolled = drawing.get_attribute("viewBox"), page.evaluate("scrollY")
    swipe(page, (200, middle), by=(0, -120))
    expect(page.locator("#about-station")).to_contain_text("two fingers")
    expect(drawing).to_have_attribute("viewBox", view)
    assert page.evaluate("scrollY") > scrolled


def test_a_refused_word_is_said_to_be_in_place_and_enter_still_plays(person):
    table = Table(practice=False).join("ada")
    deal(table, "ada", "BARNX")
    page = person("ada", **PHONE).page
    page.goto(table.url("scrabble/"))
    page.click("#H8")
    page.keyboard.type("barx")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not played.")
    shows(page.locator("#board.refused"), page.get_by_role("alert"), button(page, "Play the word"))
    page.keyboard.press("Backspace")
    page.keyboard.type("n")
    expect(page.locator("#board.refused")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("ada played BARN at H8")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize(("blank", "words"), [("wares.1.what_thing", "cannot be empty"), ("wares", "This needs from")])
def test_a_refused_recipe_opens_at_its_fault(person, scripts, blank, words):
    table = Table("blank", practice=False).join("ada")
    ada = person("ada", java_script_enabled=scripts, **PHONE)
    ada.page.goto(table.url("proposals/new/?start=shop"))
    ada.page.locator(f'[name="changes.0.blanks.{blank}"]').evaluate("field => field.value = ''")
    ada.presses("Propose")
    shows(ada.page.locator(".blanks .error", has_text=words))


def test_the_standings_give_whole_names_and_the_inbox_its_whole_count(person, monkeypatch):
    names = ["Wilhelmina", "bartholomew-the-younger"]
    table = berserker(1).join(*names)
    monkeypatch.setattr(User, "unread", 120)
    page = person("keeper", **PHONE).page
    page.goto(table.url("state/"))
    for name in names:
        shown = page.locator(".standings .one-line", has_text=name)
        assert shown.evaluate("name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight")
    figure = page.locator(".standings td.number").first.bounding_box()
    assert figure["x"] + figure["width"] <= PHONE["viewport"]["width"]
    count, envelope = page.locator(".masthead .count"), page.locator(".sign:has(.count) svg")
    shows(count)
    assert count.bounding_box()["x"] >= envelope.bounding_box()["x"] + envelope.bounding_box()["width"]


def test_someone_in_many_games_sees_them_on_the_front_page_and_can_delete_their_account(person):
    for _ in range(6):
        Table("blank", practice=False).join("keeper", "bob", "cy").bob.proposes()
    page = person("keeper", **PHONE).page
    page.goto("/")
    shows(page.get_by_role("link", name="See all 6 in your inbox"), page.locator(".game-line .title"))
    page.goto("/accounts/delete/")
    shows(page.get_by_text("Nobody else keeps 6 of your games."), page.get_by_label("Your account's name"))
    shows(page.get_by_label("Your password"), button(page, "Delete my account"))
