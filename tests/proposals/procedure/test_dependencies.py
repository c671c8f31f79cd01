"""Proposals that depend on others, and build on what those would enact."""

import html
import json

import pytest

from games.engine import limits
from tests.archive.table_faults import faults
from tests.changes import amend, enact, renumber, replace
from tests.filling import Form
from tests.hiding.readers import download, hide, imported
from tests.table import Table

pytestmark = pytest.mark.django_db

HATS = enact("7", "Hats are red.", "Hats")
BLUE = replace("7", "red", "blue")


def game(**settings):
    return Table("blank", {f"proposals.{key}": value for key, value in settings.items()}).join("ada", "bob", "cy")


def statuses(table, *numbers):
    return [change["status"] for number in numbers for change in table.proposal(number)["changes"]]


def text_of(table, rule):
    return table.read(f"rules/{rule}/")["text"]


def page(table, number):
    return html.unescape(table.cy.sees(f"proposals/{number}/"))


def decide_now(table, number, outcome):
    table.keeper.does("correct-outcome", proposal=number, outcome=outcome, reason="A test")


@pytest.mark.parametrize(("outcome", "status"), [("adopted", "applied"), ("rejected", "waived"), (None, "waived")])
def test_its_changes_wait_for_the_other_and_follow_its_outcome(outcome, status):
    table = game()
    first = table.ada.proposes(HATS, active=False)
    second = table.bob.proposes(BLUE, depends_on=[first])
    assert "If it is adopted, its changes wait for proposal 1." in page(table, second)
    assert table.proposal(second)["changes"][0]["problem"] == ""
    table.carry(second)
    assert (statuses(table, second), table.proposal(second)["hold"]) == (["pending"], "waiting")
    assert "The changes of proposal 2 wait for proposal 1." in table.said()
    assert "It is adopted, and its changes wait for proposal 1." in page(table, second)
    assert "<ins>blue" in page(table, second)
    if outcome:
        decide_now(table, first, outcome)
    else:
        table.ada.does("withdraw", proposal=first)
    assert statuses(table, second) == [status]
    assert ("So its changes are waived." in page(table, second)) == (status == "waived")


@pytest.mark.slow
@pytest.mark.parametrize("schedule", ["rolling", "queue", "weekly", "batch", "turns"])
def test_it_works_on_every_schedule(schedule):
    table = game(schedule=schedule, debate_period="P1D")
    first = table.ada.proposes(HATS, active=schedule != "turns")
    if schedule == "turns":
        table.wait(days=3)
    second = table.bob.proposes(BLUE, depends_on=[first])
    for _ in range(14):
        if schedule == "turns" and table.read("schedule/")["mover"] == "ada" and not table.proposal(first)["active"]:
            table.ada.does("set-active", proposal=first, active=True)
        for number in (first, second):
            if table.proposal(number)["status"] == "open":
                table.vote(number, yes=["cy"])
        table.wait(days=1)
    assert text_of(table, "7") == "Hats are blue."


def test_one_that_waits_for_a_whole_ballot_comes_after_all_of_it():
    table = game(schedule="weekly")
    first = table.ada.proposes(HATS, active=False)
    second = table.ada.proposes(replace("1", "Admission", "Entry"), active=False)
    third = table.bob.proposes(replace("1", "Entry", "Joining"), BLUE, depends_on=[first, second])
    table.wait(days=3)
    table.vote(third, yes=["cy"])
    for number in (first, second):
        table.ada.does("set-active", proposal=number, active=True)
    table.wait(days=3)
    for number in (first, second):
        table.vote(number, yes=["cy"])
    table.wait(days=3)
    assert statuses(table, third) == ["applied", "applied"]


def test_a_chain_waits_for_its_first_link_and_follows_a_keepers_corrections():
    table = game()
    first = table.ada.proposes(HATS, active=False)
    second = table.bob.proposes(BLUE, depends_on=[first])
    third = table.cy.proposes(replace("7", "blue", "green"), depends_on=[second])
    assert [table.proposal(number)["conflicts_with"] for number in (1, 2, 3)] == [[], [], []]
    table.vote(second, yes=["cy"])
    table.carry(third)
    decide_now(table, first, "rejected")
    assert statuses(table, second, third) == ["waived", "waived"]
    decide_now(table, first, "adopted")
    assert text_of(table, "7") == "Hats are green."
    decide_now(table, second, "rejected")
    assert (text_of(table, "7"), statuses(table, third)) == ("Hats are red.", ["waived"])
    decide_now(table, third, "rejected")
    decide_now(table, second, "adopted")
    assert (text_of(table, "7"), statuses(table, third)) == ("Hats are blue.", ["pending"])


def test_it_follows_a_new_rule_that_takes_another_number():
    table = game()
    rival = table.cy.proposes(enact(text="Boots are red."))
    first = table.ada.proposes(enact(text="Hats are red."), active=False)
    second = table.bob.proposes(enact(text="Gloves."), replace("2", "red", "blue"), depends_on=[first])
    table.vote(second, yes=["cy"])
    table.carry(rival)
    assert "Hats are" in page(table, second)
    decide_now(table, first, "adopted")
    assert [text_of(table, number) for number in "234"] == ["Boots are red.", "Hats are blue.", "Gloves."]


def test_it_follows_its_rule_through_the_others_edit_and_renumbering():
    table = game()
    first = table.ada.proposes(HATS, active=False)
    second = table.bob.proposes(BLUE, depends_on=[first])
    changes = [enact("6", "Boots are red."), HATS, renumber("7", "9")]
    table.ada.does("edit-proposal", proposal=first, title="Again", changes=changes)
    assert "This may alter the effect of what depends on it: proposal 2." in table.said()
    decide_now(table, first, "adopted")
    table.carry(second)
    assert (text_of(table, "6"), text_of(table, "9")) == ("Boots are red.", "Hats are blue.")


def test_it_can_use_and_change_what_the_other_declares():
    table = game()
    first = table.ada.proposes(enact("7", settings={"tracker.coins": {"start": 3}}))
    changes = [
        amend("7", settings={"tracker.coins": {"start": 3, "max": 9}}),
        enact("8", settings={"script.pay": '@action("Pay")\ndef pay(me):\n    me.coins -= 1'}),
        {"kind": "run", "script": "proposal.author.coins += 20"},
    ]
    assert table.bob.errs("propose", title="Alone", changes=changes)
    second = table.bob.proposes(*changes, depends_on=[first])
    assert table.proposal(second)["conflicts_with"] == []
    table.vote(first, yes=["ada"])
    table.carry(second)
    table.bob.does("perform", name="pay")
    assert table.read("scores/")["bob"]["coins"] == 8


def test_two_that_build_on_one_conflict_only_with_each_other():
    table = game()
    first = table.ada.proposes(HATS)
    for change in (BLUE, replace("7", "red", "green"), replace("7", "Hats", "Caps")):
        table.bob.proposes(change, depends_on=[first])
    assert [table.proposal(number)["conflicts_with"] for number in (1, 2, 3, 4)] == [[], [3], [2], []]
    assert "Caps are blue." in page(table, 4)


def test_what_it_cannot_depend_on_is_said(monkeypatch):
    table = game()
    first = table.ada.proposes(HATS)
    second = table.bob.proposes(depends_on=[first])
    assert list(table.cy.errs("propose", title="A", depends_on=[3])) == ["depends_on.0"]
    for later in (first, second):
        errors = table.ada.errs("edit-proposal", proposal=first, title="A", depends_on=[later])
        assert errors == {"depends_on": "Proposal 1 can depend only on proposals that were made before it."}
    with monkeypatch.context() as patch:
        patch.setattr(limits, "DEPENDENCIES", 1)
        assert "This would wait for 2." in table.cy.errs("propose", title="A", depends_on=[second])["depends_on"]
    table.ada.does("withdraw", proposal=first)
    [warning] = table.cy.does("propose", title="A", depends_on=[first])["warnings"]
    assert warning == "It depends on proposal 1, which did not take effect, so its changes will be waived."


def test_an_edit_keeps_them_unless_it_gives_others():
    table = game()
    second = table.bob.proposes(BLUE, depends_on=[table.ada.proposes(HATS)])
    table.bob.does("edit-proposal", proposal=second, title="Again", changes=[BLUE])
    assert table.proposal(second)["depends_on"] == [1]
    table.bob.does("edit-proposal", proposal=second, title="Again", depends_on=[])
    assert imported(download(table)).proposal(second)["depends_on"] == []


def test_a_game_that_is_moved_goes_on_waiting_and_its_record_covers_that():
    table = game()
    first = table.ada.proposes(HATS, active=False)
    table.carry(table.bob.proposes(BLUE, depends_on=[first]))
    moved = imported(download(table))
    decide_now(moved, first, "adopted")
    assert text_of(moved, "7") == "Hats are blue."
    forged = json.loads(download(table))["sections"]
    forged["proposals"]["proposals"][1]["depends_on"] = []
    assert faults(forged) == ["the dependencies of proposal 2 are not those that it was given"]


def test_a_hidden_proposals_words_do_not_show_through_one_that_builds_on_it():
    table = game()
    first = table.ada.proposes(enact("7", "Rudeword hats are red."), title="Rudeword")
    second = table.bob.proposes(BLUE, depends_on=[first])
    assert "Rudeword" in page(table, second)
    hide(table, table.proposal(first)["post"])
    shown = page(table, second) + table.bob.sees(f"proposals/{second}/edit/") + json.dumps(table.proposal(second))
    assert "Rudeword" not in shown + download(table).decode()


def test_a_copy_in_which_it_is_tried_adopts_what_it_builds_on_too():
    table = game()
    second = table.bob.proposes(BLUE, depends_on=[table.ada.proposes(HATS)])
    copied = table.keeper.client.post(table.row.url("try-it"), {"proposal": second})
    assert text_of(Table.of(copied.url.split("/")[2]), "7") == "Hats are blue."


def test_the_editor_offers_the_rules_of_what_it_depends_on():
    table = game()
    table.ada.proposes(HATS)
    form = Form(table.bob.client, table.url("proposals/new/"))
    assert "7. Hats" not in form.page
    form = form.press("depend", title="Blue", depends_on="1")
    assert "7. Hats (to be enacted)" in form.page
    form = form.press("add", "amend", which="7")
    assert form.values["changes.0.text"] == ["Hats are red."]
    form = form.press("preview", **{"changes.0.text": "Hats are blue."})
    assert "<ins>blue" in form.page
    form.press("send")
    assert (table.proposal(2)["depends_on"], table.proposal(2)["changes"][0]["problem"]) == ([1], "")
    assert "/rules/7/" not in page(table, 2)
    Form(table.bob.client, table.url("proposals/2/edit/")).press("send", title="Still blue")
    assert (table.proposal(2)["depends_on"], table.proposal(2)["revision"]) == ([1], 2)
