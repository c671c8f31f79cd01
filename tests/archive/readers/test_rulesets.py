import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.archive.readers.rulesets.history import Event
from games.archive.readers.rulesets.parser import read_rules
from games.engine import limits
from games.engine.text.source import Unreadable
from tests.archive import samples
from tests.archive.samples import RULING


def facts(text, *names):
    return [tuple(getattr(rule, name) for name in names) for rule in read_rules(text).rules]


def warned(text):
    return {remark.line: remark.text for remark in read_rules(text).warnings}


def test_a_logical_ruleset_has_banners_history_and_annotations():
    pot, cups = read_rules(samples.LOGICAL).rules
    assert (pot.number, pot.title, pot.revision, pot.mutable, pot.category) == ("101", "The Pot", 2, None, "Crockery")
    assert pot.history == [
        Event(None, "Enacted by P12 'Brewing' (Ada)", date(2007, 5, 3)),
        Event(1, "Amended(1) by P40 'A title that runs long, of 1 Jan 2000' (Bob)", date(2009, 1, 8)),
        Event(2, "Amended(2) by cleaning (Cy)", date(2011, 2, 2)),
    ]
    assert cups.text == "Cups cost as follows:\n\n```\nPlain        1 spoon\nGilded       3 spoons\n```"
    assert list(warned(samples.LOGICAL)) == [1, 13, 15, 37]


def test_wrapped_lines_are_joined_and_lists_keep_their_depth():
    assert read_rules(samples.LOGICAL).rules[0].text.split("\n\n") == [
        "There is one pot, and whoever empties it SHALL fill it again before anyone else has noticed, under the terms "
        "that are set out in Rule 2040.",
        "1. The pot is warmed first, unless the Warden has ruled that there is no time.",
        "   - It is warmed with water.",
        "2. The lid goes on.",
    ]


def test_one_overlong_line_does_not_move_the_margin():
    lines = ["The Warden keeps the key to the tea room, and lends it to"] * 4 + [f"Ada, {'or Bob, ' * 9}and", "Cy."]
    assert facts("## 1\n" + "\n".join(lines), "text") == [(" ".join(lines),)]


def test_a_drawing_keeps_its_shape_along_with_its_caption():
    drawing = "   ( (\n  .____.\n  |    |]\nA cup of tea, as it was drawn by the first Warden"
    assert facts(f"Rule 1/0(m) : Tea\n{drawing}", "text") == [(f"```\n{drawing}\n```",)]


def test_verse_keeps_its_lines():
    verse = "The kettle is on,\nthe cups are out,\nand nobody knows\nwhat it's about."
    assert facts(f"## 1\n{verse}", "text") == [(verse,)]


def test_an_older_logical_ruleset_has_notes_in_brackets_and_no_word_for_its_history():
    text = (
        f"{RULING}\nRule 5/1 (Mutable, MI=1)\nSpoons\n\n      Spoons stir.\n\n[CFJ 3 (2 May 1995): Forks do\nnot.]\n\n"
        f"History:\nInitial Mutable Rule 205, Jun. 30 1993\n\n{RULING}\n\nA stray remark.\n\n{RULING}\n"
        f"Rule 6/0 (Power=1)\nSugar\n\n      Sugar is free.\n\nCreated by Proposal 9, Jul. 1 1994\n{RULING}\n\nEND OF THE RULESET"
    )
    assert facts(text, "mutable", "text", "history") == [
        (True, "Spoons stir.", [Event(None, "Initial Mutable Rule 205", date(1993, 6, 30))]),
        (None, "Sugar is free.", [Event(None, "Created by Proposal 9", date(1994, 7, 1))]),
    ]
    assert list(warned(text)) == [2, 7, 15, 26]


def test_numbered_history_is_told_from_a_list_in_the_text():
    kites, cafe = read_rules(samples.REVISIONED).rules
    assert (kites.number, kites.revision, kites.mutable, cafe.mutable) == ("4", 2, False, True)
    assert kites.text.endswith("2. Land it by 5 May 1999.")
    assert [event.revision for event in kites.history] == [0, 1, 2]
    assert cafe.history == [Event(0, "Created by Proposal 17", date(1999, 7, 6))]
    assert warned(samples.REVISIONED) == {1: "[Kites] [String] [Wind]", 14: "Tue 09 Nov 1999 15:03:42 -0600"}


def test_of_a_rule_that_comes_twice_the_later_revision_is_kept():
    text = "Rule 3/0(m,i) : Hats\nHats are red.\nRule 3/1(m,i) : Hats\nHats are blue."
    assert facts(text, "revision", "text") == [(1, "Hats are blue.")]
    assert warned(text) == {1: "Hats are red."}


def test_a_list_within_a_numbered_rule_is_no_rule():
    assert facts(samples.TITLED, "number", "title") == [
        ("1", "Boats"),
        ("2", "Oars"),
        ("3a", "The Cox!"),
        ("3b", "Sinking"),
    ]
    assert read_rules(samples.TITLED).rules[1].text.endswith("3. row.")


def test_a_rule_that_continues_its_predecessors_list_is_told_by_its_look():
    text = "1. Boats\n\nThere are boats.\n\n2. Oars\n\nRowers:\n1. sit;\n2. row.\n\n3. Cox\n\nThe cox steers."
    assert facts(text, "number", "title") == [("1", "Boats"), ("2", "Oars"), ("3", "Cox")]


def test_untitled_rules_take_their_mutability_from_the_heading_above():
    assert facts(samples.LISTED, "number", "title", "mutable", "category") == [
        ("101", None, False, None),
        ("102", None, False, None),
        ("201", None, True, None),
        ("202", None, True, None),
    ]
    assert (
        read_rules(samples.LISTED)
        .rules[0]
        .text.endswith(
            "as they hold a plot, and the first of the rules that can be changed is numbered 201. No other is."
        )
    )


def test_bold_numbers():
    assert facts(samples.BOLD, "number", "title", "mutable", "category") == [
        ("101", "Silence", False, "Lending"),
        ("201", None, True, "Lending"),
        ("202", "Fines", True, "Lending"),
    ]
    assert (
        read_rules(samples.BOLD).rules[1].text
        == "A book is lent for a week.\n\n**10 points** go to whoever returns it."
    )


def test_numbered_headings_at_any_level_with_their_parts():
    assert facts(samples.HEADED, "number", "title", "mutable") == [
        ("101", None, False),
        ("307", "Hives", None),
        ("330", None, None),
        ("331", "Wax", None),
    ]
    bees, hives, *_ = read_rules(samples.HEADED).rules
    assert (bees.text, bees.history) == (
        "Bees are kept.",
        [Event(None, "Initial immutable Rule 101", date(2020, 6, 1))],
    )
    assert "#### 307b: Frames" in hives.text
    assert "# 308 is no rule" in hives.text


def test_unnumbered_sections_are_rules_under_their_chapter():
    assert facts(samples.NESTED, "number", "title", "category") == [
        (None, "The lamp", "The lamp"),
        (None, "2 wicks", "The lamp"),
        (None, "Wrecks", "Ships"),
    ]


def test_a_wikis_source_becomes_markdown():
    assert facts(samples.WIKI, "title", "category", "text") == [
        (
            "Climbers",
            "Core Rules",
            "Each **Climber** has a rope and reads [the guide](https://example.org).\n\n1. Tie on.\n   * Use a knot.\n1. Climb.",
        ),
        ("Idle Climbers", "Core Rules", "An *idle* Climber hangs.\n\n| Peak | Height |\n| --- | --- |\n| Knoll | 12 |"),
        ("Weather", "Dynastic Rules", "It snows."),
    ]
    assert warned(samples.WIKI) == {1: "{{TOCRight}}", 6: "<!-- ask Ada -->", 21: "[[Category:Rulesets]]"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rule 0: Hats are worn.\nRule 1: Shoes are not.", [("0", None), ("1", None)]),
        ("Rule 7 - Hats\nThey are worn.\n\nRule 9 (Immutable)\nRule 7 is kept.", [("7", "Hats"), ("9", None)]),
        (
            '101/0 "Hats" (Immutable)\n\nThey are worn.\n\n102/1 (Mutable)\n\nSo are shoes.',
            [("101", "Hats"), ("102", None)],
        ),
        ("1) Hats are worn.\n2) Shoes are not.", [("1", None), ("2", None)]),
        ("1.1 Hats\n\nThey are worn.\n\n1.4.1 Shoes\n\nThey are not.", [("1.1", "Hats"), ("1.4.1", "Shoes")]),
        (
            "1. Hats\n2. Shoes\n\n1. Hats\n\nThey are worn.\n\n2. Shoes\n\nThey are not.",
            [("1", "Hats"), ("2", "Shoes")],
        ),
        ("# Nomic\n\n## Mutable Rules\n\n201. Hats are worn.\n202. Shoes are not.", [("201", None), ("202", None)]),
        (
            "## 1. Dress\n\n### 1.1. Hats\nThey are worn.\n### 1.2 Shoes\nThey are not.",
            [("1.1", "Hats"), ("1.2", "Shoes")],
        ),
        ("### 101.\n\nHats are worn.\n\n### Shoes\n\nThey are not.", [("101", None), (None, "Shoes")]),
        ("## 5 Hats\nTo wear one:\n\n**1.** Lift it.\n\n**2.** Drop it.", [("5", "Hats")]),
        ("- **101.** Hats are worn.\n- **102.** Shoes are not.", [("101", None), ("102", None)]),
        ("== Rule 12: Hats ==\nThey are worn.\n== 13. Shoes ==\nThey are not.", [("12", "Hats"), ("13", "Shoes")]),
        ("Hats\n----\nThey are worn.\n\nShoes\n-----\nThey are not.", [(None, "Hats"), (None, "Shoes")]),
        ("## Hats\nThey are worn.\n## History\nIt is bunk.", [(None, "Hats"), (None, "History")]),
        ("---\ntitle: Rules\nlayout: page\n---\n\n## Hats\nThey are worn.", [(None, "Hats")]),
    ],
)
def test_other_ways_of_heading_a_rule(text, expected):
    assert facts(text, "number", "title") == expected


@pytest.mark.parametrize("sample", samples.RULESETS)
def test_a_stray_line_is_kept_or_warned_of_wherever_it_stands(sample):
    lines = sample.split("\n")
    for at in range(len(lines)):
        assert "Zebras" in repr(read_rules("\n".join([*lines[:at], "Zebras graze", *lines[at:]]))), at


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear Ada,\n\nThe weather is fine. We leave on the\n12. Write soon.", "does not look like a ruleset"),
        ("name,points\nada,3\nbob,4", "does not look like a ruleset"),
        ('{"rules": []}', "does not look like a ruleset"),
        ("# set up\nimport os\n\n# run\nos.getcwd()", "does not look like a ruleset"),
        ("1. eggs\n2. flour\n3. milk", "does not look like a ruleset"),
        (samples.WEEK, "list of proposals"),
        ("<!DOCTYPE html><h2>101</h2>", "web page"),
        (" \n", "empty"),
        ("## 1\n" + "a. " * limits.POST_CHARACTERS, "The rule on line 1 has"),
        ("".join(f"## {n}\nSo.\n" for n in range(limits.READ_RULES + 1)), "2,001 rules"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_told(text, message):
    with pytest.raises(Unreadable, match=message):
        read_rules(text)


LINES = sorted({line for sample in samples.RULESETS for line in sample.split("\n")})


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*LINES, *[""] * 30]), max_size=25))
def test_any_jumble_of_layouts_gives_rules_that_can_be_stored_or_a_message(lines):
    try:
        rules = read_rules("\n".join(lines)).rules
    except Unreadable:
        return
    numbers = [rule.number for rule in rules if rule.number]
    assert len(set(numbers)) == len(numbers)
    assert all(re.search(r"\S", rule.text) for rule in rules)


def test_a_ruleset_on_one_line_is_cut_at_its_headings_and_keeps_its_history():
    text = (
        "[Tea] [Cake] [Votes] Rule 4/1(m) : The Pot There is one pot. See Rule 5. 0. Initial Mutable Rule, 1 May 2020 "
        "1. Amended by Proposal 9, 2 May 2020 Rule 5/0(i) : Cups Cups are shared. 0. Initial Immutable Rule, 1 May 2020"
    )
    book = read_rules(f"\n{text}\n")
    assert [(rule.number, rule.mutable, rule.text, len(rule.history)) for rule in book.rules] == [
        ("4", True, "The Pot There is one pot. See Rule 5.", 2),
        ("5", False, "Cups Cups are shared.", 1),
    ]
    assert [(each.line, each.text) for each in book.warnings] == [(2, ""), (2, "[Tea] [Cake] [Votes]")]


def test_plain_numbers_on_one_line_are_told_from_a_sentence_that_ends_in_one():
    text = "Immutable Rules 101. Tea is at four, under rule 102. Nobody is late. 102. There is cake. 103. It is shared."
    assert facts(text, "number", "text") == [
        ("101", "Tea is at four, under rule 102. Nobody is late."),
        ("102", "There is cake."),
        ("103", "It is shared."),
    ]


def test_a_long_heading_is_cut_and_a_wikis_table_keeps_its_caption():
    book = read_rules(f"== {'T' * 201} ==\nTea is sold to players.\n{{|\n|+ Prices\n! Cup !! Pot\n|-\n| 1 || 3\n|}}")
    assert (book.rules[0].title, [each.text for each in book.warnings]) == ("T" * 200, ["T" * 201])
    assert book.rules[0].text == "Tea is sold to players.\n\nPrices\n\n| Cup | Pot |\n| --- | --- |\n| 1 | 3 |"
