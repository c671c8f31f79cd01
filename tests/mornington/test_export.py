import copy
import json

import pytest

from games.archive.exports.verifying import Unsound, checksum
from games.archive.exports.writing import export
from games.presets.importing import import_for_accounts
from tests.mornington.board import correct, started

pytestmark = pytest.mark.django_db


def test_a_game_is_imported_as_it_stood_unless_its_document_is_unsound():
    table = started()
    correct(table, stacks={"Angel": ["red"]}, blocks={"Bank": "ada"}, packages=["Oval"], cascade=True)
    table.ada.does("mornington-move", text="Pass [Claiming Hat: Overground]")
    made = json.loads(json.dumps(export(table.game, secrets=True)))
    again = import_for_accounts(made, "again")
    assert again.mornington_matches.get().state == table.game.mornington_matches.get().state

    for damage in (
        lambda document: document.update(turn=None),
        lambda document: document.update(turn="keeper"),
        lambda document: document.update(stacks={"Angel": []}),
        lambda document: document.update(packages=["Crewe"]),
        lambda document: document.pop("blocks"),
        lambda document: document["pieces"][0].update(velocity="3"),
        lambda document: document["pieces"][0]["tokens"].update(gold=-1),
    ):
        damaged = copy.deepcopy(made)
        damage(damaged["sections"]["mornington"]["matches"][0]["document"])
        with pytest.raises(Unsound, match=r"document cannot be|does not fit its status"):
            import_for_accounts(damaged | {"checksum": checksum(damaged)}, "damaged")
