"""No page shows a formula's source alone."""

import pytest

from games.engine.settings.definitions import SETTINGS
from games.engine.settings.descriptions import FORMULA_READERS, setting_in_words
from games.language.formulas import Formula
from tests.table import Table


def test_every_setting_that_is_a_formula_has_a_reader():
    formulas = [
        each for each in SETTINGS.values() if Formula in (each.annotation, getattr(each.annotation, "__origin__", None))
    ]
    assert len(formulas) > 10
    assert [each.key for each in formulas if each not in FORMULA_READERS] == []


@pytest.mark.parametrize(
    ("key", "formula", "words"),
    [
        ("victory.rank", "points + subers", "their points + their subers"),
        ("scoring.turn_component", "subers / total_subers", "their subers ÷ the members' total subers"),
        ("proposals.strength", "1 + subers", "1 + their subers"),
        ("overrules.passes_when", "yes > no", "the yes votes are more than the no votes"),
        ("scoring.judge", "3 - reversed", "3 − (1 if an appeal reversed it, or else 0)"),
    ],
)
def test_it_is_read_out_before_its_source(db, key, formula, words):
    settings = Table("berserker").game.settings
    assert setting_in_words(key, formula, settings) == f"{words} (as a formula, {formula})"
