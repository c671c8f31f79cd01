import csv
import re
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from games.ledger.scores import chart, spreadsheets
from games.ledger.scores.chart import Plot
from games.state.pages import value_views
from tests.berserkers import berserker
from tests.table import Table, day


def rows(table, path):
    return list(csv.reader(table.ada.client.get(table.url(path)).content.decode("utf-8-sig").splitlines()))


def test_a_game_with_no_tracker_has_no_tab(db):
    table = Table("blank")
    assert ">State</a>" not in table.ada.sees()
    assert "No rule gives the members a score" in table.ada.sees("scores/")


def test_a_crowd_costs_no_more_queries_and_only_six_lines_are_named(db):
    def queries(path):
        client = table.ada.client
        with CaptureQueriesContext(connection) as made:
            client.get(table.url(path))
        return len(made)

    table, paths = berserker(2), ("scores/", "ledger/", "scores.csv", "ledger.csv", "ballot/")
    table.ada.proposes()
    table.wait_until(8)
    few = [queries(path) for path in paths]
    table.join(*(f"player {number}" for number in range(8)))
    table.bob.proposes()
    table.wait_until(18)
    assert [queries(path) for path in paths] == few
    page = table.ada.sees("scores/?who=player+7&by=subers")
    assert re.findall(r"</svg>([\w ]+) <strong>", page) == [
        "ada",
        "bob",
        "player 0",
        "player 1",
        "player 2",
        "player 7",
    ]
    assert "4 others" in page


def test_a_value_leads_to_its_entries_a_page_at_a_time(db, monkeypatch):
    monkeypatch.setattr(value_views, "ENTRIES_LISTED", 1)
    table = berserker(2)
    table.ada.does("transfer", tracker="subers", to="bob", amount="2.5")
    assert 'state/values/subers/?member=bob">1002.5</a>' in table.ada.sees("scores/")
    page = table.ada.sees("ledger/?tracker=subers&member=bob")
    cited = (table.url("rules/347/"), table.url(f"posts/{table.game.last_post}/"))
    assert all(words in page for words in ("Given by ada", "+2.5", *cited))
    older = table.ada.sees("ledger/" + re.search(r'href="([^"]+)">Older', page)[1].replace("&amp;", "&"))
    assert ("+1000" in older, "Given by" in older, "Older" in older) == (True, False, False)
    assert "Nothing matches" in table.ada.sees("ledger/?tracker=nothing&member=nobody&before=x")


@pytest.mark.slow
def test_downloads_keep_numbers_and_disarm_formulas(db):
    table = berserker(2, {"tracker.motto": {"type": "text", "start": "=1+1", "title": "<i>Motto</i>"}})
    table.keeper.does("adjust", member="ada", tracker="points", amount=-5, rule="310", reason="A fine")
    assert rows(table, "scores.csv")[:2] == [
        ["name", "points", "subers", "motto", "wins"],
        ["ada", "-5", "1000", "'=1+1", "0"],
    ]
    assert rows(table, "ledger.csv?tracker=points")[1][2:] == [
        "ada",
        "points",
        "-5",
        "-5",
        "310",
        "A keeper's correction",
    ]
    assert "<i>" not in table.ada.sees("scores/") + table.ada.sees("ledger/")


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("@cy", "'@cy"),
        (" -1+2", "' -1+2"),
        ("a;=1", "a;'=1"),
        (["+x", "y"], "'+x, y"),
        ("a-b", "a-b"),
        (Fraction(-1, 2), "-0.5"),
    ],
)
def test_a_cell_is_never_a_formula(value, cell):
    assert spreadsheets.cell(value) == cell


@given(st.integers(-(10**9), 0), st.integers(0, 10**9), st.integers(0, 6))
def test_the_axis_covers_every_value_in_a_few_steps(low, high, places):
    levels = chart.ticks(low / 10**places, high / 10**places, places)
    assert 2 <= len(levels) <= 6
    assert levels[0] * 10**places <= low <= high <= levels[-1] * 10**places


def test_a_line_steps_and_keeps_the_peak_before_a_win():
    line = [(day(0), 0), (day(1), 100), (day(2), 300), (day(2) + timedelta(seconds=1), 500), (day(2), 0)]
    assert Plot.around([line], day(5), 0).path(line) == "M0 300H97V240H194V0V300H500"


def test_there_is_no_chart_until_someone_has_scored(db):
    table = berserker(2)
    assert "over time" not in table.ada.sees("scores/")
    table.keeper.does("adjust", member="ada", tracker="points", amount=-5, rule="310", reason="A fine")
    assert "over time" in table.ada.sees("scores/")


def test_a_win_tells_the_score_that_it_then_sets_back(db):
    table = berserker(2)
    table.bob.does("transfer", tracker="subers", to="ada", amount=1000)
    table.wait_until(10)
    assert "ada had 500 points." in table.said(2)


def test_a_rule_says_in_plain_english_when_the_clerk_looks_for_a_winner(db):
    assert "at each turn&#x27;s end" in berserker(2).ada.sees("rules/208/")


@pytest.mark.parametrize(("victory", "first"), [({}, "points"), ({"victory.when": "wool > 9"}, "wool")])
def test_the_standings_go_by_what_decides_the_game_or_else_by_points(db, victory, first):
    table = Table("blank", {"tracker.bread": {}, "tracker.points": {}, "tracker.wool": {}} | victory).join("ada")
    assert table.ada.client.get(table.url("scores/"), follow=True).context["members"]["by"].key == first
