"""The editor's forms for inventions, as a browser without scripts uses them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.text.words import NO_TITLES
from games.inventions.house_actions.formula_descriptions import Naming, amount_in_words, negated
from games.inventions.recipes.forms import OfficeForm
from games.language.formulas import Formula
from games.proposals.editor.own_forms import OWN_FORMS
from tests.filling import Form
from tests.inventions.house import BUY, TREASURER, house
from tests.table import Table

pytestmark = pytest.mark.django_db
NEW = "changes.0.settings.action.unnamed"


def editor(table, query=""):
    return Form(table.ada.client, table.url(f"proposals/new/{query}"), "editor")


def within(path, **typed):
    return {f"{path}.{name.replace('__', '.')}": value for name, value in typed.items()}


def error_at(form, name):
    return re.search(rf'id="id-{name.replace(".", "-")}-errors">([^<]*)', form.page)[1]


def test_a_tracker_an_office_and_an_action_are_made_from_nothing():
    table = Table("blank").join("ada", "bob")
    form = editor(table, "?start=tracker")
    form.press("start", "office", **within("changes.0.settings.tracker.unnamed", title="Gold bars", start="4"))
    form.press("start", "action", **within("changes.1.settings.office.unnamed", title="Mayor", trackers="gold_bars"))
    assert '<option value="target:gold_bars" >The target&#x27;s gold bars</option>' in form.page
    effect = {
        "effects__0__tracker": "target:gold_bars",
        "effects__0__does": "subtract",
        "effects__0__amount": "fine + 1",
    }
    form.press(
        "send", title="Order", **within(NEW.replace("0", "2"), title="Fine!", who="mayor", inputs="Fine", **effect)
    )
    assert [(change["title"], change["settings"]) for change in table.proposal(1)["changes"]] == [
        ("Gold bars", {"tracker.gold_bars": {"title": "Gold bars", "start": 4, "min": 0}}),
        ("The Mayor", {"office.mayor": {"title": "Mayor", "trackers": ["gold_bars"]}}),
        (
            "Fine!",
            {
                "action.fine": {
                    "title": "Fine!",
                    "who": "mayor",
                    "inputs": {"fine": "number", "target": "member"},
                    "effects": [{"tracker": "gold_bars", "of": "target", "add": "-(fine + 1)"}],
                }
            },
        ),
    ]


def test_each_fault_is_shown_beside_its_field_and_nothing_typed_is_lost():
    table = house()
    form = editor(table, "?start=action").press("send", title="T")
    assert error_at(form, "changes.0.names.action.unnamed") == "Give it a title or a name, in letters."
    named = NEW.replace("unnamed", "go")
    form.press(
        "send", **within(NEW, title="Go", effects__0__tracker=":coins", effects__0__amount="2 +", when="hatz > 1")
    )
    assert "not a whole formula" in error_at(form, f"{named}.effects.0.amount")
    form.press("send", **within(named, effects__0__amount="roll"))
    assert "Did you mean hats?" in error_at(form, f"{named}.when")
    assert "no dice" in error_at(form, f"{named}.effects.0.amount")
    form.press("send", **within(named, dice="1d6", when=""))
    assert table.proposal(1)["changes"][0]["settings"]["action.go"]["dice"] == "1d6"


def test_an_untouched_form_amends_no_setting():
    spelt_out = {
        "tracker.bag": {"type": "list", "of": "member", "start": ["map", "rope"], "transferable": False},
        "tracker.pot": {"type": "number", "of": "game", "decimals": 0, "resets": True},
        "action.odd": {
            "title": "Odd",
            "who": "member",
            "inputs": {"target": "member", "n": "number"},
            "every": "PT0S",
            "effects": [
                {"tracker": "coins", "of": "actor", "add": "-n + 1", "if": "n > 1"},
                {"tracker": "coins", "add": "-(n)"},
                {"tracker": "pot", "of": "game", "set": "-(n // 2)"},
                {"tracker": "bag", "of": "target", "take": "map"},
            ],
        },
        "office.judge": {"title": "Judge", "trackers": ["pot", "bag"]},
        "victory.when": "hats >= 5",
    }
    table = house(spelt_out | {"action.buy": BUY} | TREASURER)
    editor(table, "?add=amend&which=2").press("send", title="T", **{"changes.0.title": "Retitled"})
    assert "settings" not in table.proposal(1)["changes"][0]


def test_a_draft_keeps_an_unfinished_form_and_its_text_goes_on_following_the_settings():
    table = house()
    wages = within(NEW, title="Wages", effects__0__tracker=":coins", effects__0__amount="5")
    form = editor(table, "?start=action").press("start", "action", **wages).press("save")
    form.press("remove", "1").press("send", title="T", **{"changes.0.settings.action.wages.effects.0.amount": "7"})
    assert "adds 7 to their coins" in table.proposal(1)["changes"][0]["text"]


def test_a_formula_is_checked_against_what_the_same_proposal_declares():
    table = Table("blank").join("ada")
    wager = {"title": "Wager", "inputs": "stake", "dice": "2d6", "effects__0__tracker": ":coins"}
    form = editor(table, "?start=action").press("start", "currency", **within(NEW, **wager))

    def checked(field, text):
        name = f"changes.0.settings.action.wager.{field}"
        return form.client.post(table.url("check-formula/"), form.values | {"formula": name, name: text}).text

    assert "Reads as: the roll + their coins" in checked("effects.1.amount", "roll + coins")
    assert re.findall(r'value="(\w+)"', checked("when", "")) == ["stake", "coins", "total_coins"]
    assert "only its effects can read roll" in checked("when", "roll > 2")
    assert "&#x27;;&#x27;" in checked("effects.0.if", "1; 2")

    def checked_setting(key, text):
        name = f"changes.0.settings.{key}"
        return form.client.post(table.url("check-formula/"), form.values | {"formula": name, name: text}).text

    assert "Did you mean yes?" in checked_setting("proposals.passes_when", "yess > no")
    assert "their coins are at least 50" in checked_setting("victory.when", "coins >= 50")
    assert "Reads as" not in checked_setting("proposals.period", "3")


FORMULAS = st.recursive(
    st.sampled_from(["a", "b", "3"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{} + {}", "{} * {}", "{} // {}", "{} % {}", "{} / {}", "({} > {})", "-{} - {}", "min({}, {})"]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


@given(FORMULAS)
def test_taking_away_is_adding_the_opposite(text):
    values = {"a": 7, "b": -2}
    assert Formula.parse(negated(text)).value(values) == -Formula.parse(text).value(values)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("coins % 3", "(the remainder of their coins ÷ 3)"),
        ("2 if hats else 1", "(2 if their hats are not 0, or else 1)"),
        ("coins > game_pot", "(1 if their coins are more than the game's pot, or else 0)"),
    ],
)
def test_an_amount_is_read_back_in_words(text, words):
    assert amount_in_words(Formula.parse(text), Naming((), NO_TITLES)) == words


def test_an_empty_form_is_not_previewed_as_a_rule():
    page = editor(Table("blank").join("ada"), "?start=tracker").page
    assert ("Give it a title" in page, "Unfinished" in page) == (True, False)


def test_among_many_forms_the_finished_ones_fold_up_and_a_faulty_one_opens():
    form = editor(house({"action.buy": BUY, "action.again": BUY} | TREASURER), "?add=amend&which=2")
    assert form.page.count('class="folded"') == 3
    form.press("send", title="T", **{"changes.0.settings.action.buy.when": "hatz < 5"})
    assert (form.page.count('class="folded"'), "Did you mean hats?" in form.page) == (2, True)


def test_a_form_written_for_the_first_release_still_writes_its_rule(monkeypatch):
    class OldForm(OfficeForm):
        def as_a_rule(self, name, value):
            return "An old office", f"There is a {value.title}."

    monkeypatch.setitem(OWN_FORMS, "office", OldForm())
    table = Table("blank").join("ada")
    editor(table, "?start=office").press("send", title="T", **{"changes.0.settings.office.unnamed.title": "Mayor"})
    assert table.proposal(1)["changes"][0]["text"] == "There is a Mayor."
