"""The editor as a browser without scripts uses it."""

import re

import pytest
from django.test import Client

from games.engine import limits
from games.engine.actions import rate_limits
from tests.changes import enact, replace
from tests.factories import UserFactory
from tests.filling import Form
from tests.table import Table, day


def editor(player, query=""):
    return Form(player.client, player.table.url(f"proposals/new/{query}"), "editor")


def test_a_rule_edited_in_place_is_stored_as_edits(hats):
    form = editor(hats.ada, "?add=amend&which=50")
    form.press("send", **{"title": "Boots", "changes.0.text": "Red hats are worn.\r\n\r\nRed boots are not.\r\n"})
    edits = [{"op": "replace", "old": "Red shoes are", "new": "Red boots are"}]
    assert [(change["edits"], "settings" in change) for change in hats.proposal(2)["changes"]] == [(edits, False)]


def test_the_author_does_not_undo_what_was_adopted_while_they_wrote(hats):
    form = editor(hats.ada, "?add=amend&which=50")
    hats.carry(hats.bob.proposes(replace("50", "worn", "doffed")))
    form.press("send", **{"title": "Boots", "changes.0.text": "Red hats are worn.\n\nRed boots are not."})
    hats.carry(3)
    assert hats.read("rules/50/")["text"] == "Red hats are doffed.\n\nRed boots are not."


def test_several_changes_and_a_new_setting_need_no_json(hats):
    form = editor(hats.ada)
    form.press("add", "enact")
    form.press("add_setting", "0", **{"changes.0.new_key": "tracker", "changes.0.new_name": "Gold coins"})
    form.press("add", "renumber", which="50")
    form.press("add", "repeal", which="1")
    form.press("remove", "2")
    typed = {"title": "Money", "changes.0.title": "Gold", "changes.0.text": "There is gold.", "changes.1.to": "5"}
    form.press("send", **typed, **{"changes.0.settings.tracker.gold_coins.start": "3"})
    hats.carry(2)
    assert [rule["number"] for rule in hats.read("rules/")["results"]] == ["1", "5", "51"]
    assert hats.read("scores/")["bob"] == {"gold_coins": 3}


def test_the_form_asks_when_the_words_change_and_the_settings_do_not(hats):
    form = editor(hats.ada, "?add=amend&which=1")
    form.press("send", "yes", **{"title": "Quick", "changes.0.text": "Votes take one day."})
    assert "Do the settings still say" in form.page
    assert hats.game.proposals.count() == 1
    form.press("send", "anyway")
    assert hats.proposal(2)["title"] == "Quick"


def test_a_setting_can_be_removed(hats):
    form = editor(hats.ada, "?add=amend&which=1")
    form.press("send", title="Closed", **{"changes.0.drop": "members.admission"})
    assert hats.proposal(2)["changes"][0]["settings"] == {"members.admission": None}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"changes.0.settings.proposals.passes_when": "ayes > no"}, "Did you mean yes?"),
        ({"changes.0.settings.proposals.period": ""}, "This cannot be empty."),
        ({"changes.0.text": " "}, "This cannot be empty."),
        ({}, "This changes nothing in"),
    ],
)
def test_a_fault_is_shown_beside_its_field_and_the_draft_is_kept(hats, typed, message):
    form = editor(hats.ada, "?add=amend&which=1")
    form.press("send", "anyway", title="Mine", text="A long argument.", **typed)
    assert (form.status, form.values["text"], hats.game.proposals.count()) == (400, ["A long argument."], 1)
    assert message in form.page.split('id="change-0"')[1]


def test_a_draft_is_private_unnumbered_and_gone_once_proposed(hats):
    form = editor(hats.ada, "?add=amend&which=1")
    form.press("save", title="Secret plan", **{"changes.0.settings.proposals.period": "soonish\0"})
    assert form.values["changes.0.settings.proposals.period"] == ["soonish"]
    assert "Secret plan" in hats.ada.sees("proposals/")
    other = Client()
    other.force_login(UserFactory())
    assert (
        "Secret plan" not in other.get(hats.url("proposals/")).content.decode() + other.get(form.url).content.decode()
    )
    form.press("send", **{"changes.0.settings.proposals.period": "1 day"})
    assert (hats.proposal(2)["title"], hats.ada.reads("drafts/")["results"]) == ("Secret plan", [])


def test_a_puppet_has_no_account_to_keep_a_draft_in(hats):
    answer = hats.ada.api.post(f"/api/v1/games/{hats.slug}/drafts/", {"title": "Later"}, format="json")
    assert (answer.status_code, "without Play-As" in answer.json()["detail"]) == (403, True)


def test_drafts_through_the_api(hats):
    api, url = hats.keeper.api, f"/api/v1/games/{hats.slug}/drafts/"
    key = api.post(url, {"changes": [replace("50", "gloves", "mittens")]}, format="json").json()["id"]
    assert 'name="changes.0.edits.0.replace.old"' in hats.keeper.sees(f"proposals/new/?draft={key}")
    assert api.put(f"{url}{key}/", {"title": "Later"}, format="json").json()["content"]["title"] == "Later"
    assert api.put(f"{url}{key}/", {"tile": "Later"}, format="json").status_code == 400
    assert [api.delete(f"{url}{key}/").status_code for _ in range(2)] == [204, 404]


def test_a_draft_needs_a_writer_who_is_not_banned_and_has_room(db, monkeypatch):
    table = Table("blank", practice=False).join("ada", "bob")
    monkeypatch.setattr(limits, "DRAFTS", 1)
    table.keeper.does("ban", member="bob", reason="Spam.")
    url = f"/api/v1/games/{table.slug}/drafts/"
    sent = [
        each.api.post(url, {"title": title}, format="json")
        for each, title in [(table.ada, "A"), (table.ada, "B"), (table.bob, "C")]
    ]
    assert [each.status_code for each in sent] == [201, 409, 403]
    assert Client().get(table.url("corrections/rules/")).url.startswith("/accounts/login/")


def test_a_rule_is_added_once_and_a_setting_by_its_key(hats):
    form = editor(hats.ada, "?add=amend&which=50").press("add", "amend", which="50")
    assert "Choose the setting to add." in form.press("add_setting", "0", **{"changes.0.new_key": ""}).page
    form.press("add_setting", "0", **{"changes.0.new_key": "members.holidays"})
    form.press("send", title="Rest", **{"changes.1.kind": "abolish"})
    assert [change["settings"] for change in hats.proposal(2)["changes"]] == [{"members.holidays": True}]


def test_a_proposal_is_edited_from_what_it_was(hats):
    number = hats.ada.proposes(replace("50", "worn", "doffed"))
    form = Form(hats.ada.client, hats.url(f"proposals/{number}/edit/"), "editor")
    assert form.values["changes.0.text"][0].startswith("Red hats are doffed.")
    form.press("send", title="Second thoughts")
    assert "<del>worn</del><ins>doffed</ins>" in form.page
    assert hats.proposal(number)["revision"] == 2


def test_an_outsider_gets_no_preview_and_keeps_their_words(hats):
    client = Client()
    client.force_login(UserFactory())
    form = Form(client, hats.url("proposals/new/?add=amend&which=50"), "editor")
    form.press("preview", title="Mine", **{"changes.0.text": "Blue hats are worn."})
    assert "Join the game first" in form.page
    client.logout()
    form.press("send")
    assert (form.status, form.values["changes.0.text"], "<del>" in form.page) == (403, ["Blue hats are worn."], False)


def test_previews_are_rationed(hats, monkeypatch, settings, time_machine):
    time_machine.move_to(day(0), tick=False)
    form = editor(hats.ada, "?add=repeal&which=50")
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "PREVIEWS", rate_limits.Rate("previews", 1, 60, "a minute"))
    assert ["<del>" in form.press("preview").page for _ in range(2)] == [True, False]


def test_the_preview_says_which_change_is_unfinished(hats):
    form = editor(hats.ada, "?add=repeal&which=50")
    assert "Finish change 2" in form.press("add", "enact").page


def test_a_draft_whose_change_names_no_rule_still_opens(hats):
    form = editor(hats.ada)
    form.press("add", "amend", which="5\0")
    form.press("save", title="Half done", **{"changes.0.kind": "amend"})
    assert (form.status, form.values["title"]) == (200, ["Half done"])


def scrolled_to(form):
    """The key of the setting that has the id to which the buttons that add one lead."""
    [key] = re.findall(r'id="added">.*?keys" value="([^"]+)"', form.page, re.DOTALL)
    return key


def test_one_press_gives_a_rule_a_tracker_and_makes_no_new_rule(hats):
    form = editor(hats.ada).press("add", "amend", which="50").press("give", "0 tracker")
    form.press("send", title="Feathers", **{f"changes.0.settings.{scrolled_to(form)}.title": "Feathers"})
    hats.carry(2)
    assert list(hats.read("rules/50/")["settings"]) == ["tracker.feathers"]
    assert len(hats.read("rules/")["results"]) == 2


@pytest.mark.parametrize("family", ["kind", "action", "office", "script"])
def test_the_page_opens_at_what_was_just_added(hats, family):
    form = editor(hats.ada).press("add", "amend", which="50").press("give", "0 tracker").press("give", f"0 {family}")
    assert scrolled_to(form).startswith(f"{family}.")
    form.press("add_setting", "0", **{"changes.0.new_key": "members.holidays"})
    assert scrolled_to(form) == "members.holidays"
    assert 'id="added"' not in form.press("preview").page


def test_a_button_that_lacks_its_choice_puts_the_reason_in_view(hats):
    assert re.search(r"autofocus>Choose the rule to amend", editor(hats.ada).press("add", "amend").page)


@pytest.mark.parametrize(("lines", "is_folded"), [(20, False), (21, True)])
def test_a_rules_page_folds_a_long_script_and_its_voters_see_it_whole(hats, lines, is_folded):
    script = '@action("Shout")\ndef shout(me):\n' + '    say("Hats!")\n' * (lines - 2)
    number = hats.ada.proposes(enact("60", settings={"script.shout": script}))
    assert "Read its" not in hats.ada.client.get(hats.url(f"proposals/{number}/")).text
    hats.carry(number)
    page = hats.ada.client.get(hats.url("rules/60/")).text
    assert (f"Read its {lines} lines" in page) == is_folded
    assert "Hats!" in page
