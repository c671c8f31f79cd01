import pytest
from playwright.sync_api import expect

from tests.browser.barriers import barriers
from tests.browser.people import PHONE
from tests.table import Table

pytestmark = pytest.mark.browser


def posts_fantasy_rule(player, text):
    player.follows("Fantasy rule")
    player.writes("Your fantasy rule", text)
    player.presses("Post a fantasy rule")


@pytest.mark.slow
def test_friends_play_a_round_from_sign_up_to_a_winner(person, time_machine):
    time_machine.move_to("2031-03-03T12:00Z", tick=True)
    judy, ada, bob = person(), person(**PHONE), person(java_script_enabled=False)
    judy.page.goto("/")
    judy.signs_up("judy")
    judy.follows("Start a game")
    judy.writes("Name", "Birds")
    judy.presses("Start the game")

    time_machine.move_to("2031-03-04T13:00Z", tick=True)
    for name, player in (("ada", ada), ("bob", bob)):
        player.page.goto("/")
        player.follows("Birds")
        player.signs_up(name)
        player.presses("Join the game")
    posts_fantasy_rule(ada, "Every rule names a **bird**: wren.")
    bob.page.reload()
    posts_fantasy_rule(bob, "No rule names a bird.")

    judy.follows("Panel")
    judy.follows("Judge FR 0.1")
    judy.presses("Valid It has", exact=False)
    expect(judy.page.locator(".effects")).to_contain_text("ada is eligible until Tue 11 Mar, 13:0")
    judy.finds_no_barrier()
    judy.presses("Confirm: valid")
    judy.page.get_by_label("Conflicts with FR 0.1").check()
    judy.presses("Inconsistent", exact=False)
    judy.presses("Confirm: inconsistent")
    expect(judy.page.get_by_text("No fantasy rule is waiting for you")).to_be_visible()

    # Ada's page has stayed open, and follows without a reload.
    expect(ada.page.locator(".post .badge.is-inconsistent")).to_be_visible()
    time_machine.move_to("2031-03-11T12:30Z", tick=True)
    expect(ada.page.get_by_text("ada wins")).to_be_visible()
    ada.finds_no_barrier()
    ada.follows("Round 0")
    expect(ada.page.locator(".lane", has_text="ada")).to_contain_text("Winner")
    ada.finds_no_barrier()


@pytest.mark.slow
def test_a_practice_game_comes_with_every_seat_and_the_clock(person):
    newcomer = person("newcomer", color_scheme="dark")
    newcomer.page.goto("/")
    newcomer.finds_no_barrier()
    newcomer.follows("Try a practice game")
    newcomer.presses("Practise aPTomic")
    newcomer.presses("Cy")
    posts_fantasy_rule(newcomer, "Every rule rhymes.")
    expect(newcomer.page.locator(".post.said")).to_contain_text("Cy posted FR 0.1")
    newcomer.presses("Next deadline")
    expect(newcomer.page.get_by_role("log")).to_contain_text("FR 0.1 had no verdict in time")
    newcomer.finds_no_barrier()


def test_a_draft_is_previewed_outlives_a_reload_and_is_sent_once(person):
    table = Table(practice=False)
    ada = person("ada")
    ada.page.goto(table.url())
    ada.writes("Your post", "See **rule 4**.")
    ada.presses("Preview")
    expect(ada.page.locator("#preview strong a")).to_have_text("rule 4")
    ada.page.reload()
    expect(ada.page.get_by_label("Your post")).to_have_value("See **rule 4**.")
    ada.page.get_by_role("button", name="Post", exact=True).dblclick()
    expect(ada.page.locator(".post.said")).to_have_count(1)
    expect(ada.page.get_by_label("Your post")).to_have_value("")
    assert table.game.posts.filter(action="say").count() == 1


@pytest.mark.slow
def test_the_api_can_be_tried_with_nothing_from_another_site(person, live_server):
    visitor, asked = person(), []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.page.goto("/api/v1/#/games/presets_list")
    visitor.presses("Execute")
    expect(visitor.page.locator(".live-responses-table")).to_contain_text("aPTomic")
    assert barriers(visitor.page) == []
    route = visitor.page.locator(".opblock.is-open")
    expect(route).to_have_css("background-color", "rgb(29, 36, 33)")
    assert [url for url in asked if not url.startswith((live_server.url, "data:"))] == []


@pytest.mark.slow
def test_a_game_is_named_on_the_first_screen_and_an_error_does_not_cover_its_hint(person):
    judy = person("judy", viewport={"width": 1280, "height": 720})
    page = judy.page
    page.goto("/games/new/")
    expect(page.get_by_label("Name", exact=True)).to_be_in_viewport()
    judy.writes("Name", "Longship")
    judy.presses("Berserker Nomic")
    expect(page.get_by_text("500 points win")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Longship")
    judy.writes("Wait before play starts", "")
    page.keyboard.press("Enter")
    error = page.get_by_text("The rules need this.").bounding_box()
    hint = page.get_by_text("Time for friends to join.").bounding_box()
    assert error["y"] >= hint["y"] + hint["height"]
