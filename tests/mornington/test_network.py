import math

import pytest

from mornington.play import notation
from mornington.play.tokens import Tokens
from mornington.play.turn import ACTIONS
from mornington.play.week import Hours
from mornington.rules.categories import Category, categories_of
from mornington.rules.exchange import Rate
from mornington.rules.movement.walkways import Walkway
from mornington.rules.timetable.peak_sections import Curfew, PeakSection
from mornington.tube import diagram
from mornington.tube.network import LINES, STATIONS, ways
from mornington.tube.spelling import Slip
from tests.mornington.board import Board, plain


def ends(start, stops, line):
    return {way.end for way in ways(start, stops) if way.line == line}


def test_the_network_is_whole():
    assert (len(STATIONS), len(LINES)) == (302, 13)
    assert {station for line in LINES.values() for station in line.neighbours} == set(STATIONS)
    assert sum(len(others) for line in LINES.values() for others in line.neighbours.values()) == 2 * 406


def test_no_two_stations_crowd_each_other_on_the_diagram():
    places = [(stop.x, stop.y) for stop in diagram.STOPS.values()]
    assert min(math.dist(one, other) for at, one in enumerate(places) for other in places[:at]) >= 28


@pytest.mark.parametrize(
    ("start", "stops", "line", "reached"),
    [
        ("Amersham", 2, "MT", {"Chorleywood"}),
        ("Oakwood", 3, "PD", {"Cockfosters", "Bounds Green"}),
        ("Aldgate", 10, "CL", {"Paddington", "Victoria"}),
        ("Warren Street", 2, "NT", {"Mornington Crescent", "Tottenham Court Road"}),
        ("Angel", 3, "NT", {"Camden Town", "Bank"}),
        ("Hounslow West", 2, "PD", {"Heathrow Terminal 4", "Heathrow Terminals 1, 2 & 3", "Hounslow East"}),
        ("Heathrow Terminal 4", 1, "PD", {"Hatton Cross", "Heathrow Terminals 1, 2 & 3"}),
        ("Bank", 7, "WC", {"Waterloo"}),
        ("Aldgate", 27, "CL", set()),
    ],
)
def test_a_journey_keeps_to_one_route(start, stops, line, reached):
    assert ends(start, stops, line) == reached


def test_no_journey_visits_a_station_twice():
    assert all(len(set(way.stations)) == len(way.stations) for station in STATIONS for way in ways(station, 10))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("kings cross st pancras (vc)", "King's Cross St. Pancras (VC)"),
        ("ELEPHANT AND CASTLE", "Elephant & Castle"),
        ("Kensington (Olympia) (DS)", "Kensington (Olympia) (DS)"),
        ("Kensington (Olympia)", "Kensington (Olympia)"),
        ("Edgware Road (BL)", "Edgware Road (B) (BL)"),
        ("Edgware (NT)", "Edgware (NT)"),
        ("[lv −1] pass", "Pass [LV-1]"),
        ("kennington (nt) VIA bank", "Kennington (NT) via Bank"),
        ("Bank [shunting Cy to Go to oval taking gold]", "Bank [Shunting Cy to Go to Oval taking Gold]"),
        ("Bank [Striling to angel paying 2 black and 1 red]", "Bank [Striling to Angel paying 2 Black, 1 Red]"),
    ],
)
def test_a_turn_is_read_however_it_is_spelt(typed, read):
    assert str(notation.read(typed)) == read


@pytest.mark.parametrize("kind", ACTIONS)
def test_each_kind_of_action_reads_its_own_example(kind):
    (action,) = notation.read(f"Pass [{kind.example}]").actions
    assert (type(action), str(action)) == (kind, kind.example)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Picadily Circus (PD)", "Did you mean Piccadilly Circus"),
        ("Kings Cross", "Did you mean King's Cross St. Pancras?"),
        ("Shepherds Bush", "Shepherd's Bush (C) or Shepherd's Bush (H)"),
        ("Pas", "Did you mean Pass"),
        ("Bank (XX)", "The codes are BL, CN"),
        ("Pass [Blokking Angel]", "[Blocking Angel]"),
        ("Pass [Dropping Rad on Angel]", "Did you mean Red?"),
        ("Pass [LV+1", "pair of brackets"),
        ("[LV+1]", "needs a Move"),
        ("Pass [Visiting ?!]", "Name a railway station"),
    ],
)
def test_a_slip_gets_a_suggestion(typed, hint):
    with pytest.raises(Slip) as raised:
        notation.read(typed)
    assert hint in str(raised.value)


@pytest.mark.parametrize(
    ("kind", "typed", "hint"),
    [
        (Tokens, "lots", "1 Silver, 2 Bronze"),
        (Hours, "0800", "0800 to 1000"),
        (Rate, "4 Bronze", "4 Bronze for 1 Silver"),
        (Walkway, "Bank", "Bank to Monument"),
        (PeakSection, "Whitechapel to Barking (HC)", "otherwise DS"),
        (PeakSection, "Angel to Oval (VC), otherwise NT", "No route of the Victoria line"),
        (Curfew, "Woodford to Hainault", "from 2100 to 2300"),
    ],
)
def test_a_setting_that_is_miswritten_says_how_to_write_it(kind, typed, hint):
    with pytest.raises(Slip, match=hint):
        kind.parse(typed)


def test_a_category_is_read_as_it_is_written():
    category = Category.parse("Regal: a name with “Royal”, “Prince” or “Queen's”; the word “King's”; or victoria")
    assert Category.parse(str(category)) == category
    assert {"Royal Oak", "Queen's Park", "King's Cross St. Pancras", "Victoria"} < category.stations
    assert {"Kingsbury", "Queensway"}.isdisjoint(category.stations)
    for typed in ("Regal: Windsor", 'Regal: a name with "A" or "B" and "C"'):
        with pytest.raises(Slip):
            Category.parse(typed)
    for typed in ("Regal", ": Bank", "[Regal: Bank", "Regal]: Bank"):
        with pytest.raises(Slip, match="its name, a colon and its tests"):
            Category.parse(typed)


def test_categories_match_with_case_and_follow_the_vote():
    full, base = Board().rules, plain().rules
    assert categories_of(full, "Ealing Broadway") == ["Overground"]
    assert categories_of(full, "Northwood Hills") == ["Compass", "Hill"]
    assert {name for name in STATIONS if "Holy" in categories_of(full, name)} == {
        *("All Saints", "Angel", "Blackfriars", "Canons Park", "Covent Garden", "Temple"),
        *("King's Cross St. Pancras", "St. James's Park", "St. John's Wood", "St. Paul's"),
    }
    for station in ("Aldgate", "Heathrow Terminal 4", "Heathrow Terminals 1, 2 & 3"):
        assert (categories_of(base, station), categories_of(full, station)) == (["Terminus"], ["Hors Classification"])
