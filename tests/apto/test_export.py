import json

import pytest

from games.archive.exports import verification
from games.archive.exports.exporter import as_file
from games.presets.imports import import_for_accounts
from tests.apto.boards import hold, playing, roll, says, standing
from tests.scrabble.bag import deal, hand, play
from tests.table import Table


@pytest.mark.slow
def test_both_side_games_go_on_after_an_import_and_a_doctored_table_is_refused(db, tables_stated_anew):
    table = playing(settings={"scrabble.enabled": True, "scrabble.tiles_per_rule": 0, "scrabble.first_rule_bonus": 0})
    hold(table, "cy", says("swap"))
    roll(table, "ada", 2)
    number = table.judged("ada", new_round=True, claims_square=True)
    table.bob.does("scrabble-exchange", tiles=hand(table, "bob")[0])
    table.bob.does("resign")
    deal(table, "cy", "CA?Q")
    play(table.cy, "CAT", "H8")
    file = as_file(table.game, secrets=True)

    import_for_accounts(json.loads(file), "again")
    copy = Table.of("again")
    assert (copy.read("scrabble/"), copy.read("apto/")) == (table.read("scrabble/"), table.read("apto/"))
    copy.overrule(number, "illegal")
    assert standing(copy, "ada") == (2, 0)

    for section, rows, column, value, why in [
        ("scrabble", "hands", "tiles", "ZZ", "tiles that no set has"),
        ("scrabble", "plays", "withdrawn", True, "not what was played"),
        ("scrabble", "scrabble_games", "ended_at", "2031-04-01T00:00:00Z", "must be in play"),
        ("apto", "players", "position", 4, "off the board"),
        ("apto", "squares", "given_in", 1, "not in the post that gave it"),
        ("apto", "cards", "says", {"text": "No effect."}, "says cannot be"),
    ]:
        made = json.loads(file)
        made["sections"][section][rows][0][column] = value
        with pytest.raises(verification.InvalidExport, match=why):
            import_for_accounts(made | {"checksum": verification.checksum(made)}, "doctored")
