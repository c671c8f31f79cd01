"""The values that rules give each proposal."""

import json

import pytest

from tests.archive.table_faults import faults
from tests.hiding.readers import download, hide, imported
from tests.table import Table

pytestmark = pytest.mark.django_db

INDEX = {
    "proposal_field.index": {"title": "Adoption index", "start": 1, "min": 1, "decimals": 1},
    "proposals.passes_when": "yes > no and yes >= proposal.index * no",
}
FEE = """
@before("propose")
def fee(me, proposal):
    proposal.fee = cost(proposal)
    me.coins -= proposal.fee

def cost(proposal: Proposal):
    return 2 * proposal.size
"""
WITH_A_FEE = {
    "tracker.coins": {"start": 10, "min": 0},
    "proposal_field.size": {"start": 1},
    "proposal_field.fee": {"fixed": True},
    "proposal_field.motto": {"type": "text"},
    "script.fee": FEE,
}


def game(settings):
    return Table("blank", settings).join("ada", "bob", "cy")


def test_each_proposal_has_a_threshold_of_its_own():
    table = game(INDEX)
    numbers = [table.ada.proposes(), *(table.ada.proposes(fields={"index": index}) for index in (2, 2.1))]
    for number in numbers:
        table.vote(number, yes=["ada", "bob"], no=["cy"])
    table.wait(days=3)
    decided = [(table.proposal(number)["fields"]["index"], table.proposal(number)["status"]) for number in numbers]
    assert decided == [(1, "adopted"), (2, "adopted"), (2.1, "rejected")]


def test_a_value_that_does_not_fit_is_named():
    table = game(INDEX)
    assert table.ada.errs("propose", title="A", fields={"index": 0.5, "power": 3}) == {
        "fields.index": "This cannot be below 1.",
        "fields.power": "Proposals have no field power. They have index.",
    }
    assert table.read("proposals/")["results"] == []


def test_a_proposal_keeps_its_value_when_the_start_is_amended_and_gains_a_later_field():
    table = game(INDEX)
    number = table.ada.proposes()
    table.amend({"proposal_field.index": {"start": 3}, "proposal_field.urgent": {"type": "switch"}})
    assert table.proposal(number)["fields"] == {"index": 1, "urgent": False}
    table.amend({"proposal_field.index": {"type": "choice", "choices": ["low", "high"]}})
    assert table.proposal(number)["fields"]["index"] == "low"


def test_only_scripts_set_a_fixed_field():
    table = game(WITH_A_FEE)
    assert table.ada.is_refused("propose", title="A", fields={"fee": 0}).code == "fixed_field"
    number = table.ada.proposes(fields={"size": 3})
    assert table.proposal(number)["fields"] == {"size": 3, "fee": 6, "motto": ""}
    assert "Proposal 1: fee now 6." in table.said()
    assert table.read("scores/")["ada"]["coins"] == 4


def test_an_edit_keeps_the_fields_and_cannot_dodge_a_fee():
    table = game(WITH_A_FEE)
    number = table.ada.proposes(fields={"size": 2, "motto": "Onward"})
    table.ada.does("edit-proposal", proposal=number, title="Again")
    table.ada.does("edit-proposal", proposal=number, title="Again", fields={"size": 2, "motto": "Upward"})
    assert table.proposal(number)["fields"] == {"size": 2, "fee": 4, "motto": "Upward"}
    assert table.ada.is_refused("edit-proposal", proposal=number, title="A", fields={"size": 5}).code == "not_editable"


def test_scripts_find_proposals_by_a_field_and_a_failed_run_leaves_it_alone():
    script = """
@action("Second")
def second(me, proposal: Proposal):
    proposal.seconds += 1
    game.seconded = len(Proposal.all(seconds=1))

@when("action used")
def spoil(member, name):
    Proposal.first().seconds = 0
    require(False)

@when("action used")
def look(member, name):
    game.seen = Proposal.first().seconds
"""
    counters = {"tracker.seconded": {"of": "game"}, "tracker.seen": {"of": "game"}}
    table = game({"proposal_field.seconds": {"fixed": True, "max": 1}, "script.second": script, **counters})
    number = table.ada.proposes()
    table.bob.does("perform", name="second", inputs={"proposal": number})
    assert table.read("game-values/") == {"seconded": 1, "seen": 1}
    refusal = table.cy.is_refused("perform", name="second", inputs={"proposal": number})
    assert refusal.detail.startswith("Proposal 1 has 1 second, which cannot rise above 1.")


def test_a_threshold_whose_field_is_repealed_falls_back_to_a_majority():
    table = game(INDEX)
    number = table.ada.proposes(fields={"index": 3})
    table.vote(number, yes=["ada", "bob"], no=["cy"])
    table.amend({"proposal_field.index": None})
    table.wait(days=3)
    assert table.proposal(number)["status"] == "adopted"
    assert "so the clerk went by yes > no" in table.said()


def test_an_authors_words_in_a_field_are_hidden_with_their_post_and_the_rest_is_exported():
    table = game(WITH_A_FEE)
    number = table.ada.proposes(fields={"size": 2, "motto": "Rudeword"})
    assert imported(download(table)).proposal(number)["fields"] == {"size": 2, "fee": 4, "motto": "Rudeword"}
    hide(table, table.proposal(number)["post"])
    file = download(table)
    assert "Rudeword" not in file.decode() + table.bob.sees(f"proposals/{number}/")
    assert table.proposal(number)["fields"] == {"size": 2, "fee": 4, "motto": "(hidden)"}
    assert imported(file, "later").proposal(number)["fields"]["motto"] == "(hidden)"


def test_the_record_covers_the_fields():
    table = game(INDEX)
    table.ada.proposes(fields={"index": 3})
    forged = json.loads(download(table))
    forged["sections"]["proposals"]["proposals"][0]["field_values"]["index"] = 1
    assert faults(forged["sections"]) == ["the fields of proposal 1 are not those that it was given"]


def test_the_editor_asks_for_the_fields_and_keeps_a_draft_that_does_not_fit():
    table = game(INDEX | {"proposal_field.fee": {"fixed": True}})
    page = table.ada.sees("proposals/new/")
    assert 'name="fields.index"' in page
    assert "fields.fee" not in page
    form = {"title": "Mine", "fields.index": "0.5", "active": "on", "send": "yes"}
    refused = table.ada.client.post(table.url("proposals/new/"), form)
    assert refused.status_code == 400
    assert 'value="0.5"' in refused.text
    assert "This cannot be below 1." in refused.text
    table.ada.client.post(table.url("proposals/new/"), form | {"fields.index": "2.5"})
    assert table.proposal(1)["fields"] == {"index": 2.5, "fee": 0}


def test_a_keeper_corrects_even_a_fixed_field_in_public():
    table = game(WITH_A_FEE)
    number = table.ada.proposes()
    table.keeper.does("correct-field", proposal=number, field="fee", value=5, reason="A slip")
    assert "Fee: was 2, now 5." in table.said()
    assert imported(download(table)).proposal(number)["fields"]["fee"] == 5
    assert list(table.keeper.errs("correct-field", proposal=number, field="fee", value="x", reason="A")) == ["value"]
    assert list(table.keeper.errs("correct-field", proposal=number, field="Fée", value=1, reason="A")) == ["field"]
