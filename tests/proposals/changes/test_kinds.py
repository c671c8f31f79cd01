"""A kind of change is one class, which any package can define. A kind that no class provides is never made."""

from typing import Literal

import pytest

from games.engine.errors import Malformed
from games.engine.registry import DuplicateError
from games.proposals.changes.kinds import ByHand
from games.proposals.models import Change
from games.rulebook.changes.base import CHANGE_KINDS, ChangeKind
from tests.changes import enact

RING = {"kind": "ring", "times": 3}
UNKNOWN = 'The clerk knows no kind of change called "bless".'


@pytest.fixture
def ring(table):
    """The kind is defined after the actions that take changes have been used, as one in a higher package would be."""
    table.ada.errs("propose", title="Too soon", changes=[RING])

    class Ring(ChangeKind):
        label = "Ring the bell"

        class Input:
            kind: Literal["ring"] = "ring"
            times: int

        def check(self, trial):
            if trial.given.times > 12:
                raise Malformed.at("changes", trial.position, "times", message="No clock strikes so often.")

        def apply(self, turn, adoption):
            turn.note(f"The bell rings {self.asked['times']} times for {adoption.proposal}.")
            return ""

        def undo(self, turn, adoption):
            return "A bell cannot be unrung."

        def describe(self):
            return f"Ring the bell {self.asked['times']} times"

        def in_brief(self):
            return "ring the bell"

    yield
    del CHANGE_KINDS["ring"]


def test_a_new_kind_is_checked_described_made_and_undone(table, ring):
    errors = table.ada.errs("propose", title="Din", changes=[RING | {"times": 13}])
    assert errors == {"changes.0.times": "No clock strikes so often."}
    number = table.ada.proposes(RING)
    assert "It would ring the bell." in table.said()
    assert "Ring the bell 3 times" in table.ada.sees(f"proposals/{number}/")
    table.carry(number)
    assert f"The bell rings 3 times for proposal {number}." in table.said(3)
    assert table.proposal(number)["changes"][0]["status"] == "applied"
    table.keeper.does("correct-outcome", proposal=number, outcome="rejected", reason="A miscount.")
    assert "A bell cannot be unrung." in table.said(2)


def test_a_new_kind_has_a_button_and_a_form_in_the_editor(table, ring):
    editor = table.url("proposals/new/")
    assert "Ring the bell" in table.ada.client.get(editor).text
    assert 'name="changes.0.times"' in table.ada.client.get(editor, {"add": "ring"}).text


def test_a_keeper_corrects_the_rules_only_with_kinds_that_change_rules(table, ring):
    assert "changes.0.kind" in table.keeper.errs("correct-rules", changes=[RING], reason="Why not?")


def test_a_second_kind_cannot_take_the_name_of_the_first():
    with pytest.raises(DuplicateError, match="'victory' is registered twice"):

        class Usurper(ByHand):
            class Input:
                kind: Literal["victory"] = "victory"


def test_an_unknown_kind_cannot_be_proposed(table):
    errors = table.ada.errs("propose", title="Grace", changes=[{"kind": "bless", "member": "ada"}])
    assert errors["changes.0.kind"].startswith("This must be enact, amend, repeal")


def test_a_stored_change_of_an_unknown_kind_waits_for_a_keeper_and_crowns_nobody(table):
    number = table.ada.proposes({"kind": "victory", "member": "ada"}, enact("50"))
    Change.objects.filter(proposal__number=number, position=1).update(asked={"kind": "bless", "member": "ada"})
    assert "A change of an unknown kind" in table.ada.sees(f"proposals/{number}/")
    assert "the clerk no longer knows it" in table.ada.sees(f"proposals/{number}/edit/")
    table.carry(number)
    unknown, known = table.proposal(number)["changes"]
    assert (unknown["status"], unknown["problem"]) == ("needs_keeper", UNKNOWN)
    assert known["status"] == "applied"
    assert not table.game.wins.exists()
