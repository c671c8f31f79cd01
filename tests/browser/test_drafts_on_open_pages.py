"""What is being typed stays where it is as the game moves, and its writer is told when that matters."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.jobs import waiting
from games.engine.time import overdue
from tests.berserkers import berserker
from tests.browser.open_pages import catches_up, polls
from tests.browser.people import PHONE
from tests.changes import enact
from tests.inventions.house import house
from tests.jobs.worker import work_to_the_end
from tests.table import Table, day, round_zero

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def seated(person, table, name, path="", **context):
    """The keeper of a practice game, in a puppet's seat."""
    keeper = person("keeper", **context)
    keeper.page.goto(table.url())
    keeper.presses(name)
    keeper.page.goto(table.url(path))
    return keeper, keeper.page


@pytest.mark.parametrize("posts_before", [0, 60])
def test_arriving_posts_leave_the_box_its_words_its_caret_and_its_place(person, posts_before):
    table = Table("blank", practice=False).join("ada", "bob")
    for number in range(posts_before):
        table.bob.does("say", text=f"Earlier {number}.")
    page = person("ada", **PHONE).page
    page.goto(table.url())
    box = page.locator("#composer textarea")
    box.fill("Half thought")
    box.evaluate("box => box.setSelectionRange(5, 5)")
    place = box.bounding_box()["y"]
    for number in range(6):
        table.bob.does("say", text=f"News {number}.")
    catches_up(page, table.game)
    expect(page.get_by_text("News 5.")).to_be_in_viewport()
    assert box.bounding_box()["y"] == pytest.approx(place, abs=1)
    page.keyboard.type("a ")
    expect(box).to_have_value("Half a thought")
    expect(page.locator(".moved")).to_have_count(0)


def test_a_fantasy_rule_is_told_what_more_it_must_obey_and_then_that_its_round_has_ended(person):
    table = round_zero()
    ada, page = seated(person, table, "ada", "?write=post-fantasy-rule")
    ada.writes("Your fantasy rule", "Every rule names a wren.")
    table.judged("bob")
    catches_up(page, table.game)
    expect(page.locator(".to-obey")).to_contain_text("Every later rule names a bird.")
    expect(page.locator("#composer")).not_to_contain_text("None is valid yet")
    expect(page.get_by_role("alert")).to_contain_text("there is more for your rule to obey: FR 0.1")
    ada.finds_no_barrier()
    ada.presses("I have seen that")
    table.wait_until(9)
    catches_up(page, table.game)
    expect(page.get_by_role("alert")).to_contain_text("Round 0 has ended since you began")
    ada.presses("I have seen that")
    ada.presses("Post a fantasy rule")
    assert table.fantasy_rule("1.1")["text"] == "Every rule names a wren."


def test_a_closed_box_loses_its_form_unless_there_are_words_in_it(person):
    table = house(members=("ada", "bob"))
    table.bob.does("open-box", title="Guesses", closes_at=(table.game.now() + timedelta(days=1)).isoformat())
    _, idle = seated(person, table, "ada", "boxes/1/")
    _, writing = seated(person, table, "ada", "boxes/1/")
    writing.locator("main textarea").first.fill("Forty-two.")
    table.wait(days=2)
    for page in (idle, writing):
        catches_up(page, table.game)
        expect(page.get_by_text("Nobody put anything in it.")).to_be_visible()
    expect(idle.get_by_role("button", name="Seal it")).to_have_count(0)
    table.bob.does("say", text="And later still.")
    catches_up(writing, table.game)
    expect(writing.locator("main textarea").first).to_have_value("Forty-two.")
    expect(writing.locator("main textarea").first).to_be_focused()
    expect(writing.get_by_role("alert")).to_contain_text("no longer on offer")


def test_an_adopted_proposal_loses_its_buttons_and_keeps_the_answer_to_the_last_one(person):
    table = Table("blank").join("ada", "bob", "cy")
    number = table.ada.proposes(enact("50", "Hats."))
    bob, page = seated(person, table, "bob", f"proposals/{number}/")
    bob.presses("Yes")
    table.carry(number)
    catches_up(page, table.game)
    expect(page.get_by_role("button", name="Yes", exact=True)).to_have_count(0)
    expect(page.locator(".vote")).to_contain_text("Adopted")
    expect(page.get_by_role("status")).to_contain_text("bob voted")


def test_the_panel_shows_a_rule_that_arrives_and_keeps_a_verdict_that_is_half_given(person):
    table = round_zero()
    first = table.judged("ada")
    judge = person("keeper")
    page = judge.page
    page.goto("/panel/")
    expect(page.locator("main h2").first).to_have_text("Waiting for a keeper")
    second = table.bob.posts("Name a fish.")
    polls(page)
    judge.follows(f"Judge FR {second}")
    page.get_by_label("Conflicts").check()
    page.locator(".remarks textarea").fill("A fish is no bird.")
    with page.expect_response("**/*watch=none"):
        judge.presses("Inconsistent", exact=False)
    expect(page.get_by_text("since this was worked out")).to_be_hidden()
    table.cy.does("say", text="Well?")
    polls(page)
    expect(page.get_by_text("since this was worked out")).to_be_visible()
    judge.presses("Confirm: inconsistent")
    judged = table.fantasy_rule(second)
    assert (judged["reason"], judged["conflicts_with"]) == ("A fish is no bird.", [first])


def test_the_editors_rows_outlast_news_although_its_address_gives_none(person):
    table = Table("blank").join("ada", "bob")
    ada, page = seated(person, table, "ada", "proposals/new/")
    page.locator("[name=title]").fill("Hats")
    with page.expect_response("**/*watch=none"):
        page.locator("[name=add][value=enact]").click()
    page.locator("[name='changes.0.title']").fill("Hats")
    page.locator("[name='changes.0.text']").fill("Hats are worn.")
    table.carry(table.bob.proposes(enact("50", "Shoes are worn.", "Shoes")))
    catches_up(page, table.game)
    expect(page.locator("#which")).to_contain_text("50. Shoes")
    expect(page.locator(".moved")).to_have_count(0)
    page.locator("#send .primary").click()
    expect(page.locator("h1")).to_have_text("Hats")
    assert table.proposal(2)["changes"][0]["text"] == "Hats are worn."
    ada.finds_no_barrier()


def test_a_refusal_and_its_draft_stay_as_posts_arrive(person):
    table = round_zero()
    ada, page = seated(person, table, "ada", "?write=post-fantasy-rule")
    ada.writes("Your fantasy rule", "Every rule names a wren.")
    page.context.route("**/*watch=*-*", lambda route: route.abort(), times=9)
    table.bob.posts()
    with page.expect_response("**/*watch=none"):
        ada.presses("Post a fantasy rule")
    page.context.unroute_all()
    table.bob.does("say", text="Too slow.")
    catches_up(page, table.game)
    expect(page.get_by_text("Too slow.")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was done.")
    expect(page.get_by_label("Your fantasy rule")).to_have_value("Every rule names a wren.")


def test_a_lost_connection_is_said_and_the_page_catches_up_when_it_is_back(person):
    table = Table("blank", practice=False).join("ada", "bob")
    ada = person("ada")
    page = ada.page
    page.goto(table.url("members/"))
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    ada.finds_no_barrier()
    table.cy.does("join")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("main").get_by_text("cy", exact=True).first).to_be_visible()


def test_a_game_that_is_far_behind_is_not_taken_for_a_lost_connection(person, time_machine, monkeypatch):
    time_machine.move_to(day(0))
    table = Table(practice=False).join("ada", "bob", "cy")
    ada = person("ada")
    page = ada.page
    page.goto(table.url("members/"))
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds: job)
    time_machine.shift(timedelta(days=10))
    polls(page)
    expect(page.get_by_role("alert")).to_contain_text("The clerk is catching up on this game's deadlines")
    assert [address for address in ada.faults if "watch=" not in address] == []
    ada.faults.clear()
    work_to_the_end(table.row.jobs.get())
    polls(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_page_that_may_no_longer_be_read_goes_unless_it_holds_a_draft(person):
    table = Table("blank", practice=False).join("ada")
    reading, writing = person("stranger").page, person("dee").page
    for page in (reading, writing):
        page.goto(table.url())
    writing.locator("#composer textarea").fill("May I join?")
    table.keeper.does("describe-game", visibility="private")
    for page in (reading, writing):
        polls(page)
    expect(reading.locator("h1")).to_have_text("There is no such page")
    expect(writing.get_by_role("alert")).to_contain_text("can no longer be kept up to date")
    expect(writing.locator("#composer textarea")).to_have_value("May I join?")


def test_a_page_is_fetched_when_a_countdown_ends_although_there_is_no_post(person):
    table = Table("blank", practice=False).join("ada", "bob")
    table.bob.proposes()
    page = person("ada").page
    page.clock.install()
    page.goto(table.url("clock/"))
    with page.expect_response("**/*watch=none") as fetched:
        page.clock.fast_forward(timedelta(days=20) // timedelta(milliseconds=1))
    assert fetched.value.status == 200


def test_a_value_that_is_open_in_a_panel_follows_the_game_and_its_draft_is_told(person):
    table = Table("blank", {"tracker.coins": {"start": 10, "open": True}}, practice=False).join("ada", "bob")
    page = person("ada").page
    page.goto(table.url("state/"))
    page.locator(".own .value").first.click()
    panel = page.locator("dialog.panel")
    panel.locator("[name=value]").fill("12")
    panel.locator("[name=reason]").fill("Found two.")
    table.bob.does("update", tracker="coins", member="ada", value="7", reason="A fine.")
    catches_up(page, table.game)
    expect(panel.locator("#history")).to_contain_text("A fine.")
    expect(panel.get_by_role("alert")).to_contain_text("bob has just changed ada's Coins to 7")
    expect(panel.locator("[name=value]")).to_have_value("12")


def test_a_page_that_is_always_told_to_wait_is_fetched_in_the_end(person):
    table = Table("blank", practice=False).join("ada", "bob")
    page = person("ada").page
    page.add_init_script("window.setInterval = () => {}")
    page.goto(table.url("members/"))
    page.route(re.compile(r"watch=\d"), lambda poll: poll.fulfill(status=429))
    table.cy.does("join")
    statuses = []
    for _ in range(6):
        with page.expect_response(re.compile("watch=")) as answer:
            page.evaluate("setTimeout(() => document.dispatchEvent(new Event('visibilitychange')), 200)")
        statuses.append(answer.value.status)
    assert statuses == [429] * 5 + [200]
    expect(page.locator(".roll")).to_contain_text("cy")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_vote_with_a_comment_is_told_of_an_edit_by_its_buttons_and_can_then_be_cast(person):
    table = Table("blank", practice=False).join("ada", "bob", "cy")
    number = table.bob.proposes(text="Hats are worn. " * 150)
    ada = person("ada", **PHONE)
    page = ada.page
    page.goto(table.url(f"proposals/{number}/"))
    page.get_by_text("Add a comment").click()
    ada.writes("Comment", "Good hats.")
    page.locator("h1").click()
    table.bob.does("edit-proposal", proposal=number, title="Caps")
    catches_up(page, table.game)
    expect(page.locator(".at-hand .moved")).to_be_in_viewport(ratio=1)
    ada.presses("I have seen that")
    ada.presses("Yes")
    expect(page.get_by_role("status")).to_contain_text("ada voted yes")
    assert table.game.posts.latest("number").text == "Good hats."


def test_a_marked_ballot_is_told_of_an_edit_before_it_is_cast(person):
    table = berserker(3)
    number = table.ada.proposes()
    table.wait_until(8)
    bob, page = seated(person, table, "bob", "ballot/", **PHONE)
    page.add_init_script("window.setInterval = () => {}")
    page.reload()
    page.get_by_label("Yes").check()
    table.wait_until(11)
    table.ada.does("edit-proposal", proposal=number, title="Something else")
    table.wait_until(18)
    catches_up(page, table.game)
    expect(page.get_by_role("alert")).to_contain_text("has been edited since you read it")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    bob.presses("I have seen that")
    bob.presses("Cast your ballot")
    expect(page.get_by_role("status")).to_contain_text("bob voted on 1 proposal")


def test_a_button_for_readers_without_scripts_does_not_come_to_life_in_a_fetched_page(person):
    page = person().page
    page.goto(Table("blank").url())
    count_buttons = """async (html) => {
      const { parsed } = await import("/static/js/live/update.js");
      return parsed(html).forms[0].elements.length;
    }"""
    form = "<form><noscript><button>Preview</button></noscript><button>Send</button></form>"
    assert page.evaluate(count_buttons, form) == 1
