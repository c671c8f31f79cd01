import copy

import pytest

from games.archive.exports.exporter import export
from games.archive.exports.verification import InvalidExport, checksum
from games.presets.imports import import_for_accounts
from tests.inventions.house import TREASURER, doing, house
from tests.table import day


def test_inventions_that_do_not_follow_the_rules_or_the_thread_are_not_imported(tables_stated_anew, db):
    table = house(TREASURER | doing({"tracker": "coins", "add": "1"}, who="clerk", every="P1D"))
    table.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())
    table.ada.does("write-page", title="Prices", text="Hats: 3")
    sound = export(table.game, secrets=True)
    for rows, column, value, why in [
        ("chores", "name", "nap", "not those of its rules"),
        ("elections", "office", "king", "no rule declares the office king"),
        ("boxes", "post", 999, "box 1 has no post"),
        ("pages", "revision", 2, "lacks its latest revision"),
    ]:
        made = copy.deepcopy(sound)
        made["sections"]["inventions"][rows][0][column] = value
        with pytest.raises(InvalidExport, match=why):
            import_for_accounts(made | {"checksum": checksum(made)}, "doctored")
