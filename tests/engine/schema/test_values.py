import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.exceptions import ValidationError

from games.engine.record import hashes
from games.engine.schema.annotations import Ask, field_for
from games.engine.settings.definitions import SettingsField
from games.engine.settings.descriptions import in_words
from games.engine.time import durations
from games.language.formulas import Formula
from games.language.limits import DEPTH
from games.language.program import Program
from games.language.vocabulary import Vocabulary

SETTINGS = Annotated[dict, Ask(field=SettingsField)]
VALUES = {"yes": Fraction(7), "no": Fraction(-5, 2)}
OPERATIONS = {
    "({} + {})": lambda a, b: a + b,
    "({} - {})": lambda a, b: a - b,
    "({} * {})": lambda a, b: a * b,
    "({} / {})": lambda a, b: a / b if b else Fraction(0),
    "({} >= {})": lambda a, b: Fraction(a >= b),
    "({} and not {})": lambda a, b: Fraction(bool(a) and not b),
    "min({}, abs({}))": lambda a, b: min(a, abs(b)),
    "({} if yes > no else {})": lambda a, _: a,
}
SUMS = st.recursive(
    st.sampled_from([*VALUES.items(), *((text, Fraction(text)) for text in ("0", "3", "2.2", "0.1"))]),
    lambda inner: st.builds(
        lambda form, a, b: (form.format(a[0], b[0]), OPERATIONS[form](a[1], b[1])),
        st.sampled_from(list(OPERATIONS)),
        inner,
        inner,
    ),
    max_leaves=8,
)


@given(SUMS)
def test_a_formula_agrees_with_fractions(pair):
    assert Formula.parse(pair[0]).value(VALUES) == pair[1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("round(2.5)", 3),
        ("round(0.5)", 1),
        ("round(no)", -3),
        ("floor(no)", -3),
        ("ceil(no)", -2),
        ("0.1 + 0.2 == 0.3", 1),
        ("1 < 2 < 2", 0),
    ],
)
def test_rounding_and_comparing(text, value):
    assert Formula.parse(text).value(VALUES) == value


def checked(text):
    return Formula.parse(text).checked(Program({}, Vocabulary()), ["yes"], {})


@pytest.mark.parametrize(
    "text",
    ["", "9**9", "yes.real", "open(1)", "'a'", "[1]", "1e999", "yes = 1", "min(1)", "-" * 99 + "1", "1+" * 300],
)
def test_a_formula_that_cannot_give_a_number_is_refused(text):
    with pytest.raises(ValueError, match=r"\.$"):
        checked(text)


def test_a_formulas_numbers_stop_growing():
    assert Formula.parse("yes * yes * yes * yes").value({"yes": 10**20}) == 10**30


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("3 days", "P3D"),
        ("1.5 Days", "PT36H"),
        ("a week and two hours", "P7DT2H"),
        ("1h30m", "PT1H30M"),
        ("P2W", "P14D"),
        ("0", "PT0S"),
    ],
)
def test_durations_go_in_as_people_write_them(text, iso):
    assert durations.iso(durations.parse(text)) == iso


@pytest.mark.parametrize(
    "text", ["", "3", "P", "-1 day", "P1M", "2 years", "0.5 seconds", "3654 days", "3 days or so", "1 day " * 40]
)
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(ValueError, match=r"\.$"):
        durations.parse(text)


@pytest.mark.parametrize("text", ["3 fortnites", "umpteen days"])
def test_an_unknown_word_in_a_duration_is_answered_with_examples(text):
    with pytest.raises(ValueError, match=re.escape(durations.EXAMPLES)):
        durations.parse(text)


@given(st.integers(1, 3653 * 86_400))
def test_whatever_the_clerk_writes_it_can_read(seconds):
    duration = timedelta(seconds=seconds)
    for write in (durations.iso, durations.in_figures, durations.in_words):
        assert durations.parse(write(duration)) == duration


@pytest.mark.parametrize(
    ("text", "message"),
    [("1" * 16, "at most 15 digits"), ("abs(1, 2)", "abs takes 1 value"), ("pow(1)", "no function called pow")],
)
def test_a_formulas_fault_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        checked(text)


@pytest.mark.parametrize(
    ("annotation", "given", "message"),
    [
        (Decimal, "0.1234567", "6 decimal places"),
        (dict[str, int], {str(key): 1 for key in range(201)}, "200 entries"),
        (SETTINGS, [], "an object of settings"),
        (SETTINGS, dict.fromkeys(map(str, range(201))), "200 settings"),
        (SETTINGS, {"tracker.Gold Coins": {}}, "small letters, digits and underscores"),
    ],
)
def test_a_value_past_its_limit_is_refused_by_name(annotation, given, message):
    with pytest.raises(ValidationError, match=message):
        field_for(annotation).run_validation(given)


def test_a_value_is_put_in_plain_words():
    @dataclass
    class Wage:
        paid_from: datetime
        amount: Decimal
        most: int | None = None

    wage = Wage(datetime(2031, 1, 2, 3, 4, tzinfo=UTC), Decimal("2.50"))
    assert in_words(wage) == "paid from 2031-01-02 03:04 UTC, amount 2.5"


def test_a_record_takes_no_float_however_deep():
    with pytest.raises(TypeError, match="no floats"):
        hashes.canonical({"scores": [1, 0.5]})


def test_a_formula_can_be_as_deep_as_the_limit_and_no_deeper():
    deepest = "-" * DEPTH + "points"
    assert abs(Formula.parse(deepest).value({"points": 3})) == 3
    with pytest.raises(ValueError, match="steps deep"):
        Formula.parse(f"-{deepest}")
