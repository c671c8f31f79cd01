import pytest
from playwright.sync_api import expect

from tests.table import Table

pytestmark = pytest.mark.browser


@pytest.mark.slow
def test_a_script_is_written_mended_tried_voted_in_and_played(person, time_machine):
    table = Table("blank", {"tracker.coins": {"start": 10, "min": 0}}, practice=False).join("ada", "bob")
    ada, bob = person("ada"), person("bob")
    page = ada.page
    page.goto(table.url("proposals/new/"))
    ada.presses("Add a script")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    # The editor indents the body of a function by itself.
    page.keyboard.type('@action("Beg")\ndef beg(me):\nask("A coin?", give, me)\n')
    page.keyboard.press("Backspace")
    page.keyboard.type("def give(to: Member):\nto.coin += 1")
    expect(page.locator(".read-back")).to_contain_text("Line 5. There is no coin for a member. Did you mean coins?")
    expect(page.locator(".cm-lintRange-error")).to_have_text("to.coin += 1")
    page.keyboard.press("Control+End")
    for _ in " += 1":
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("s")
    expect(page.locator(".read-back")).to_contain_text("gains 1 coin")
    ada.presses("Try it")
    expect(page.locator("#try")).to_contain_text("A coin?")
    page.locator('[name="title"]').fill("Alms")
    page.locator('[name="changes.0.title"]').fill("Alms")
    page.locator('[name="changes.0.text"]').fill("A member gains a coin if the others agree.")
    ada.finds_no_barrier()
    ada.presses("Propose")

    bob.page.goto(table.url("proposals/1/"))
    expect(bob.page.get_by_text("gains 1 coin").first).to_be_visible()
    bob.presses("Yes")
    expect(bob.page.get_by_role("button", name="Yes").first).to_have_attribute("aria-pressed", "true")
    time_machine.move_to(table.game.deadlines.get().at)

    page.goto(table.url("house/beg/"))
    ada.presses("Beg")
    bob.page.goto(table.url())
    bob.presses("Yes to motion 1")
    expect(bob.page.get_by_text("(now 11)")).to_be_visible()


@pytest.mark.slow
def test_try_it_follows_the_script_and_a_barred_button_is_greyed(person):
    wash = '@action("Wash")\ndef wash(me):\n    require(me.coins > 10, "Soap is dear.")'
    table = Table("blank", {"tracker.coins": {"start": 10}, "script.wash": wash}, practice=False).join("ada")
    ada = person("ada")
    page = ada.page
    page.goto(table.url("#latest"))
    expect(page.locator("#offers .is-barred")).to_have_attribute("title", "Soap is dear. See rule 1.")

    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(table.url("proposals/new/"))
    ada.presses("Add a script")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type('@action("Tip")\ndef tip(me, size: Whole):\nme.coins -= size')
    expect(page.locator(".read-back")).to_contain_text("loses coins")
    page.locator("#try").scroll_into_view_if_needed()
    page.get_by_label("Size").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#try")).to_contain_text("(now 6)")
    assert (complaints, table.game.proposals.count()) == ([], 0)

    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("\nme.")
    expect(page.locator(".cm-completionLabel")).to_have_text(["active", "coins", "joined", "name"])


@pytest.mark.slow
def test_a_fault_far_down_a_script_is_told_beside_its_line_and_no_button_covers_that(person):
    table = Table("blank", {"tracker.coins": {}}, practice=False).join("ada")
    ada = person("ada")
    page = ada.page
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(table.url("proposals/new/"))
    ada.presses("Add a script")
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text('@action("Dig")\ndef dig(me):\n' + "    me.coins += 1\n" * 60 + "    me.coin += 1")
    line = page.locator(".cm-lintRange-error")
    expect(line).to_have_text("me.coin += 1")
    expect(line).to_be_in_viewport()
    typed, button = line.bounding_box(), page.get_by_role("button", name="Propose", exact=True).bounding_box()
    assert typed["y"] + typed["height"] < button["y"]
    expect(page.locator(".read-back .error")).to_be_in_viewport()
