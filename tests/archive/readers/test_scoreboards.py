import io

import openpyxl
import pytest

from games.archive.readers.players import NAME, read_players
from games.archive.readers.tables import Column
from games.archive.readers.text_files import decoded
from games.engine.text.source import Unreadable

COLUMNS = {"points": Column("Points", numeric=True), "coins": Column("Coins", numeric=True)}
BOTH = {"Ada": {"points": "4"}, "Bob": {"points": "0"}}


def read(text, chosen=None):
    text = decoded(text if isinstance(text, bytes) else text.encode()).text
    return {player.name: player.values for player in read_players(text, COLUMNS, chosen).players}


@pytest.mark.parametrize(
    "text",
    [
        "User | Points\n--- | ---\nAda | 4\nBob | 0\n\nUpdated weekly.",
        "# Players\n\n| Active players | Points |\n|-|-|\n| [Ada](ada.md) | **4** |\n\n## Resting\n\n| Idle players | Points |\n|-|-|\n| Bob | 0 |",
        "Name,Points\nAda,4\n\nOn holiday\nPoints,Nick\n0,Bob\n",
        "Name,Points\nAda,4\nBob,0\n\nItem,Price\nHat,3\n",
        "Item,Price\nHat,3\n\nName,Points\nAda,4\nBob,0\n",
        "Active players\nName,Points\nAda,4\nBob,0\n",
        "Players,2\nName,Points\nAda,4\n\nBob,0\n",
        "==> a.csv <==\nName;Points\nAda;4\n==> b.tsv <==\nName\tPoints\nBob\t0\n",
        "<table><tr><td>Player<td>Points<tr><td><a href=/ada>Ada</a><td>4</table><table><tr><th>Who<th>Points<tr><td>Bob<td>0</table>",
        "{|\n! Player !! Points\n|-\n| [[User:Ada|Ada]] || 4\n|-\n| Bob || 0\n|}",
    ],
    ids=lambda text: text[:20],
)
def test_one_table_or_several_give_the_same_players(text):
    assert read(text) == BOTH


def test_a_player_in_two_tables_has_the_values_of_both_unless_they_differ():
    assert read("Name,Points\nAda,4\n\nName,Coins\nada,2") == {"Ada": {"points": "4", "coins": "2"}}
    with pytest.raises(Unreadable, match="line 2 and again on line 5, and the two differ in Points"):
        read("Name,Points\nAda,4\n\nPlayer,Points\nAda,5")


def test_the_keeper_says_what_each_column_is():
    text = "Wizard;Pts;Points\nAda;4;9\nBob;0;9"
    assert read(text, {"wizard": NAME, "Pts": "points", "Points": ""}) == BOTH
    assert read("Wizard,Pts\nAda,4\nBob,0", {"Wizard": NAME, "Pts": "points"}) == BOTH
    assert read(",Points\nAda,4\nBob,0", {"Column 1": NAME}) == BOTH


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({}, "choose which has the names"),
        ({"Witch": NAME}, 'No column is headed "Witch"'),
        ({"Wizard": NAME, "Pts": "gold"}, "no such tracker"),
        ({"Wizard": NAME, "Pts": "points"}, "two columns are both Points"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_named(chosen, cause):
    with pytest.raises(Unreadable, match=cause):
        read("Wizard,Pts,Points\nAda,4,9", chosen)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_the_tables_of_its_visible_sheets():
    book = openpyxl.Workbook()
    for row in (["Scores, week 9"], [], [None, "Name", "Points"], [None, "Ada", 4.0], [None, "Bob", 0]):
        book.active.append(row)
    sheets = {name: book.create_sheet(name) for name in ("Bank", "Old", "Empty")}
    for name, rows in {"Bank": (["Name", "Coins"], ["Ada", 1.234]), "Old": (["Name", "Points"], ["Ada", 1])}.items():
        for row in rows:
            sheets[name].append(row)
    sheets["Old"].sheet_state = "hidden"
    assert read(saved(book)) == {"Ada": {"points": "4", "coins": "1.234"}, "Bob": {"points": "0"}}


def test_a_workbook_with_a_cell_in_its_farthest_corner_is_refused():
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = 1
    with pytest.raises(Unreadable, match="too long"):
        read(saved(book))
