"""What waits for a keeper is among what is due from them."""

import pytest

from tests.changes import replace
from tests.filling import Form
from tests.table import Table

PAGES = ("/", "/inbox/", "/games/a-test/")


@pytest.fixture
def reworded(db, time_machine):
    """A real game, whose rule 1 is unconfirmed and in which one change waits."""
    table = Table("blank", practice=False).join("ada")
    word = table.read("rules/1/")["text"].split(".")[0]
    number = table.ada.proposes(replace("1", word, f"{word}, alas"), {"kind": "by_hand", "text": "Bake a cake."})
    table.vote(number, yes=["ada"])
    time_machine.move_to(table.game.next_deadline_at)
    table.ada.does("say", text="It has passed.")
    return table


@pytest.mark.parametrize("page", PAGES)
def test_only_a_keeper_is_told_of_them(reworded, page):
    assert "see to 2 waiting tasks" in reworded.keeper.client.get(page).text
    assert "waiting task" not in reworded.ada.client.get(page).text


def test_one_press_confirms_a_rules_settings(reworded):
    form = Form(reworded.keeper.client, f"/panel/games/game/{reworded.game.pk}/")
    assert "Confirm them</button>" in form.page
    form.press()
    assert reworded.read("rules/1/")["unconfirmed"] is False
    assert "see to 1 waiting task<" in reworded.keeper.sees()


def test_those_of_a_practice_game_are_told_only_in_that_game(db):
    table = Table("blank").join("ada")
    table.carry(table.ada.proposes({"kind": "by_hand", "text": "Bake a cake."}))
    assert "see to 1 waiting task<" in table.keeper.sees()
    for page in ("/", "/inbox/"):
        assert "waiting task" not in table.keeper.client.get(page).text


def test_an_archived_game_has_none(reworded):
    reworded.keeper.does("archive", reason="It is over.")
    assert "waiting task" not in reworded.keeper.client.get("/").text
    assert "Bake a cake" not in reworded.keeper.client.get("/panel/").text
