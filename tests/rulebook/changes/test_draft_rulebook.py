"""Changes worked on a book of plain values."""

from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook
from games.rulebook.numbers import TOO_HIGH
from tests.changes import enact, transmute, try_on


def book_of(*numbers, **more):
    return DraftRulebook(
        {number: DraftRule(key, number, "A rule", "Its text.") for key, number in enumerate(numbers, 1)}, **more
    )


def enacted(book):
    return try_on(book, enact()).steps[0].after


def test_the_first_new_rule_takes_its_proposals_number_and_the_next_a_free_one():
    book = book_of("1", next_number=2, given_number="301")
    assert [enacted(book).number for _ in range(2)] == ["301", "302"]


def test_new_rules_have_keys_that_no_stored_rule_can_have():
    book = book_of("1", "2", next_number=3)
    assert [enacted(book).key for _ in range(2)] == [-1, -2]


def test_the_clerk_gives_no_number_that_is_too_high():
    book = book_of("1", next_number=TOO_HIGH - 1)
    assert enacted(book).number == str(TOO_HIGH - 1)
    assert try_on(book, enact()).problem == "It needs a number."
    assert not try_on(book, enact("7")).problem


def test_a_full_book_can_still_make_a_rule_immutable():
    book = book_of("1", "2", next_number=3, most_mutable=2)
    assert try_on(book, enact()).fault == "full"
    assert not try_on(book, transmute("1")).steps[0].after.mutable
    assert enacted(book).mutable
    assert try_on(book, transmute("1")).fault == "full"
