"""An edit lands where its voters saw it, or waits."""

import random
import re
from collections import Counter

import pytest

from games.presets.catalogue import presets
from games.rulebook.changes.draft_rulebook import DraftRule, DraftRulebook, TargetRule
from games.rulebook.text import diffs
from tests.changes import amend, replace, try_on
from tests.lengths import length


def book_of(*texts):
    return DraftRulebook({str(key): DraftRule(key, str(key), "A rule", text) for key, text in enumerate(texts, 1)})


def adopted_later(change, *, proposed_on, adopted_on):
    """The rule's text after the change, or None if it waits."""
    manners = try_on(book_of(proposed_on), change).manners
    book = book_of(adopted_on)
    return None if try_on(book, change, TargetRule(1, proposed_on), manners).problem else book.rules["1"].text


@pytest.mark.parametrize(
    ("old", "proposed_on", "adopted_on"),
    [
        ("Anyone may", "Here anyone may join. Anyone may talk.", "Here anyone may join. Guests may talk."),
        ("A judge", "A judge may cite a judged rule.", "Anyone may cite a judged rule."),
        ("judge", "The judge rules on judged rules.", "The keeper rules on judged rules."),
        ("5", "Pay 5 coins, or 2.5 gems.", "Pay 6 coins, or 2.5 gems."),
        ("Anyone may", "Anyone may talk.", "Guests may talk. Anyone may leave."),
        ("Anyone may", "It is open: anyone may join. Anyone may talk.", "It is open: Anyone may join."),
        ("None", "Hats:\nNone.\nShoes:\nSome.", "Hats:\nSome.\nShoes:\nNone."),
    ],
)
def test_an_edit_waits_when_its_words_are_only_somewhere_else(old, proposed_on, adopted_on):
    assert adopted_later(replace("1", old, "X"), proposed_on=proposed_on, adopted_on=adopted_on) is None


@pytest.mark.parametrize(
    ("old", "proposed_on", "adopted_on", "expected"),
    [
        ("red hats", "Red hats are worn.", "Red hats are doffed.", "X are doffed."),
        ("worn", "Unworn hats.", "Unworn caps.", "UnX caps."),
        ("hat", "A hat is worn.", "A hat is worn with hats.", "A X is worn with hats."),
        ("Hats", "Hats are worn.", "First: hats.\n\nHats are\nworn.", "First: hats.\n\nX are\nworn."),
        ("caps", "Hats are worn.", "Caps are worn.", "X are worn."),
    ],
)
def test_an_edit_keeps_the_manner_in_which_it_matched(old, proposed_on, adopted_on, expected):
    assert adopted_later(replace("1", old, "X"), proposed_on=proposed_on, adopted_on=adopted_on) == expected


def test_words_that_an_earlier_proposal_supplies_must_be_whole():
    assert adopted_later(replace("1", "cap", "X"), proposed_on="Hats.", adopted_on="Capes.") is None


def test_a_new_edit_takes_a_whole_word_first_and_never_stretches_both_case_and_edges():
    book = book_of("The Judge has judged a cat in a category.")
    assert try_on(book, replace("1", "A JUDG", "X")).problem
    try_on(book, amend("1", edits=[{"op": "replace", "old": "cat", "new": "dog", "all": True}]))
    try_on(book, replace("1", "judge", "keeper"))
    assert book.rules["1"].text == "The keeper has judged a dog in a category."


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "replace_everywhere", "old": "Judge", "new": "Umpire"},
        amend("1", edits=[{"op": "replace", "old": "Judge", "new": "Umpire", "all": True}]),
    ],
)
def test_replacing_every_instance_keeps_its_manner_too(change):
    assert adopted_later(change, proposed_on="The Judge may judge.", adopted_on="Judges may judge.") is None


@pytest.mark.parametrize(
    ("edit", "adopted_on"),
    [
        ({"op": "remove", "old": "Red"}, "Hats are worn.\n\nSo are red shoes."),
        ({"op": "insert_after", "anchor": "Red", "text": "felt"}, "Hats are worn.\n\nSo are Red shoes."),
        ({"op": "remove_paragraph", "starting": "Red"}, "Hats are worn.\n\nRed shoes are too."),
        ({"op": "remove_paragraph", "starting": "Red"}, "Red hats are worn. So are red shoes.\n\nNo more."),
    ],
)
def test_every_kind_of_edit_keeps_to_its_place(edit, adopted_on):
    proposed_on = "Red hats are worn.\n\nSo are red shoes."
    assert adopted_later(amend("1", edits=[edit]), proposed_on=proposed_on, adopted_on=adopted_on) is None


TEXTS = [preset.fill(rule.text, preset.settings) for preset in presets().values() for rule in preset.rules]


def some_words(chance, text):
    words = list(re.finditer(r"\w+", text))
    first = chance.randrange(len(words))
    return words[first].start(), words[min(first + chance.randrange(3), len(words) - 1)].end()


def as_a_change(chance, text, place, words):
    """As the editor stores it, or as someone types it with no context at all."""
    start, end = place
    if chance.random() < 0.5:
        return amend("1", edits=diffs.as_edits(text, text[:start] + words + text[end:]) or [])
    return replace("1", text[start:end], words)


@pytest.mark.soak
def test_of_two_random_edits_to_a_presets_rule_neither_changes_anything_outside_its_own_place():
    chance, outcomes = random.Random(15), Counter()
    for _ in range(length(1_000, 50_000)):
        text = chance.choice(TEXTS)
        first = some_words(chance, text)
        # Half of the pairs quarrel over the same words, where a wrong landing is likeliest.
        second = first if chance.random() < 0.5 else some_words(chance, text)
        # The first may bring in words that the rule has elsewhere, the second's own among them.
        words = chance.choice(["ONE", text[slice(*some_words(chance, text))], text[slice(*second)]])
        between = text[: first[0]] + words + text[first[1] :]
        change = as_a_change(chance, text, second, "TWO")
        alone = text[: second[0]] + "TWO" + text[second[1] :]
        if adopted_later(change, proposed_on=text, adopted_on=text) != alone:
            continue
        both = adopted_later(change, proposed_on=text, adopted_on=between)
        outcomes["waited" if both is None else "landed"] += 1
        if both is not None:
            assert_only_its_place_changed(between, both, first, second, len(words))
    assert min(outcomes["waited"], outcomes["landed"]) > outcomes.total() / 10


def assert_only_its_place_changed(between, both, first, second, inserted):
    growth = inserted - (first[1] - first[0])
    if second[1] <= first[0]:
        start, end = second
    elif second[0] >= first[1]:
        start, end = second[0] + growth, second[1] + growth
    else:
        start, end = min(first[0], second[0]), max(first[1], second[1]) + growth
    assert both.startswith(between[:start]), (between, both)
    assert both.endswith(between[end:]), (between, both)
