import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.archive import samples
from tests.changes import enact
from tests.filling import Form
from tests.table import Table

OUTLINE = "## Lamp\nPlayers light it.\n### Oil\nSee [the ships](#ships).\n#### Cans\nPlayers fill them.\n## Ships\nPlayers sail."


@pytest.fixture
def table(db):
    return Table("blank", {"tracker.points": {"start": 0}})


def titles(table):
    return [(rule["number"], rule["title"]) for rule in table.read("rules/")["results"]][1:]


def confirm(form, **typed):
    form.press("confirm", form.page.split('name="confirm" value="')[1].split('"')[0], **typed)


def test_nested_sections_keep_their_outline_and_their_links(table):
    table.keeper.does("import-rules", text=OUTLINE)
    assert titles(table) == [("2", "Lamp"), ("2.1", "Oil"), ("2.1.1", "Cans"), ("3", "Ships")]
    page = table.keeper.sees("rules/2.1/")
    assert f'href="{table.url("rules/3/")}" rel="nofollow noopener">the ships' in page
    assert (">2 Lamp</a>" in page, "<span>2.1.1</span> Cans" in page) == (True, True)
    assert 'id="rule-2.1.1" data-depth="2"' in table.keeper.sees("rules/")


def test_a_link_goes_to_the_anchor_of_that_name_before_a_heading_of_those_words(table):
    text = "# A site\n# The game\n## Ships\nSee [this](#ships).\n### Oars\nRow.\n## <a name='ships'/> Fleets\nSail."
    assert table.keeper.does("import-rules", text=text)["added"] == ["2", "2.1", "3"]
    assert table.read("rules/2/")["text"] == "See [this](#rule-3)."


def test_a_section_that_is_added_later_goes_under_its_parent(table):
    table.keeper.does("import-rules", text=OUTLINE)
    result = table.keeper.does(
        "import-rules", text=OUTLINE.replace("### Oil", "### Wicks\nPlayers trim them.\n### Oil")
    )
    assert (result["added"], result["replaced"]) == (["2.2"], [])


def test_a_sub_rule_with_no_category_is_shown_with_its_parent(table):
    changes = [enact("5", category="Dress"), enact("5.1"), enact("6", category="Food")]
    table.keeper.does("correct-rules", changes=changes, reason="More")
    page = table.keeper.sees("rules/")
    assert page.index('id="rule-5"') < page.index('id="rule-5.1" data-depth="1"') < page.index('id="rule-6"')


def test_a_number_in_another_case_replaces_its_rule(table):
    table.keeper.does("import-rules", text="Rule 4E14. Hats are worn.")
    assert table.keeper.does("import-rules", text="Rule 4e14. Caps are worn.")["replaced"] == ["4E14"]


def test_the_keeper_is_warned_of_a_rule_with_settings_and_leaves_it_out(table):
    before = table.read("rules/1/")
    form = Form(table.keeper.client, table.url("bring-in/rules/"))
    form.press(text=samples.TITLED)
    assert "which carries settings" in form.page
    confirm(form, leave_out=["1", "2", "3a", "3b"])
    assert ("Every rule is left out" in form.page, form.page.count(" checked")) == (True, 4)
    confirm(form, leave_out=["1", "3a"])
    assert (table.read("rules/1/"), titles(table)) == (before, [("2", "Oars"), ("3b", "Sinking")])
    assert "The keeper left out 2 rules." in table.said()


def test_the_keeper_keeps_both_rules_of_one_number_without_leaving_the_preview(table):
    before = table.read("rules/1/")
    form = Form(table.keeper.client, table.url("bring-in/rules/")).press(text=samples.TITLED)
    assert "is now rule" not in form.press("make_room", "2").page
    form.press("make_room", "1")
    assert "rule 1 is now rule 4, with its settings" in form.page
    assert "which carries settings" not in form.page
    confirm(form)
    moved = table.read("rules/4/")
    assert (moved["text"], moved["settings"], moved["unconfirmed"]) == (before["text"], before["settings"], False)
    assert table.read("rules/1/")["settings"] == {}


def test_the_api_warns_and_leaves_out_too(table):
    assert "no rule 9" in table.keeper.errs("import-rules", text=samples.TITLED, leave_out=["9"])["leave_out"]
    result = table.keeper.does("import-rules", text="<p>1. Players vote.<p>2. Players eat.", leave_out=["2"])
    assert (result["added"], result["replaced"]) == ([], ["1"])
    assert "carries settings" in result["warnings"][-1]["message"]


def test_several_files_are_previewed_together_with_how_each_was_read(table):
    files = [SimpleUploadedFile("7.md", b"See [this](8.html)."), SimpleUploadedFile("8.html", b"<p>Caf\xe9s are open.")]
    page = table.keeper.client.post(table.url("bring-in/rules/"), {"file": files}).content.decode()
    assert all(words in page for words in ("2 rules", "8.html: This is HTML", "read as Windows-1252", "Cafés"))
    assert f'href="{table.url("rules/8/")}"' in page


def test_the_keeper_chooses_the_columns_and_sees_them_before_anything_is_stored(table):
    form = Form(table.keeper.client, table.url("bring-in/players/"))
    form.press(text="Wizard,Pts,Luck\nZed,3,9")
    assert "choose which has the names" in form.page
    form.press(**{"columns.0.value": "@name", "columns.1.value": "points"})
    confirm(form, **{"columns.1.value": "", "columns.2.value": "points"})
    assert ("had changed since its preview" in form.page, table.read("scores/")) == (True, {})
    confirm(form)
    assert table.read("scores/") == {"Zed": {"points": 9}}


def test_a_tracker_that_is_added_between_previews_finds_its_column(table):
    form = Form(table.keeper.client, table.url("bring-in/players/"))
    form.press(text="Name,Luck\nZed,9")
    table.amend({"tracker.luck": {"start": 0}})
    form.press()
    confirm(form)
    assert table.read("scores/")["Zed"]["luck"] == 9


def test_proposals_come_one_file_at_a_time(table):
    files = [SimpleUploadedFile(name, samples.WEEK.encode()) for name in ("a.txt", "b.txt")]
    response = table.keeper.client.post(table.url("bring-in/proposals/"), {"file": files})
    assert (response.status_code, b"one file of proposals at a time" in response.content) == (400, True)
