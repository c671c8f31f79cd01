import pytest

from games.archive.readers.players import read_players
from games.archive.readers.tables import Column
from games.archive.readers.text_files import decoded
from games.engine.text.source import Unreadable
from tests.filling import Form
from tests.table import Table

COLUMNS = {
    "points": Column("Points", numeric=True),
    "gold_coins": Column("Gold", numeric=True),
    "motto": Column("Motto", numeric=False),
}
EXPECTED = {"Zoë, the Bold": {"points": "1200", "gold_coins": "2.5"}, "bob": {"points": "-3"}}


def read(text):
    return {player.name: player.values for player in read_players(decoded(text.encode()).text, COLUMNS).players}


@pytest.mark.parametrize(
    "text",
    [
        'name,points,gold_coins\n"Zoë, the Bold",1200,2.5\nbob,-3,\n',
        'Scores at week 9\r\n\r\nPoints , Player , Gold (coins)\r\n"1,200", "Zoe\u0308, the Bold", $2.5\r\n(3), bob, n/a\r\n1197,Total,2.5',
        'name,points,gold\n"Zoë, the Bold",1.2E+03,\uff12.5\nbob,-3,\n',
        "```csv\nname;points;gold\nZoë, the Bold;12E+02;2,5\nbob;-3E+00;\n```\n",
        "| Name | Points | Gold |\n|---|---:|---|\n| Zoë, the Bold | 1200 | 2.5 |\n| bob | -3 | |\n",
        "sep=;\nName;POINTS;Gold coins;;\nZoë, the Bold;1.200;2,5;;\n;;;;\nbob;\u22123;-;;\n",
        'Name\tPoints\tGold\tNotes\nZoë,\u00a0the Bold\t1 200\t="2.5"\tlate\nbob\t\'-3\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read(text) == EXPECTED


def test_what_is_left_out_is_listed_with_its_line():
    roster = read_players("Week 9\nName,Points,Notes\nada,1,late\nTotal,1,\n", COLUMNS)
    assert [(remark.line, remark.text) for remark in roster.warnings] == [(1, "Week 9"), (2, "Notes"), (4, "Total 1")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name;Points\nada;1.200\n", 'Line 2: "1.200" under Points could be 1.200 or 1200'),
        ("Name,Points\nada,lots\n", '"lots" under Points is not a number'),
        ("Name,Points\nada,1,200\n", "Line 2 has more cells"),
        ("Name,Points\nada,1\nADA,2\n", "on line 2 and again on line 3"),
        ("ada,1\nbob,2\n", "No row of headings"),
        ("Name,Points,points\nada,1,2\n", "two columns"),
        ("Name,Points\n", "no players"),
        ("Name\nthe clerk\n", "Line 2"),
        ("Name\n" + "a\n" * 501, "500 at the most"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


@pytest.fixture
def moving(db):
    settings = {"tracker.points": {"start": 5, "min": 0}, "proposals.first_number": 412}
    return Table("blank", settings, practice=False, paused=True)


def test_a_living_game_moves_in_and_its_seats_go_by_link_and_not_by_name(moving):
    form = Form(moving.keeper.client, moving.url("bring-in/players/"))
    form.press(text="Name,Points\nada,12\nbob,\nkeeper,7\n")
    assert moving.read("scores/") == {}
    form.press("confirm", form.page.split('name="confirm" value="')[1].split('"')[0])
    assert moving.read("scores/") == {"ada": {"points": 12}, "bob": {"points": 5}, "keeper": {"points": 7}}

    moving.ada.does("say", text="I am some other Ada.")
    assert moving.game.posts.latest("number").author.name == "ada (2)"
    links = {each["seat"]: each["token"] for each in moving.read("invitations/")["results"]}
    assert set(links) == {"ada", "bob"}
    assert moving.cy.api.post(f"/api/v1/invitations/{links['ada']}/").status_code == 201
    assert moving.cy.is_refused("propose", title="Too soon").code == "paused"
    moving.keeper.does("resume")
    assert moving.proposal(moving.cy.proposes())["author"] == "ada"
    assert moving.game.proposals.get().number == 412


def test_a_value_that_a_tracker_cannot_hold_stores_nobody(moving):
    assert (
        "Line 3, points: This cannot be below 0"
        in moving.keeper.errs("import-players", text="Name,Points\nada,1\nbob,-1")["text"]
    )
    assert "head exactly one column Name" in moving.keeper.errs("import-players", text="Name,Player\nada,bob")["text"]
    assert moving.read("members/")["results"] == []
    moving.keeper.does("import-players", text="Name,Marbles\nada,1")
    assert "The clerk's reading gave 1 warning." in moving.said()
    assert "ADA is in this game already" in moving.keeper.errs("import-players", text="Name\nADA")["text"]


def test_a_keeper_is_shown_the_steps_until_the_game_first_resumes(moving):
    assert ["Moving a game in" in each.sees("") for each in (moving.keeper, moving.stranger)] == [True, False]
    moving.keeper.does("resume")
    moving.keeper.does("pause")
    page = moving.keeper.sees("")
    assert ("Moving a game in" in page, "Resume the game" in page) == (False, True)


def test_the_preview_warns_when_no_score_would_come_in(moving):
    form = Form(moving.keeper.client, moving.url("bring-in/players/"))
    form.press(text="Name,Marbles\nZed,3")
    assert "No scores would come" in form.page
    assert "New tracker" in moving.keeper.sees("corrections/rules/?start=tracker")


@pytest.mark.parametrize(("first", "second"), [("Points (old)", "Points (new)"), ("💰", "🍎"), ("A+", "A-")])
def test_titles_that_differ_only_in_their_marks_are_told_apart(first, second):
    columns = {"one": Column(first, numeric=True), "other": Column(second, numeric=True)}
    assert read_players(f"Name,{first},\nada,1,\n", columns).players[0].values == {"one": "1"}
    assert read_players(f"Name,{second},{first}\nada,2,1\n", columns).players[0].values == {"one": "1", "other": "2"}


def test_a_heading_that_is_one_values_title_and_anothers_name_goes_by_its_spelling():
    columns = {"gold": Column("Crowns", numeric=True), "coins": Column("Gold", numeric=True)}
    assert read_players("Name,Gold,Crowns\nada,1,2\n", columns).players[0].values == {"coins": "1", "gold": "2"}
    assert read_players("name,gold,coins\nada,1,2\n", columns).players[0].values == {"gold": "1", "coins": "2"}


def test_a_cell_can_name_another_row_or_say_that_there_is_nobody(db):
    table = Table("blank", {"tracker.ally": {"type": "member"}, "tracker.rank": {"title": "Stripes", "max": 3}})
    assert "Line 2, Stripes: " in table.keeper.errs("import-players", text="Name,rank\nDee,4")["text"]
    assert "no member called Zed" in table.keeper.errs("import-players", text="Name,Ally\nDee,Zed")["text"]
    table.keeper.does("import-players", text="Name,Ally\nDee,nan\nNan,KEEPER\nKeeper,nobody\nEve,-")
    allies = {name: values["ally"] for name, values in table.read("scores/").items()}
    assert allies == {"Dee": "Nan", "Nan": "keeper", "keeper": None, "Eve": None}


def test_an_owner_whose_name_looks_like_a_blank_keeps_their_things(db):
    table = Table("blank", {"kind.hat": {"fields": [{"name": "due", "type": "time"}]}})
    table.keeper.does("import-players", text="Name\nNan")
    table.keeper.does("import-things", kind="hat", text="Owner,Due\nNan,-\nnone,n/a")
    things = [(thing["owner"], thing["fields"]["due"]) for thing in table.read("things/")["results"]]
    assert things == [("Nan", None), (None, None)]
