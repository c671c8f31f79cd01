import pytest

from games.archive.readers.rulesets.parser import read_rules


def facts(text, *names):
    rules = read_rules(text).rules
    if len(names) == 1:
        return [getattr(rule, names[0]) for rule in rules]
    return [tuple(getattr(rule, name) for name in names) for rule in rules]


@pytest.mark.parametrize("pair", [("3-1", "3-2"), ("4E14", "4E15"), ("ix", "X"), ("-8", "-7"), ("B.1", "B.2")], ids=str)
@pytest.mark.parametrize(
    "layout",
    [
        "## Rule {}: Hats\n\n### Colour\n\nThey are red.\n\n### Size\n\nThey are large.\n\n",
        "**Rule {}.** Hats are worn.\n\n",
        "Rule {}. Hats are worn.\n\n",
        "Rule {}/2(m) : Hats\nThey are worn.\n",
        "== Rule {} ==\nHats are worn.\n",
        "[#{}](rules/one.md)\n> Hats are worn.\n\n",
        "---\nrule: {}\n---\nHats are worn.\n\n",
        f"{'-' * 70}\nRule {{}}/0 (Power=1)\nHats\n\n      They are worn.\n\n",
    ],
    ids=lambda layout: layout[:12],
)
def test_every_form_of_number_is_kept_in_every_layout(layout, pair):
    assert facts("".join(map(layout.format, pair)), "number") == list(pair)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 1-1 Hats\nThey are worn.\n## 1-2 Shoes\nThey are not.", ["1-1", "1-2"]),
        ("1-1. Hats are worn.\n\n1. Lift one.\n\n1-2. Shoes are not.", ["1-1", "1-2"]),
        ("4E1. Hats are worn.\n\n4E2. Shoes are not.", ["4E1", "4E2"]),
        ("-2. Hats are worn.\n\n-1. Shoes are not.\n\n0. Nor are gloves.", ["-2", "-1", "0"]),
        ("## I. Hats\nThey are worn.\n## II. Shoes\nThey are not.", ["I", "II"]),
        ("I. Hats are worn.\n\nII. Shoes are not.\n\nIII. Nor are gloves.", ["I", "II", "III"]),
        ("**i.** Hats are worn.\n\n**ii.** Shoes are not.", ["i", "ii"]),
        ("**i.** Hats are worn.\n\n**101.** Shoes are:\n\n**ii.** not.\n\n**102.** So.", ["i", "101", "102"]),
        ("## ii. Hats\nThey are worn.\n## 1. Shoes\nThey are not.", ["ii", "1"]),
        ("## Rule −5\nHats are worn.\n## Rule 1–2\nShoes are not.", ["-5", "1-2"]),
        ("1. Find players.\n2. Pick a day.\n\n## Part one\n\n101. Hats are worn.\n\n102. So.", ["101", "102"]),
        ("---\nid: 3\n---\n## 101 Hats\nThey are worn.\n## 102 Shoes\nThey are not.", ["101", "102"]),
        ("## Article 1: Hats\nThey are worn.\n## Article 2: Shoes\nThey are not.", ["1", "2"]),
        ("## I. Immutable Rules\n101. Hats are worn.\n## II. Mutable Rules\n201. Shoes are not.", ["101", "201"]),
        ("## Hats\nThey are worn.\n## 2d6 rolls\nThey decide.", [None, None]),
        ("## 2020-01-05\nHats are worn.\n## 2020-01-06\nShoes are not.", [None, None]),
        ("## I like hats\nThey are worn.\n## V for victory\nIt is won.", [None, None]),
        ("## 5 Dice\nRoll one:\n\n**1-3** nothing happens.\n\n**4-6** you win.", ["5"]),
    ],
)
def test_a_rare_number_needs_no_word_before_it_where_nothing_else_can_be_meant(text, expected):
    assert facts(text, "number") == expected


@pytest.mark.parametrize(
    "layout",
    [
        "**{}.** *{}.* Hats are worn.",
        "**{}** _{}_ Hats are worn.",
        "{}. *{}.* Hats are worn.",
        "{}. {}: Hats are worn.",
        "{}. ({}) Hats are worn.",
        "## Rule {} - {}\n\nHats are worn.",
        "## {} *{}*\n\nHats are worn.",
        "## {}\n\n*{}*\n\nHats are worn.",
        "## {}\n\n**Type:** {}\n\nHats are worn.",
    ],
)
def test_mutability_is_no_title_and_no_part_of_the_text(layout):
    text = f"{layout.format(101, 'Immutable')}\n\n{layout.format(201, 'mutable')}"
    assert facts(text, "title", "mutable", "text") == [(None, False, "Hats are worn."), (None, True, "Hats are worn.")]


def test_a_title_may_stand_beside_the_mutability_and_a_sentence_may_begin_with_the_word():
    text = "**101.** *immutable.* *Hats.* They are worn.\n\n**102.** *Immutable* rules come first."
    assert facts(text, "title", "mutable", "text") == [
        ("Hats", False, "They are worn."),
        (None, None, "*Immutable* rules come first."),
    ]


@pytest.mark.parametrize("first", [1, 101])
@pytest.mark.parametrize(
    "opening",
    [
        "# To do\n\n1. Find a room.\n2. Buy some hats.\n3. Write to everyone.\n\n# Hat Nomic\n\n",
        "# Welcome\n\n1. Fork this page, which takes a minute.\n\n2. Add your name.\n\n# The rules\n\n",
        "1. Find a room\n2. Buy some hats\n\n## Hat Nomic\n\n",
        "Setting up:\n\n1. Find a room.\n2. Buy some hats.\n\nInitial Rules\n\n",
    ],
)
def test_a_list_of_things_to_do_above_the_rules_is_left_out_with_a_warning(opening, first):
    book = read_rules(f"{opening}{first}. Players wear hats.\n\n{first + 1}. Players wear no shoes.")
    assert [rule.text for rule in book.rules] == ["Players wear hats.", "Players wear no shoes."]
    assert any("2. " in remark.text for remark in book.warnings)


def test_rules_that_count_from_one_stay_though_later_ones_jump():
    text = "## Core rules\n\n1. Hats are worn.\n2. Shoes are not.\n\n## Later rules\n\n301. Gloves are optional."
    assert facts(text, "number") == ["1", "2", "301"]


CONTENTS = """\
# Lighthouse Nomic

## Contents

* [**4. The lamp**](#lamp)
    * [**4.1. Oil**](#oil)
    * [**4.3. Wicks**](#wicks)
* [**5. Ships**](#ships)

## <a name='lamp'/> The lamp

Players light it.

### Oil

Players buy it.

### Wicks

Players trim them.

## Ships

Players sail them.
"""


def test_unnumbered_headings_take_their_numbers_from_the_list_of_contents():
    assert facts(CONTENTS, "number", "title", "category") == [
        ("4", "The lamp", None),
        ("4.1", "Oil", None),
        ("4.3", "Wicks", None),
        ("5", "Ships", None),
    ]


def test_a_list_of_contents_that_counts_afresh_at_each_level_gives_only_the_outline():
    text = CONTENTS.replace("4.1.", "4.").replace("4.3.", "5.")
    assert facts(text, "number", "place") == [(None, (1,)), (None, (1, 1)), (None, (1, 2)), (None, (2,))]


def test_front_matter_gives_a_rule_its_facts_and_the_rest_is_warned_of():
    text = (
        '---\nRule: 7\nTitle: "Hats: a rule"\nMutable: no\nCategory: Dress\nAuthor: Ada\n---\n# Rule\nHats are worn.\n'
        "## Size\nAny.\n# Thanks\nTo Bob.\n\n---\nid: 8\nstatus: Repealed\n---\nShoes are worn."
    )
    assert facts(text, "number", "title", "mutable", "category", "text") == [
        ("7", "Hats: a rule", False, "Dress", "Hats are worn.\n## Size\nAny.")
    ]
    assert [remark.line for remark in read_rules(text).warnings] == [6, 12, 16]


def test_each_of_several_files_is_a_rule_numbered_by_its_name_its_heading_or_its_fields():
    files = {
        "README.md": "# Hat Nomic\nWelcome.",
        "rules/007-red-hats.md": "To wear one:\n\n1. Lift it.\n2. Drop it.",
        "rule8.md": "# Shoes\nThey are not worn.\n## Boots\nNor are these.",
        "gloves.md": "# Rule 9 (Immutable)\nThey are optional.",
        "10": "id: 10\nname: Belts\ntext: |\n  They are tight.\n\n  Very tight.",
        "11.txt": "11. Socks are a private matter.",
        "12.md": "**12** *Ties*\n\nThey are knotted.",
        "scarves.txt": "They are long.",
        "later.md": "## 20 Capes\nThey swirl.\n## 21 Veils\nThey hide.",
    }
    text = "\n".join(f"==> {name} <==\n{words}\n" for name, words in files.items())
    assert facts(text, "number", "title", "text") == [
        ("7", "Red hats", "To wear one:\n\n1. Lift it.\n2. Drop it."),
        ("8", "Shoes", "They are not worn.\n## Boots\nNor are these."),
        ("9", "Gloves", "They are optional."),
        ("10", "Belts", "They are tight.\n\nVery tight."),
        ("11", None, "Socks are a private matter."),
        ("12", "Ties", "They are knotted."),
        (None, "Scarves", "They are long."),
        ("20", "Capes", "They swirl."),
        ("21", "Veils", "They hide."),
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("# hatbot\n## Installation\nIt counts players' votes.\n## Usage\nRun it on the rules.", "a program's manual"),
        ("## Soup\nBoil the leeks.\n## Bread\nKnead it well.", "few of its parts"),
        ("A long essay. " * 200 + "\n\n## Rule 1\nPlayers vote.", "most of it"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_that_hardly_looks_like_a_ruleset_is_warned_of_first(text, reason):
    assert reason in read_rules(text).warnings[0].message


def test_a_ruleset_in_another_language_is_not_doubted():
    assert not read_rules("101. Jeder hat einen Hut.\n\n102. Niemand hat Schuhe.").doubt
