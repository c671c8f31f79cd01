"""The box for prose: its tools, its pictures and its draft."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.pictures.photos import flag, phones_exif, saved
from tests.table import Table

pytestmark = pytest.mark.browser

HAND_OVER = """(box, [how, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))], "sent.png"));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


@pytest.fixture
def club(transactional_db):
    return Table("blank", {"tracker.coins": {"start": 5, "transferable": True}}, practice=False).join("ada", "bob")


def opens(someone, address, label="Your post"):
    someone.page.goto(address)
    someone.page.wait_for_function("() => customElements.get('text-expander')")
    return someone.page.get_by_label(label, exact=True)


@pytest.mark.slow
def test_a_post_is_written_with_a_quotation_the_toolbar_and_completions(club, person):
    club.bob.proposes(title="More herons")
    club.bob.does("say", text="They are **very** tall, as rule 1 says.")
    quoted, ada = club.game.last_post, person("ada")
    box, page = opens(ada, club.url()), ada.page
    page.locator(f"#post-{quoted} .prose p").select_text()
    ada.presses("Quote")
    quotation = f"> bob wrote in post {quoted}:\n>\n> They are **very** tall, as rule 1 says.\n\n"
    expect(box).to_have_value(quotation)
    page.keyboard.type("@b")
    expect(page.get_by_role("option")).to_have_text(["bob"])
    page.keyboard.press("Enter")
    page.keyboard.type("see #hero")
    page.get_by_role("option", name="More herons").click()
    ada.presses("Bold")
    page.keyboard.type("now")
    expect(box).to_have_value(f"{quotation}@bob see proposal 1 **now**")
    ada.presses("Post")
    expect(box).to_have_value("")

    link = page.locator(".post").last.get_by_role("link", name="proposal 1")
    link.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("More herons")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    page.locator(f"#post-{quoted}").get_by_role("link", name="rule 1").focus()
    expect(page.get_by_role("tooltip")).to_contain_text(club.game.rules.get().title)


def test_pictures_arrive_by_paste_drop_and_camera(club, person):
    ada = person("ada", is_mobile=True, **PHONE)
    box, page = opens(ada, club.url()), ada.page
    for how, file in (("paste", saved()), ("drop", saved(flag((9, 9)))), ("drop", b"<svg/>")):
        box.evaluate(HAND_OVER, [how, base64.b64encode(file).decode()])
    expect(page.get_by_role("alert")).to_contain_text("SVG is not taken")
    with page.expect_file_chooser() as asked:
        ada.presses("Take a photo")
    assert asked.value.element.get_attribute("capture") == "environment"
    asked.value.set_files(
        {"name": "a.heic", "mimeType": "", "buffer": saved(flag((128, 64)), "HEIF", exif=phones_exif())}
    )
    expect(page.locator(".thumbnails img")).to_have_count(3)
    ada.presses("Post")
    for image, width in zip(page.locator(".post img").all(), (60, 9, 64), strict=True):
        expect(image).to_have_js_property("naturalWidth", width)


def test_a_picture_is_posted_without_scripts(club, person):
    ada = person("ada", java_script_enabled=False)
    ada.page.goto(club.url("pages/new/"))
    ada.writes("Title", "Our flag")
    ada.writes("Text", "Here it is.")
    ada.page.get_by_label("Add a picture").last.set_input_files({"name": "a.png", "mimeType": "", "buffer": saved()})
    ada.presses("Save the page")
    expect(ada.page.get_by_role("img", name="Picture")).to_be_visible()


def in_a_new_tab(someone, address, label="Your post"):
    closing, someone.page = someone.page, someone.page.context.new_page()
    closing.close()
    return opens(someone, address, label)


@pytest.mark.slow
def test_a_draft_outlives_its_tab_and_a_refusal_until_it_is_posted(club, person):
    ada = person("ada")
    opens(ada, club.url("?reply=999")).fill("Herons!")
    ada.presses("Post")
    expect(ada.page.get_by_text("This game has no post 999")).to_be_visible()
    expect(in_a_new_tab(ada, club.url())).to_have_value("Herons!")
    ada.is_signed_in("bob", ada.page.url.partition("/games")[0])
    expect(opens(ada, club.url())).to_have_value("")
    ada.is_signed_in("ada", ada.page.url.partition("/games")[0])
    opens(ada, club.url())
    ada.presses("Post")
    expect(ada.page.locator(".post").last).to_contain_text("Herons!")
    expect(in_a_new_tab(ada, club.url())).to_have_value("")


def test_a_draft_is_not_put_back_unasked_over_someone_elses_edit(club, person):
    club.ada.does("write-page", title="Birds", text="Wrens.")
    ada, address = person("ada"), club.url("pages/1/edit/")
    opens(ada, address, "Text").fill("Wrens and herons.")
    expect(in_a_new_tab(ada, address, "Text")).to_have_value("Wrens and herons.")
    club.bob.does("edit-page", page=1, revision=1, text="Owls.")
    box = in_a_new_tab(ada, address, "Text")
    expect(box).to_have_value("Owls.")
    ada.presses("Bring it back")
    expect(box).to_have_value("Wrens and herons.")


def test_a_proposals_draft_comes_back_with_its_changes(club, person):
    ada, address = person("ada"), club.url("proposals/new/")
    opens(ada, address, "Your argument").fill("We need birds.")
    ada.presses("Enact", exact=False)
    ada.writes("Text", "Herons nest here.")
    in_a_new_tab(ada, address, "Your argument")
    ada.presses("Bring it back")
    expect(ada.page.get_by_label("Text", exact=True)).to_have_value("Herons nest here.")
    expect(ada.page.get_by_label("Your argument")).to_have_value("We need birds.")


def test_a_box_that_arrives_in_a_panel_has_everything(club, person):
    ada = person("ada")
    ada.page.goto(club.url("state/"))
    ada.follows("Give")
    box = ada.page.get_by_role("dialog").get_by_label("A word with it")
    ada.page.wait_for_function("() => customElements.get('text-expander')")
    box.press_sequentially("@b")
    ada.page.get_by_role("listbox").get_by_role("option", name="bob").click()
    ada.presses("Italic")
    expect(box).to_have_value("@bob __")
    ada.page.reload()
    ada.follows("Give")
    expect(box).to_have_value("@bob __")


@pytest.mark.slow
def test_the_draft_of_a_reply_can_be_a_reply_again_in_a_new_tab(club, person):
    club.bob.does("say", text="Which bird?")
    asked = club.game.last_post
    ada = person("ada")
    opens(ada, club.url(f"?reply={asked}")).fill("Herons!")
    in_a_new_tab(ada, club.url())
    ada.presses("Make it one again")
    expect(ada.page.get_by_text(f"In reply to post {asked}.")).to_be_visible()
    expect(ada.page.get_by_label("Your post", exact=True)).to_have_value("Herons!")
    ada.presses("Post")
    expect(ada.page.locator(".post").last).to_contain_text(f"in reply to post {asked}")
