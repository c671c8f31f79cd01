import hashlib
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.archive.readers.rulesets.parser import read_rules
from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.rulebook.pages import downloads
from tests.archive import samples
from tests.table import Table


@pytest.fixture
def table(db):
    return Table("blank").join("ada")


def rules(table):
    return {rule["number"]: rule for rule in table.read("rules/")["results"]}


def test_rules_come_with_their_history(table):
    result = table.keeper.does("import-rules", text=samples.REVISIONED)
    kites = table.read("rules/4/")
    assert (result["added"], [warning["line"] for warning in result["warnings"]]) == (["4", "17"], [1, 14])
    assert (kites["title"], kites["revision"], kites["mutable"]) == ("Kites", 2, False)
    assert [(line["revision"], line["text"], line["date"]) for line in kites["history"]][2:] == [
        (2, "Amended by Proposal 55", "1999-08-25"),
        (2, "Brought in by a keeper", "2031-03-03"),
    ]
    assert [line.has_wording for line in table.game.rules.numbered("4").history.all()] == [False, False, False, True]
    assert "25 August 1999" in table.ada.sees("rules/4/")


def test_the_post_tells_what_came_and_holds_only_the_texts_digest(table):
    table.keeper.does("import-rules", text=samples.REVISIONED)
    post = table.game.posts.latest("number")
    assert (post.headline, post.text, post.input) == ("brought in 2 rules", "", {})
    assert post.notes[0] == "Added: rule 4 and rule 17."
    assert post.result["sha256"] == hashlib.sha256(samples.REVISIONED.encode()).hexdigest()


def test_a_replaced_rule_keeps_its_settings_and_waits_to_be_confirmed(table):
    before, settings = table.read("rules/1/"), table.read("settings/")
    assert table.keeper.does("import-rules", text="1. Votes take a week.")["replaced"] == ["1"]
    after = table.read("rules/1/")
    assert (after["text"], after["title"], after["settings"]) == (
        "Votes take a week.",
        before["title"],
        before["settings"],
    )
    assert (after["revision"], after["unconfirmed"]) == (before["revision"] + 1, True)
    assert table.read("settings/") == settings


def test_unnumbered_rules_get_free_numbers_and_untitled_ones_their_first_words(table):
    table.keeper.does("import-rules", text="## 7\nEvery hat is worn at a jaunty angle.\n\n## Shoes\nThey are not.")
    assert [(number, rule["title"]) for number, rule in rules(table).items()][1:] == [
        ("7", "Every hat is worn at a…"),
        ("8", "Shoes"),
    ]


@pytest.mark.parametrize("text", [samples.LOGICAL, samples.NESTED], ids=["numbered", "unnumbered"])
def test_the_same_text_twice_changes_nothing(table, text):
    added = table.keeper.does("import-rules", text=text)["added"]
    once = rules(table)
    assert table.keeper.does("import-rules", text=text)["unchanged"] == added
    assert rules(table) == once


def test_proposals_keep_their_numbers_and_are_carried_out(table):
    table.keeper.does("import-rules", text=samples.LOGICAL)
    assert table.keeper.does("import-proposals", text=samples.WEEK)["numbers"] == [41, 42]
    assert (table.proposal(41)["author"], table.proposal(41)["status"]) == (None, "open")
    table.vote(41, yes=["ada"])
    table.carry(42)
    assert [change["status"] for change in table.proposal(42)["changes"]] == ["applied", "needs_keeper"]
    assert [rule["title"] for rule in rules(table).values()][1:] == ["The Pot", "Biscuits"]
    assert "The milk goes in." in rules(table)["101"]["text"]
    assert table.ada.proposes() == 43


def test_a_change_to_a_missing_or_immutable_rule_comes_in_and_waits(table):
    table.keeper.does("import-rules", text=samples.REVISIONED)
    table.keeper.does("import-proposals", text=samples.ballot("Repeal Rule 4. Repeal Rule 99. Repeal Rule 17."))
    table.carry(7)
    assert [change["status"] for change in table.proposal(7)["changes"]] == ["needs_keeper", "needs_keeper", "applied"]


def test_bad_text_and_taken_numbers_change_nothing(table):
    table.keeper.does("import-proposals", text=samples.WEEK)
    assert "already has proposals 41 and 42" in table.keeper.errs("import-proposals", text=samples.WEEK)["text"]
    assert "numbered from 1" in table.keeper.errs("import-proposals", text="Proposal 0 - Nought\n\nSo.")["text"]
    assert "does not look like a ruleset" in table.keeper.errs("import-rules", text="Hello.")["text"]
    assert "must be text" in table.keeper.errs("import-rules", text=["Hello."])["text"]


def test_an_import_can_be_rehearsed(table):
    [post] = door.rehearse(table.game, table.keeper.caller, ACTIONS["import-rules"], {"text": samples.TITLED})
    assert (post.headline, list(rules(table))) == ("brought in 4 rules", ["1"])


def send(table, name, **data):
    response = table.keeper.client.post(table.url(f"bring-in/{name}/"), data)
    return response.status_code, response.content.decode()


def confirmation(page):
    return re.search(r'name="confirm" value="(\w+)"', page)[1]


def test_an_upload_is_previewed_and_then_confirmed(table):
    before = table.game.last_hash
    status, page = send(table, "rules", file=SimpleUploadedFile("rules.txt", samples.REVISIONED.encode("cp1252")))
    assert (status, table.game.last_hash) == (200, before)
    assert all(words in page for words in ("2 rules", "Line 14.", "The Warden’s Café"))
    assert send(table, "rules", text=samples.REVISIONED.replace("\n", "\r\n"), confirm=confirmation(page))[0] == 302
    assert list(rules(table)) == ["1", "4", "17"]


def test_a_text_that_changed_since_its_preview_is_shown_again(table):
    _, page = send(table, "rules", text="## 5 Hats\nThey are worn.")
    status, page = send(table, "rules", text="## 1 <script>\nAll is <b>void</b>.", confirm=confirmation(page))
    assert (status, list(rules(table))) == (200, ["1"])
    assert "had changed since its preview" in page
    assert "It replaces the text of" in page
    assert "<script>" not in page
    assert "<b>" not in page


def test_a_bad_file_keeps_the_draft(table):
    status, page = send(table, "proposals", text="My draft", file=SimpleUploadedFile("week.pdf", b"%PDF-1.7"))
    assert status == 400
    assert "week.pdf: This is a PDF file" in page
    assert "My draft</textarea>" in page


def test_the_preview_of_proposals_says_what_would_wait(table):
    status, page = send(table, "proposals", text=samples.WEEK)
    assert status == 200
    assert "Put the list in a better order." in page
    assert "As the rules stand, change 2 would wait for a keeper." in page


@pytest.mark.parametrize("name", ["rules", "proposals"])
def test_the_page_is_offered_to_keepers_alone(db, name):
    table = Table("blank", practice=False).join("ada")
    assert f"bring-in/{name}/" in table.keeper.sees(f"{name}/")
    assert "choose a text file" in table.keeper.sees(f"actions/import-{name}/")
    assert "bring-in" not in table.ada.sees(f"{name}/")


@pytest.mark.parametrize("download", [downloads.as_text, downloads.as_markdown])
def test_the_rulebooks_own_downloads_are_read_back(table, download):
    for sample in (samples.LOGICAL, samples.REVISIONED, samples.WIKI):
        table.keeper.does("import-rules", text=sample)
    # The Markdown of the first rule also lists its settings.
    book = table.game.rules.standing()[1:]
    read = read_rules("".join(download(table.game, table.game.last_post))).rules
    assert {rule.number: (rule.title, rule.text) for rule in read if rule.number != "1"} == {
        rule.number: (rule.title, rule.text) for rule in book
    }
