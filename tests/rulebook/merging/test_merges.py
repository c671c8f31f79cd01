"""The three-way merge, on plain values."""

from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rulebook.merging import lines, values


def both_ways(seen, one, other):
    """Each letter is a line. Gives the merged lines, or None if the two overlap, having checked that order is no matter."""
    results = [lines.merged(tuple(seen), tuple(first), tuple(second)) for first, second in ((one, other), (other, one))]
    found = {None if each.overlaps else "".join(each.lines) for each in results}
    assert len(found) == 1
    return found.pop()


@pytest.mark.parametrize(
    ("one", "other", "merged"),
    [
        ("Abcd", "abcD", "AbcD"),
        ("aBcd", "abCd", "aBCd"),
        ("aBcd", "aBcd", "aBcd"),
        ("aBCd", "abCD", "aBCD"),
        ("aBcd", "aXcd", None),
        ("acd", "aBcd", None),
        ("acd", "abd", "ad"),
        ("acd", "acD", "acD"),
        ("abxcd", "abycd", None),
        ("abcdx", "abcdy", None),
        ("abxcd", "Abxcd", "Abxcd"),
        ("abxcd", "aBcd", "aBxcd"),
        ("abxcd", "abCd", "abxCd"),
        ("abxcd", "abcyd", "abxcyd"),
        ("abxcd", "ad", None),
        ("aXYcd", "abzcd", None),
    ],
)
def test_two_changes_to_the_lines_abcd(one, other, merged):
    assert both_ways("abcd", one, other) == merged


SCRIPT = """
@when("member joined")
def greet(member):
    say("Welcome.")
    member.coins += 1

@when("member left")
def wave(member):
    member.coins = 0
"""


def script(one, other, seen=SCRIPT):
    value, overlaps = values.merged("script.doors", seen, one, other)
    return overlaps or value


def test_an_edit_stays_with_its_function_when_a_like_one_is_added_above():
    added = '@when("member left")\ndef mourn(member):\n    member.coins += 1\n\n@when("member left")\n'
    longer = SCRIPT.replace('@when("member left")\n', added)
    edited = SCRIPT.replace("member left", "game won")
    expected = longer.replace('left")\ndef wave', 'won")\ndef wave').replace("member won", "game won")
    assert [script(longer, edited), script(edited, longer)] == [expected, expected]


def test_a_line_does_not_join_another_function_when_its_own_is_removed():
    shorter = SCRIPT[: SCRIPT.index('\n@when("member left")')]
    assert isinstance(script(shorter, SCRIPT + '    say("Farewell.")\n'), list)


def test_an_edit_and_an_insertion_side_by_side_are_told_apart():
    one = SCRIPT.replace("+= 1\n", '+= 2\n    say("Two coins.")\n')
    other = SCRIPT.replace("+= 1", "+= 2").replace("Welcome", "Hello")
    assert script(one, other) == one.replace("Welcome", "Hello")
    assert script(one, SCRIPT.replace("+= 1\n", "+= 1\n    win(member)\n")) == [(5,)]


def test_margins_are_no_change():
    current = indent(SCRIPT.replace("Welcome", "Hello"), "    ") + "    "
    assert script(current, SCRIPT.replace("= 0", "= 5").strip()) == current.replace("= 0", "= 5")


def record(seen, one, other, key="kind.crop"):
    value, overlaps = values.merged(key, seen, one, other)
    return overlaps or value


def test_a_record_merges_by_field():
    assert record({"start": 1, "min": 0}, {"start": 2, "min": 0}, {"start": 1, "max": 9}) == {"start": 2, "max": 9}
    assert record({"start": 1}, {"start": 2}, {"start": 3}) == [("start",)]
    assert record({}, {"inputs": {"a": "number"}}, {"inputs": {"b": "number"}})["inputs"].keys() == {"a", "b"}


def test_a_kinds_fields_merge_by_name():
    size, ripe, age, sort = ({"name": name} for name in ("size", "ripe", "age", "sort"))

    def fields(seen, one, other):
        merged = record(*({"fields": each} if each else {} for each in (seen, one, other)))
        return merged["fields"] if isinstance(merged, dict) else merged

    assert fields([size], [size, ripe], [size, age]) == [size, ripe, age]
    assert fields([], [ripe], [age]) == [ripe, age]
    assert fields([size, ripe], [size | {"min": 0}, ripe], [age, size | {"max": 3}]) == [
        age,
        size | {"min": 0, "max": 3},
    ]
    assert fields([size, ripe], [size, ripe, sort], [ripe, size]) == [ripe, size, sort]
    assert fields([size, ripe], [size], [size, ripe | {"type": "switch"}]) == [("fields", "ripe")]
    assert fields([size], [size, age | {"min": 0}], [size, age]) == [("fields", "age")]
    assert fields([size], [], [size, age]) == [age]


@pytest.mark.parametrize(
    ("seen", "current", "asked", "merged"),
    [
        (None, {"start": 1}, {"min": 0}, [()]),
        (None, {"start": 1}, {"start": 1}, {"start": 1}),
        ({}, None, {"min": 0}, [()]),
        ({}, {"min": 0}, None, [()]),
        ({}, None, None, None),
        ({}, None, {}, None),
    ],
)
def test_declaring_or_removing_a_whole_setting(seen, current, asked, merged):
    assert record(seen, current, asked) == merged


@pytest.mark.parametrize("sides", [("P1D", "P2D", "P3D"), ("P1D", "P2D", "P1D"), (["a"], ["a", "b"], ["c", "a"])])
def test_a_plain_value_replaces(sides):
    assert record(*sides, key="rounds.extension") == sides[2]


FEW_LINES = st.lists(st.sampled_from(["", "a = 1", "a = 2", "def f():", "    pass", "    b = 1"]), max_size=9).map(
    tuple
)


@settings(max_examples=400)
@given(FEW_LINES, FEW_LINES, FEW_LINES)
def test_any_two_changes_even_among_repeated_lines(seen, one, other):
    assert lines.merged(seen, seen, one) == lines.merged(seen, one, seen) == lines.merged(seen, one, one) == (one, [])
    first, second = lines.merged(seen, one, other), lines.merged(seen, other, one)
    assert bool(first.overlaps) == bool(second.overlaps)
    if not first.overlaps:
        assert first.lines == second.lines
        assert set(one + other) - set(seen) <= set(first.lines) <= set(one + other)


WORDS = ["apple", "BRICK", "12345", "mound", "QUOTH", "67890", "fizzy", "#$%&@"]
DEEDS = st.sampled_from(["keep", "keep", "edit", "remove", "add below"])


@settings(max_examples=400)
@given(st.lists(st.tuples(DEEDS, st.sampled_from(["one", "other", "both"])), max_size=len(WORDS)))
def test_every_edit_lands_where_its_author_made_it(plan):
    """Each line is the work of one side, or of both alike. A kept line follows each, so that the plan can be told."""

    def written(*sides):
        found = []
        for word, (deed, side) in zip(WORDS, plan, strict=False):
            done = {
                "keep": [word],
                "edit": [f"{word}!"],
                "remove": [],
                "add below": [word, f"<{len(word) * '~'}{word[0]}>"],
            }
            found += [*done[deed if side in sides else "keep"], f"-- {WORDS.index(word)} --"]
        return tuple(found)

    merged = lines.merged(written(), written("one", "both"), written("other", "both"))
    assert merged == (written("one", "other", "both"), [])


NAMES = st.sampled_from(["start", "min", "max"])
RECORDS = st.dictionaries(NAMES, st.integers(0, 2))


@settings(max_examples=300)
@given(RECORDS, RECORDS, RECORDS)
def test_each_field_is_that_of_whoever_changed_it(seen, current, asked):
    value, overlaps = values.merged("tracker.hats", seen, current, asked)
    for name in ("start", "min", "max"):
        was, changed_to = seen.get(name), {current.get(name), asked.get(name)} - {seen.get(name)}
        assert ((name,) in overlaps) == (len(changed_to) == 2)
        assert value.get(name) == (current if asked.get(name) == was else asked).get(name)


def test_a_script_of_nothing_but_equal_lines_is_merged_with_bounded_work():
    seen = ("a", "b") * 5000
    assert lines.merged(seen, ("x", *seen[::-1], "y"), ("z", *seen, "w")).overlaps
