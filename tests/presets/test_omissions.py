"""A game that is founded without one of its preset's settings has no gap in its rules."""

import re

import pytest

from games.engine.models import Game
from games.presets.catalogue import PLACEHOLDER, presets
from games.presets.omissions import NOTHING_LEFT, without_unset
from tests.factories import UserFactory
from tests.filling import Form
from tests.table import Table

pytestmark = pytest.mark.django_db
NONE = re.compile(r"\bnone\b")


@pytest.mark.parametrize("name", presets())
def test_the_form_asks_for_every_setting_that_was_emptied(name, client):
    client.force_login(UserFactory())
    preset = presets()[name]
    emptied = [key for key, value in preset.settings.items() if not isinstance(value, bool | list | dict)]
    form = Form(client, f"/games/new/?preset={name}").press(name="Gaps", **{f"settings.{key}": " " for key in emptied})
    assert (form.status, Game.objects.count(), form.values["name"]) == (400, 0, ["Gaps"])
    assert form.page.count("The rules need this.") == len(emptied)


def test_a_field_that_is_not_sent_has_the_presets_value(client):
    client.force_login(UserFactory(username="keeper"))
    client.post("/games/new/?preset=blank", {"name": "Bare"})
    assert Table.of("bare").read("settings/") == presets()["blank"].settings


def test_the_form_names_the_usual_value(client):
    client.force_login(UserFactory())
    form = Form(client, "/games/new/?preset=aptomic").press(name="Gaps", **{"settings.rounds.penalty": ""})
    assert "The rules need this. In aPTomic it is one day." in form.page


@pytest.mark.parametrize("name", presets())
def test_no_rule_says_none_for_a_setting_that_has_no_value(name):
    preset = presets()[name]
    for rule in preset.rules:
        usual = len(NONE.findall(preset.fill(rule.text, preset.settings)))
        for key in {match[1] for match in PLACEHOLDER.finditer(rule.text)}:
            for nothing in {list: [None, []], dict: [None, {}]}.get(type(preset.settings[key]), [None]):
                values = preset.settings | {key: nothing}
                text = preset.fill(without_unset(rule.text, values), values)
                assert text
                assert len(NONE.findall(text)) <= usual, (key, text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("One. It lasts ${a.b|a day. Or two}. Three.", "One. Three."),
        ("*House:* It lasts ${a.b}. Two.", "*House:* Two."),
        ("One.\n\nIt lasts ${a.b}. *(house)*\n\nThree.", "One.\n\nThree."),
        ("- one;\n- ${a.b};\n- ${a.c}.", "- one;\n- ${a.c}."),
        ("It lasts ${a.b}.", NOTHING_LEFT),
    ],
)
def test_only_the_sentence_with_the_gap_is_left_out(text, left):
    assert without_unset(text, {"a.c": 0}) == left


def test_a_null_through_the_api_still_removes_the_setting_and_the_founding_says_so():
    table = Table("aptomic", {"rounds.judging_period": None})
    assert "rounds.judging_period" not in table.read("settings/")
    assert "gives each fantasy rule its verdict. A verdict counts" in table.read("rules/7a/")["text"]
    assert "this game does without fantasy rules and overrules." in table.said()


@pytest.mark.slow
def test_the_opening_ballot_has_no_gap_either():
    unset = {"mornington.goal": None, "mornington.cost.home": None, "mornington.stub_category": None}
    usual, bare = (Table("mornington-week-35", settings) for settings in ({}, unset))
    counts = [len(NONE.findall(str(table.read("proposals/")))) for table in (usual, bare)]
    assert counts[1] <= counts[0]
