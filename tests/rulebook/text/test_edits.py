import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import limits
from games.rulebook.changes import instructions
from games.rulebook.text import diffs, edits, word_search
from games.rulebook.text.word_search import NoMatch

TEXT = "Red hats are worn\nat  \u201cfeasts\u201d (and at\u00a0tea).\n\nRed shoes are not."


def applied(*made, text=TEXT):
    return edits.apply(text, made, 1000)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"op": "replace", "old": 'worn at "feasts"', "new": "banned"}, "Red hats are banned (and at\u00a0tea)."),
        (
            {"op": "replace", "old": "AT TEA", "new": "in bed"},
            "Red hats are worn\nat  \u201cfeasts\u201d (and in bed).",
        ),
        ({"op": "remove", "old": "(and at tea)"}, "Red hats are worn\nat  \u201cfeasts\u201d."),
        ({"op": "remove", "old": "worn"}, "Red hats are\nat  \u201cfeasts\u201d (and at\u00a0tea)."),
        (
            {"op": "insert_after", "anchor": "hats", "text": "and caps"},
            TEXT.split("\n\n", maxsplit=1)[0].replace("hats", "hats and caps"),
        ),
        (
            {"op": "insert_after", "anchor": "hats", "text": ", caps"},
            TEXT.split("\n\n", maxsplit=1)[0].replace("hats", "hats, caps"),
        ),
    ],
)
def test_matching_ignores_wrapping_spaces_and_quotes(edit, expected):
    assert applied(edit) == f"{expected}\n\nRed shoes are not."


def test_case_counts_while_anything_matches_with_it():
    assert applied({"op": "replace", "old": "red", "new": "blue"}, text="Red is red.") == "Red is blue."


@pytest.mark.parametrize("apostrophe", ["'", "\u2019"])
def test_a_negative_contraction_is_one_word_and_a_possessive_is_not(apostrophe):
    text = "A Judge can rule, but can't see a Judge's hand.".replace("'", apostrophe)
    made = [{"op": "replace", "old": old, "new": new, "all": True} for old, new in (("can", "may"), ("Judge", "King"))]
    assert applied(*made, text=text) == "A King may rule, but can't see a King's hand.".replace("'", apostrophe)


def test_paragraphs_are_removed_and_added():
    without = applied({"op": "remove_paragraph", "starting": "red hats are..."}, {"op": "append", "text": "Socks are."})
    assert without == "Red shoes are not.\n\nSocks are."


def test_all_replaces_every_match():
    assert applied({"op": "replace", "old": "Red", "new": "Blue", "all": True}) == TEXT.replace("Red", "Blue")


@pytest.mark.parametrize(
    ("edit", "text", "cause"),
    [
        ({"op": "replace", "old": "Red", "new": "Blue"}, TEXT, "more than once"),
        ({"op": "replace", "old": "ha ha", "new": "no"}, "ha ha ha", "more than once"),
        ({"op": "remove", "old": "gloves"}, TEXT, "not in the text"),
        ({"op": "remove_paragraph", "starting": "Red"}, TEXT, "More than one paragraph"),
        ({"op": "remove_paragraph", "starting": "hats"}, TEXT, "No paragraph"),
        ({"op": "append", "text": "b" * 1000}, TEXT, "longer than"),
        ({"op": "remove", "old": "All."}, "All.", "Nothing would be left"),
        ({"op": "replace", "old": "a", "new": "b" * 900, "all": True}, "a " * 400, "longer than"),
    ],
)
def test_the_clerk_never_guesses(edit, text, cause):
    with pytest.raises(NoMatch, match=cause):
        applied(edit, text=text)


WORDS = st.sampled_from(
    ["Red ", "red ", "hats", " ", "  ", ". ", "Shoes ", "\n", "\n\n", "are ", "\u201c", '"', ", ", "\u0130"]
)
TEXTS = st.lists(WORDS, min_size=1, max_size=30).map(lambda words: "".join(words).strip()).filter(bool)


@settings(max_examples=300)
@given(TEXTS, TEXTS)
def test_a_diff_holds_both_texts_and_its_edits_reproduce_the_new_one(old, new):
    runs = diffs.compare(old, new)
    assert ("".join(run.old for run in runs), "".join(run.new for run in runs)) == (old, new)
    made = diffs.as_edits(old, new)
    assert made is None or edits.apply(old, made, 1000) == new


SENTENCES = [
    f"The {thing} of a member is worn on day {day}." for day, thing in enumerate(["hat", "cap", "shoe", "sock", "coat"])
]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 9), st.sampled_from(["", "blue", "is never", "Hat,"])), min_size=2, max_size=2),
    st.permutations(range(5)),
)
def test_edits_to_different_sentences_do_not_collide(changes, order):
    def reworded(which):
        sentences = list(SENTENCES)
        for at in which:
            place, words = changes[at]
            parts = sentences[order[at]].split()
            parts[place % 8 + 1 : place % 8 + 2] = words.split()
            sentences[order[at]] = " ".join(parts)
        return " ".join(sentences)

    old = " ".join(SENTENCES)
    first, second = (diffs.as_edits(old, reworded([at])) for at in (0, 1))
    assert edits.apply(old, first + second, 1000) == edits.apply(old, second + first, 1000) == reworded([0, 1])


def test_a_diff_marks_whole_phrases():
    changed = [run for run in diffs.compare("Wait three days, then go.", "Wait one hour, then go.") if not run.same]
    assert changed == [("three days", "one hour")]


def test_a_huge_repetitive_rewrite_is_still_compared():
    runs = diffs.compare("a b " * 12_000, "b c a " * 8_000)
    assert "".join(run.new for run in runs) == "b c a " * 8_000


def test_each_sentence_is_traced_to_the_text_that_gave_it_its_words():
    known = []
    for place, text in enumerate(["One. Two.", "One. Two too. Three.", "Three. One.\nTwo."]):
        known = diffs.with_origins(text, known, place)
    assert [(words.strip(), origin) for words, origin in known] == [
        ("Three.", 1),
        ("One.", 0),
        ("Two.", 2),
    ]


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("ha ha ha ha", {"op": "replace", "old": "ha ha", "new": "ho", "all": True}, "ho ho"),
        ("Red hats.", {"op": "remove", "old": "Red"}, "hats."),
        ("Sing la la la !", {"op": "remove", "old": "la ", "all": True}, "Sing!"),
        ("Sing la la\n\nBow.", {"op": "remove", "old": "la ", "all": True}, "Sing\n\nBow."),
        ("A very very red hat, very old.", {"op": "remove", "old": "very ", "all": True}, "A red hat, old."),
        ("One. Two.\n\nThree.", {"op": "remove", "old": "Two. "}, "One.\n\nThree."),
        ("Unworn hats.", {"op": "remove", "old": "worn"}, "Un hats."),
        ("One\nday.", {"op": "remove", "old": " day"}, "One."),
        ("One.\n\nTwo.", {"op": "replace", "old": "One. ", "new": "First. "}, "First.\n\nTwo."),
        ("Red hats.", {"op": "insert_after", "anchor": "Red ", "text": "felt"}, "Red felt hats."),
    ],
)
def test_an_edit_leaves_the_spaces_and_paragraphs_around_it_in_order(text, edit, expected):
    assert applied(edit, text=text) == expected


@settings(max_examples=200)
@given(st.text("ab \n\u00a0", max_size=12), st.text("ab ", min_size=1, max_size=4).filter(str.strip))
def test_a_match_is_placed_as_a_regular_expression_would_place_it(text, words):
    pattern = re.sub(" +", r"\\s+", words)
    assert word_search.find(text, words, word_search.Manner.INSIDE_WORDS, every=True) == [
        match.span() for match in re.finditer(pattern, text)
    ]


def test_a_long_rule_with_many_small_changes_is_compared_word_by_word():
    old = " ".join(f"word{at}" for at in range(1000))
    runs = diffs.compare(old, old.replace("00 ", "00s "))
    assert [run.new for run in runs if not run.same] == [f"word{at}s" for at in range(100, 1000, 100)]


def test_a_sentence_keeps_the_whole_gap_that_follows_it():
    assert diffs.sentences("One. \nand two.  \n\nThree.   four") == ["One. \n", "and two.  \n\n", "Three.   four"]


def test_one_edit_replaces_only_so_many_places():
    every = [{"op": "replace", "old": "a", "new": "b", "all": True}]
    assert edits.apply("a" * 2000, every, 9000) == "b" * 2000
    with pytest.raises(NoMatch, match="too many to replace"):
        edits.apply("a" * 2001, every, 9000)


def test_an_abridged_diff_keeps_just_the_lines_that_change():
    runs = diffs.abridged(diffs.compare("a\nb red c\n\nd red\ne\nf red\ng", "a\nb blue c\n\nd blue\ne\nf blue\ng"))
    assert "".join(run.new for run in runs) == "…\nb blue c\n\nd blue\n…\nf blue\n…"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"op": "replace", "old": "a", "new": "b", "all": True}, 'replace every occurrence of "a" with "b"'),
        ({"op": "remove", "old": "a"}, 'remove "a"'),
        ({"op": "remove_paragraph", "starting": "a"}, 'remove the paragraph beginning "a"'),
        ({"op": "insert_after", "anchor": "a", "text": "b"}, 'insert "b" after "a"'),
        ({"op": "append", "text": "b"}, 'append "b"'),
    ],
)
def test_an_edit_that_cannot_be_shown_as_a_diff_is_put_in_words(edit, words):
    assert instructions.of_edit(edit) == words


def test_a_rewrite_that_needs_too_many_edits_or_has_no_words_to_hold_on_to_is_left_whole():
    old = " ".join(f"Rule {at} is red." for at in range(limits.EDITS + 1))
    assert diffs.as_edits(old, old.replace("red", "blue")) is diffs.as_edits(" ", "Hats.") is None


def test_a_comparison_that_has_used_up_its_looks_counts_the_rest_as_rewritten(monkeypatch):
    monkeypatch.setattr(diffs, "LOOKS_AT_LEAST", 0)
    monkeypatch.setattr(diffs, "LOOKS_A_CHARACTER", 0)
    assert diffs.compare("Red hats are worn", "Blue hats are lost") == [("Red hats are worn", "Blue hats are lost")]
