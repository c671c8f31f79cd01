"""What waits for a keeper is counted among their dues."""

import pytest

from games.panel.keeper_tasks import tasks_in
from tests.table import Table

pytestmark = pytest.mark.django_db

TWO = "As keeper, see to 2 waiting tasks"


def with_two_tasks(*, practice=False):
    closes_at_once = {"proposals.closes_early_when": "yes >= 2"}
    table = Table("blank", closes_at_once, practice=practice).join("ada", "bob")
    by_hand = [{"kind": "by_hand", "text": text} for text in ("Bob gets a hat.", "Ada gets a coat.")]
    number = table.ada.proposes(*by_hand)
    table.vote(number, yes=("ada", "bob"))
    assert table.proposal(number)["status"] == "adopted"
    return table


def test_they_are_counted_for_the_keeper_alone_as_the_panel_lists_them():
    table = with_two_tasks()
    assert len(tasks_in([table.row.pk])) == 2
    for page in (table.url(), "/", "/inbox/"):
        assert TWO in table.keeper.client.get(page).text
        assert "As keeper" not in table.ada.client.get(page).text


def test_those_of_a_practice_game_are_counted_only_in_that_game():
    table = with_two_tasks(practice=True)
    assert TWO in table.keeper.client.get(table.url()).text
    for page in ("/", "/inbox/"):
        assert "As keeper" not in table.keeper.client.get(page).text


def test_an_archived_game_has_none():
    table = with_two_tasks()
    table.keeper.does("archive", reason="It is over.")
    assert tasks_in([table.row.pk]) == []
    assert "As keeper" not in table.keeper.client.get("/").text
