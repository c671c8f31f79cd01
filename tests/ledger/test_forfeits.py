"""A leaver is told what they forfeit before they resign, and the thread says it afterwards."""

import pytest
from django.urls import reverse

from tests.berserkers import berserker, values
from tests.inventions.house import house
from tests.table import Table

pytestmark = pytest.mark.django_db


def test_resigning_from_berserker_says_what_it_costs():
    table = berserker(3)
    table.keeper.does("adjust", member="ada", tracker="points", amount=13, rule="209", reason="Owed")
    page = table.ada.sees("actions/resign/")
    assert "By leaving you forfeit 13 points (" in page
    assert "1000 subers (added to Subers in the Treasury, " in page
    table.ada.does("resign")
    said = "ada forfeits 13 points (rule 209) and 1000 subers (added to Subers in the Treasury, rule 347)."
    assert said in table.said()


def test_a_debt_is_said_to_stay():
    table = berserker(3)
    table.keeper.does("adjust", member="ada", tracker="points", amount=-5, rule="209", reason="Owed")
    assert "Your debt of 5 points stays with you." in table.ada.sees("actions/resign/")


def test_any_game_with_such_trackers_says_so_and_nobody_is_put_below_a_bound():
    trackers = {
        "tracker.bag": {"type": "list", "start": ["rope", "lamp"], "forfeited": True},
        "tracker.lives": {"start": 9, "min": 1, "forfeited": True},
        "tracker.motto": {"type": "text", "forfeited": True},
    }
    table = house(trackers)
    table.keeper.does("set-tracker", member="ada", tracker="motto", value="Onward", rule="2", reason="Asked")
    table.ada.does("resign")
    assert "ada forfeits 2 items of bag (rule 2), 8 lives (rule 2) and their motto (rule 2)." in table.said()
    table.join("ada")
    assert values(table, "lives")["ada"] == 1
    assert "forfeit" not in table.ada.sees("actions/resign/")


def test_a_game_that_takes_nothing_says_nothing():
    table = house()
    assert "forfeit" not in table.ada.sees("actions/resign/")
    table.ada.does("resign")
    assert table.said() == "resigned"


def test_deleting_an_account_says_what_its_seats_forfeit():
    table = Table("berserker", practice=False).join("ada")
    assert "By leaving you forfeit 1000 subers" in table.ada.client.get(reverse("delete-account")).text
