"""Offices that only scripts and keepers fill."""

import pytest

from tests.table import Table

pytestmark = pytest.mark.django_db

SPEAKER = {"title": "Speaker", "elected": False, "term": "P2D"}
SEIZE = '@action("Seize")\ndef seize(me):\n    appoint("speaker", me)'


def office(table):
    [found] = table.read("offices/")["results"]
    return found["holder"], found["election"]


def test_no_vacancy_opens_an_election():
    table = Table("blank", {"office.speaker": SPEAKER, "script.seize": SEIZE}).join("ada", "bob")
    assert office(table) == (None, None)
    assert table.ada.is_refused("stand", office="speaker").code == "not_elected"
    assert "stand" not in table.ada.offers
    assert "Stand for it" not in table.ada.sees("house/")
    for vacate in (
        lambda: table.wait(days=2),
        lambda: table.ada.does("resign-office", office="speaker"),
        lambda: table.keeper.does("set-office-holder", office="speaker", reason="A test"),
        lambda: table.ada.does("resign"),
    ):
        table.ada.does("perform", name="seize")
        assert office(table) == ("ada", None)
        vacate()
        assert office(table) == (None, None)
    assert table.read("elections/")["results"] == []


def test_an_amendment_starts_and_stops_its_elections():
    table = Table("blank", {"office.speaker": SPEAKER}).join("ada")
    table.amend({"office.speaker": SPEAKER | {"elected": True}})
    assert office(table) == (None, 1)
    table.amend({"office.speaker": SPEAKER})
    assert (office(table), table.read("elections/1/")["status"]) == ((None, None), "cancelled")
