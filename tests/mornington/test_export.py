import copy
import json

import pytest

from games.archive.exports.exporter import export
from games.archive.exports.verification import InvalidExport, checksum
from games.presets.imports import import_for_accounts
from tests.mornington.board import correct, started

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_a_game_is_imported_as_it_stood_unless_its_document_is_unsound(tables_stated_anew):
    table = started()
    correct(table, stacks={"Angel": ["red"]}, blocks={"Bank": "ada"}, packages=["Oval"], cascade=True)
    table.ada.does("mornington-move", text="Pass [Claiming Hat: Overground]")
    made = json.loads(json.dumps(export(table.game, secrets=True)))
    again = import_for_accounts(made, "again")
    assert again.mornington_matches.get().state == table.game.mornington_matches.get().state

    for damage, why in [
        (lambda match: match["document"].update(turn=None), "does not fit its status"),
        (lambda match: match["document"].update(turn="keeper"), "document cannot be"),
        (lambda match: match["document"].update(stacks={"Angel": []}), "document cannot be"),
        (lambda match: match["document"].update(packages=["Crewe"]), "document cannot be"),
        (lambda match: match["document"].pop("blocks"), "document cannot be"),
        (lambda match: match["document"]["pieces"][0].update(velocity="3"), "document cannot be"),
        (lambda match: match["document"]["pieces"][0]["tokens"].update(gold=-1), "document cannot be"),
        (lambda match: (pieces := match["document"]["pieces"]).append(pieces[0] | {"name": "zed"}), "nobody's"),
        (lambda match: match.update(turns_played=0), "has not counted"),
    ]:
        damaged = copy.deepcopy(made)
        damage(damaged["sections"]["mornington"]["matches"][0])
        with pytest.raises(InvalidExport, match=why):
            import_for_accounts(damaged | {"checksum": checksum(damaged)}, "damaged")
