"""The scripts of the manual are read from its pages, and played."""

import re
from pathlib import Path

import pytest

from tests.scripts.market import perform
from tests.table import Table

DECLARED = {"tracker.coins": {"start": 10, "min": 0}, "kind.crop": {"fields": [{"name": "ripe", "type": "switch"}]}}


def game_from(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    scripts = {f"script.step{place}": each for place, each in enumerate(re.findall("(?s)```python\n(.*?)```", text))}
    return Table("blank", DECLARED | scripts).join("ada", "bob")


@pytest.fixture
def lesson(db):
    return game_from("first-script.md")


def coins(table):
    return [table.read("scores/")[name]["coins"] for name in ("ada", "bob")]


def test_the_lessons_buttons_and_trigger(lesson):
    perform(lesson.ada, "wave")
    assert "ada waves." in lesson.said()
    perform(lesson.ada, "work")
    lesson.ada.is_refused("perform", name="work")
    assert "yourself" in lesson.ada.is_refused("perform", name="tip", inputs={"to": "ada", "amount": 1}).detail
    lesson.ada.is_refused("perform", name="tip", inputs={"to": "bob", "amount": 13})
    perform(lesson.ada, "tip", to="bob", amount=3)
    lesson.carry(lesson.bob.proposes(), yes=("ada", "bob"))
    assert coins(lesson) == [9, 18]


def test_the_lessons_crop_is_planted_sold_and_harvested(lesson):
    perform(lesson.ada, "plant")
    lesson.wait(days=3)
    perform(lesson.ada, "offer", crop=1, buyer="bob", price=4)
    lesson.bob.does("answer", motion=1, choice="yes")
    lesson.keeper.does("load-dice", rolls=[3, 4])
    perform(lesson.bob, "harvest", crop=1)
    assert coins(lesson) == [12, 13]


def test_the_lessons_frost_takes_what_is_unripe(lesson):
    lesson.wait(days=6)
    perform(lesson.ada, "plant")
    lesson.keeper.does("load-dice", rolls=[1])
    lesson.wait(days=1)
    assert lesson.read("things/")["results"] == []


def test_the_lessons_game_is_won(lesson):
    lesson.keeper.does("adjust", tracker="coins", member="ada", amount=38, rule="1", reason="A start")
    perform(lesson.ada, "work")
    assert "ada wins" in lesson.said(2)


def test_the_references_bet(db):
    table = game_from("scripts.md")
    perform(table.ada, "bet")
    perform(table.ada, "bet", stake=3)
    assert coins(table)[0] in (4, 6, 10, 12)
    table.ada.is_refused("perform", name="bet")
