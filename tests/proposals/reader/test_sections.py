"""Proposals for a rulebook that is an outline, whose players call its rules sections."""

import pytest

from games.proposals.reader.ballots import House, read_one
from tests.proposals.reader.test_chat_wordings import SCORED, repeals
from tests.proposals.reader.test_phrases import changes

OUTLINE = House({"5": "Land", "5.1": "Walking", "5.2": "Ducks", "6": "Cups", "7": "Cups", "8": "The End"})
MORE_DUCKS = {"op": "replace", "old": "one", "new": "two"}


def kinds(words):
    return [change["kind"] for change in changes(words, OUTLINE)]


def doubts(words):
    return read_one(words, "A Title", OUTLINE).doubts


@pytest.mark.parametrize(
    "name",
    [
        "section 5.2",
        "subsection 5.2",
        "§5.2",
        'the "Ducks" section',
        "the Ducks section",
        'the section "Ducks" (5.2)',
        'the section called "Ducks"',
        "section %ducks",
    ],
)
def test_a_section_is_a_rule(name):
    assert changes(f"Delete {name}.", OUTLINE) == repeals("5.2")
    assert changes(f'Edit {name} to say "Quack."', OUTLINE) == [{"kind": "amend", "rule": "5.2", "text": "Quack."}]


@pytest.mark.parametrize(
    "words",
    [
        'In 5.2, change "one" to "two".',
        'In 5.2 Ducks, replace "one" with "two".',
        'In "Ducks", change "one" to "two".',
        'Change "one" to "two" in 5.2.',
        'In section 5.2, "one" should be "two".',
        'Fix the typo in 5.2: "one" should read "two".',
    ],
)
def test_a_number_or_a_title_alone_says_where_an_edit_is(words):
    assert changes(words, OUTLINE) == [{"kind": "amend", "rule": "5.2", "edits": [MORE_DUCKS]}]


def test_a_section_is_renamed_and_edited_in_one_change():
    words = 'Rename the "Ducks" section to "Geese", and replace "one" in it with "two".'
    assert changes(words, OUTLINE) == [{"kind": "amend", "rule": "5.2", "title": "Geese", "edits": [MORE_DUCKS]}]


def test_a_number_alone_names_the_text_to_replace():
    words = "Change the text of 5.2 Ducks to:\n```\nQuack.\n```"
    assert changes(words, OUTLINE) == [{"kind": "amend", "rule": "5.2", "text": "Quack."}]


@pytest.mark.parametrize(
    "opening",
    [
        'Add a new section titled "Wild Geese"',
        "Add a new rule called Wild Geese",
        'Create a top-level section "Wild Geese" at the end of the rules',
    ],
)
def test_a_new_section_needs_no_place(opening):
    assert changes(f"{opening}:\n> Honk.", OUTLINE) == [{"kind": "enact", "title": "Wild Geese", "text": "Honk."}]


@pytest.mark.parametrize(
    "words",
    [
        "Delete section 6.",
        "Delete section 5.9.",
        "Delete 5.2.",
        'Delete the section "Geese" (5.2).',
        'Delete rules 5.1 and 5.2 "They quack."',
        'In Rule 6, append "%" to 5.2.',
        'In Rule 6, delete "one" from the "Ducks" section.',
        'In Rule 6, delete "one" from section "Ducks".',
        'Amend Rule 6 by renaming the "Ducks" section to "Geese".',
    ],
)
def test_what_could_be_a_piece_of_a_rule_is_left_to_a_person(words):
    assert kinds(words) == ["by_hand"]


@pytest.mark.parametrize(
    "second",
    ['In "Ducks", change "D" to "d".', 'Add a new section "Geese":\n> Honk.', '"Hats" should be "fun".'],
)
def test_what_could_still_be_about_the_last_rule_is_left_to_a_person(second):
    assert kinds(f'In Rule 6, delete "a". {second}') == ["amend", "by_hand"]


def test_several_rules_are_deleted():
    assert changes("Delete rules 5.1 and 8.", OUTLINE) == repeals("5.1", "8")


def test_a_remark_after_a_comma_is_a_sentence_of_its_own():
    assert changes("Get rid of rule 8, we never use it.", OUTLINE) == [
        *repeals("8"),
        {"kind": "by_hand", "text": "we never use it."},
    ]


@pytest.mark.parametrize("remark", ["I mean only its end", "we can do it after Monday", "we will see if Ada agrees"])
def test_a_remark_that_may_limit_the_change_holds_it_back(remark):
    assert kinds(f"Repeal rule 8, {remark}.") == ["by_hand"]


def test_points_are_taken():
    taken = {"kind": "adjust", "member": "Ada", "tracker": "points", "amount": "-2"}
    assert changes("Take 2 points from Ada.", SCORED) == [taken]


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("Repeal %geese.", 'No rule has the title "geese". Give its number.'),
        ('Add a subsection "Mud" to %land-walking: "Mud."', "such as rule 5 (Land) or rule 5.1 (Walking)."),
        ('Repeal "Cups".', "Give a number: rule 6 (Cups) or rule 7 (Cups)."),
        ("Repeal Rule 6 (Ducks).", 'Rule 6 does not have the title "Ducks".'),
        ('In section 5.9, delete "a".', "There is no rule 5.9."),
        ("Add the following to rule 8:\n\nIt ends.", "Say where the new words go"),
        ("In rule 8, change 72 to 96.", "Put quotation marks round"),
    ],
)
def test_the_author_is_told_why_a_sentence_was_not_understood(words, doubt):
    assert kinds(words) == ["by_hand"]
    [told] = doubts(words)
    assert doubt in told


def test_a_sentence_that_is_understood_in_another_way_raises_no_doubt():
    assert doubts('In Rule 8, delete "a". Amend "one" to read "two".') == []
