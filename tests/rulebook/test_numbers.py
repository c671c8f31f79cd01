import re

import pytest

from games.engine.models import Game
from games.engine.text import markup
from games.rulebook import numbers
from tests.changes import enact, renumber, replace


def test_numbers_of_every_form_are_sorted_by_value():
    before = ["-216", "-12", "-11", "i", "II.1", "iv", "ix", "XL"]
    usual = ["0", "1", "1-2", "1-10", "2", "4E9", "4E14", "5", "5.4", "5.4.1", "5.10", "7", "7a", "10"]
    book = [*before, *usual, "A.2", "B1", "C.1"]
    alphabetical = sorted(book)
    assert sorted(alphabetical, key=numbers.order) == book
    assert [numbers.checked(number) for number in book] == book


def test_a_plain_number_is_kept_in_small_letters():
    assert numbers.checked("7A.1B") == "7a.1b"


@pytest.mark.parametrize(
    "text", ["", "-", "--1", "1-", "1..2", "it", "iiii", "vivid", "a", "R12", "1abc", "ıı", "4\u212a1"]
)
def test_what_is_no_number(text):
    assert not re.fullmatch(numbers.PATTERN, text, re.IGNORECASE)


def test_the_clerk_counts_on_from_the_usual_series_alone():
    assert [numbers.whole(number) for number in ("7a", "4E14", "3-9", "-216", "xl", "B.2")] == [7, 4, 3, 0, 0, 0]


def test_a_number_keeps_its_case_and_is_found_in_any(hats):
    hats.carry(hats.ada.proposes(enact("4E14", "Caps are worn."), enact("ii", "Gloves are worn.")))
    hats.carry(hats.ada.proposes(replace("4e14", "Caps", "Hoods"), renumber("II", "II")))
    assert [rule["number"] for rule in hats.read("rules/")["results"]] == ["II", "1", "4E14", "50"]
    assert hats.read("rules/4e14/")["text"] == "Hoods are worn."
    assert "Rule 4E14/1(m)" in hats.ada.sees("rules/4e14/")
    assert "renumbered" not in hats.ada.sees("rules/4e14/")
    assert "already" in str(hats.keeper.errs("correct-rules", reason="A twin", changes=[enact("4e14")]))


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("See rule 1-2, rule 4E14 and rule -216.", ["1-2", "4e14", "-216"]),
        ("Rule i, rule ii and rule B.2 apply.", ["i", "ii", "b.2"]),
        ("The rule I wrote, rule x, the Rule I'd like, and the rule in it.", []),
    ],
)
def test_citations_are_links(text, linked):
    assert re.findall(r'/rules/([^/]+)/"', markup.rendered(text, Game(slug="birds"))) == linked


def test_a_range_of_rules_leads_to_its_first_unless_a_rule_has_that_number(hats):
    assert hats.ada.client.get(hats.url("rules/1-50/")).url == hats.url("rules/1/")
    hats.carry(hats.ada.proposes(enact("1-50", "Caps are worn.")))
    assert "Caps are worn." in hats.ada.sees("rules/1-50/")
