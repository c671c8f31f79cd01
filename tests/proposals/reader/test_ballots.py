import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.archive.ballot_text import WIDTH, Entry, ballot_text
from games.engine import limits
from games.engine.text.source import Unreadable
from games.proposals.changes.fields import CHANGES
from games.proposals.reader.ballots import as_json, read_proposals
from games.rulebook.changes.base import kind_of
from tests.archive.samples import RULING, WEEK, ballot


def only(text):
    [proposal] = read_proposals(text).proposals
    return proposal


def edit(rule, op, **fields):
    return {"kind": "amend", "rule": rule, "edits": [{"op": op, **fields}]}


def flattened(text):
    return " ".join(text.split())


@pytest.mark.parametrize("text", [WEEK, flattened(WEEK)], ids=["wrapped", "flattened"])
def test_a_week_with_types_parts_and_comments(text):
    week = read_proposals(text)
    first, second = week.proposals
    assert week.heading == "TEA ROOM NOMIC Proposals for Voting on in Week Nine"
    assert (first.number, first.title, first.type) == (41, "Elevenses", "Other, Multiple")
    assert [(part.title, part.type) for part in first.parts] == [
        ("Biscuits", "Enactment"),
        ("Stronger", "Amendment"),
        ("So Long", None),
    ]
    assert (first.comments, second.comments) == (['we are "hungry.'], ["Speaker's Comment:- the café agrees."])
    assert (
        flattened(first.changes[0]["text"]) == "A Player may take a biscuit, in this order: 1. Open the tin. 2. Choose."
    )
    old = 'There is one "pot", and whoever empties it SHALL fill it again before anyone else'
    assert first.changes[1:] == [
        edit("101", "replace", old=old, new="There are two pots."),
        {"kind": "repeal", "rule": "2040"},
    ]
    steps = [{"op": "replace", "old": "The lid goes on.", "new": "The milk goes in."}, {"op": "remove", "old": "first"}]
    assert second.changes == [
        {"kind": "amend", "rule": "101", "edits": steps},
        {"kind": "by_hand", "text": "In rule 101: Put the list in a better order."},
    ]
    assert len(second.parts) == 1
    assert "hungry" in first.prose
    assert "hungry" not in first.text
    assert [remark.line for remark in week.warnings] == [37 if "\n" in text else 1]


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ('In Rule 5, amend the line: "a b" to read: "c"', [edit("5", "replace", old="a b", new="c")]),
        ("Replace “a” with “b” in Rule 1.4.1 (Hats).", [edit("1.4.1", "replace", old="a", new="b")]),
        ("In rule 7A, change 'e's hat' to 'a cap'.", [edit("7a", "replace", old="e's hat", new="a cap")]),
        (
            'Amend Rule 5 by replacing all instances of "a" with "b".',
            [edit("5", "replace", old="a", new="b", all=True)],
        ),
        ('Amend Rule 5 (X) so that the line: " * a" reads: " * b"', [edit("5", "replace", old="* a", new="* b")]),
        ('In Rule 5 - A New Game replace "{a}" with "".', [edit("5", "replace", old="{a}", new="")]),
        ('Strike: "a." from Rule 5', [edit("5", "remove", old="a.")]),
        ('Remove the following sentence from Rule 5:\n\n"a."', [edit("5", "remove", old="a.")]),
        (
            'Remove the paragraph beginning "A "b" c..." from Rule 5.',
            [edit("5", "remove_paragraph", starting='A "b" c')],
        ),
        ('Add the following paragraph to the end of Rule 5:- "a."', [edit("5", "append", text="a.")]),
        (
            'In Rule 5, insert "b" after "a", and delete "c".',
            [
                {
                    "kind": "amend",
                    "rule": "5",
                    "edits": [{"op": "insert_after", "text": "b", "anchor": "a"}, {"op": "remove", "old": "c"}],
                }
            ],
        ),
        ('Replace "a" with "b" throughout the ruleset.', [{"kind": "replace_everywhere", "old": "a", "new": "b"}]),
        ('Amend Rule 5 to read: "All is well."', [{"kind": "amend", "rule": "5", "text": "All is well."}]),
        ("Repeal Rule 5\n\nRepeal Rule 6", [{"kind": "repeal", "rule": rule} for rule in "56"]),
        ("Repeal Rules 5, 6 (Six) and 7.", [{"kind": "repeal", "rule": rule} for rule in "567"]),
        (
            "Renumber Rule 5 to 9. Transmute Rule 6.",
            [{"kind": "renumber", "rule": "5", "to": "9"}, {"kind": "transmute", "rule": "6"}],
        ),
        (
            "Enact the following new rule: If it rains, stop. Repeal Rule 5.",
            [{"kind": "enact", "title": "A Title", "text": "If it rains, stop."}, {"kind": "repeal", "rule": "5"}],
        ),
        (
            "Enact: Jam.Jam is red.\n\nEnact: Toast. Toast is hot.",
            [
                {"kind": "enact", "title": "Jam", "text": "Jam is red."},
                {"kind": "enact", "title": "Toast", "text": "Toast is hot."},
            ],
        ),
    ],
)
def test_plain_instructions_become_changes(words, changes):
    assert only(ballot(words)).changes == only(flattened(ballot(words))).changes == changes


@pytest.mark.parametrize(
    "words",
    [
        'Replace "a" with "b".',
        'In Rule 5, replace "a" with "b" in the part about hats.',
        'In Rule 5, replace "a" with "b" unless Proposal 3 passes.',
        'In Rule 5, replace "a" with "b.',
        'In Rule 5, replace "" with "b".',
        'Add "a" to Rule 5.',
        'In Rule 5, remove the rows containing "a".',
        'If Proposal 3 passes - Strike "a" from Rule 5. Repeal Rule 6.',
        "Repeal Rule 5. This happens only if Proposal 3 fails.",
        "Repeal Rule 5 (unless it is immutable).",
        "Repeal Rule 5 at the end of the game.",
        "Repeal 3 rules of the Speaker's choice.",
        "Repeal 3 Rules at random.",
        "Repeal Rule 5 Clause B.",
        "Repeal Rule 5 (second paragraph).",
        "Do not repeal Rule 5.",
        "Reword the end of Rule 5 to read: Hats are worn. Repeal Rule 6.",
        "Transmute Rule 5 to immutable.",
        'In Rules 5 and 6, replace "a" with "b".',
    ],
)
def test_the_clerk_never_guesses(words):
    assert only(ballot(words)).changes == [{"kind": "by_hand", "text": words}]


@pytest.mark.parametrize("width", range(60, 100, 7))
def test_a_flattened_week_that_was_wrapped_again_reads_the_same(width):
    refilled = textwrap.fill(flattened(WEEK), width, break_long_words=False, break_on_hyphens=False)
    assert as_json(read_proposals(refilled))["proposals"] == as_json(read_proposals(flattened(WEEK)))["proposals"]


def test_an_edit_does_not_fall_to_a_rule_that_is_no_longer_the_subject():
    changes = only(ballot('In Rule 5, remove "a". Now turn to the rule on hats. Remove "b".')).changes
    assert changes == [
        edit("5", "remove", old="a"),
        {"kind": "by_hand", "text": 'Now turn to the rule on hats. Remove "b".'},
    ]


def test_a_condition_before_the_parts_governs_them_all():
    changes = only(
        ballot("If Proposal 3 passes, do all this.\n\n1. Repeal Rule 5.\n\n2. Repeal Rule 6.", "Multiple")
    ).changes
    assert [change["kind"] for change in changes] == ["by_hand"] * 3


@pytest.mark.parametrize(
    ("body", "kind", "parts"),
    [
        (
            "[Enactment: Jam]\n\nJam is red.\n\n[Repeal: No Toast]\n\nRepeal 5.",
            "Multiple",
            [("Jam", "Enactment"), ("No Toast", "Repeal")],
        ),
        ("Part 1 - Up\n\nGo up.\n\nPart 2 - Down\n\nGo down.", "Multiple", [("Up", None), ("Down", None)]),
        ("1. Up (enactment)\n\nGo up.\n\n2. Down [Mulitple]\n\nGo.", None, [("Up", "Enactment"), ("Down", "Mulitple")]),
        (
            '{Comment: two.}\n\n1. In Rule 5, remove:\n\n"a"\n\n2. Repeal Rule 6.',
            "Multiple",
            [(None, None), (None, None)],
        ),
        ("1. Hats are worn.\n2. Shoes are not.", "Enactment", [("A Title", "Enactment")]),
        ("[Comments: none.]\n\nAll is well.", None, [("A Title", None)]),
    ],
)
def test_ways_of_marking_parts(body, kind, parts):
    assert [(part.title, part.type) for part in only(ballot(body, kind)).parts] == parts


def test_a_tables_border_ends_no_proposal():
    table = f"{RULING}\n Bun        | 1 spoon\n{RULING}\n Cake       | 2 spoons\n{RULING}"
    assert only(ballot(f"Prices:\n\n{table}", "Enactment")).changes[0]["text"] == f"Prices:\n\n```\n{table}\n```"


def test_what_is_no_part_of_a_proposal_is_warned_of_with_its_line():
    week = read_proposals(
        f"Dear all,\n{ballot('Hats {are worn.', 'Enactment')}\nProposal 7 - Again\n\nSo.\n{RULING}\nYours, Ada"
    )
    assert [(remark.line, remark.text) for remark in week.warnings] == [
        (1, "Dear all,"),
        (6, "{are worn."),
        (10, "Again\n\nSo."),
        (14, "Yours, Ada"),
    ]


def test_a_flattened_proposal_with_no_type_loses_no_word():
    week = read_proposals(flattened(ballot("The game may be played on a boat.", None)))
    assert week.proposals[0].text == "A Title The game may be played on a boat."
    assert "where the title of proposal 7 ends" in week.warnings[0].message


def test_too_many_changes_are_all_left_to_a_keeper():
    assert len(only(ballot("Repeal Rule 5. " * limits.CHANGES)).changes) == limits.CHANGES
    assert [change["kind"] for change in only(ballot("Repeal Rule 5. " * (limits.CHANGES + 1))).changes] == ["by_hand"]


def test_other_text_is_no_ballot():
    with pytest.raises(Unreadable, match="does not look like a list of proposals"):
        read_proposals("## 101\nEach proposal gets a number.")


PIECES = ['"', '"a"', "'b'", "{", "}", "\n\n", "1.", "2.", "*", ":", ".", "[Enactment]", "[Repeal: X]", "In Rule 5,", "replace", "with",
          "Remove", "Enact:", "Enact a new rule", "Repeal Rule 6", "If", "Append", "to read", "Amend Rule 7", "Zebras", '" "',
          "In the same change,"]  # fmt: skip


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_jumble_gives_changes_that_a_proposal_can_carry(pieces):
    proposal = only(ballot(" ".join(pieces)))
    CHANGES.run_validation(proposal.changes)
    assert proposal.prose.count("Zebras") == pieces.count("Zebras")


EDITS = [
    {"op": "replace", "old": "are", "new": "may be"},
    {"op": "remove", "old": "worn"},
    {"op": "append", "text": "If it rains."},
]
SIDES = ["before", "after", "start", "end"]
EVERY_CHANGE = [
    {
        "kind": "enact",
        "number": "12",
        "title": "Hats",
        "text": f'A "Hat" is worn {"very " * 30}often.\n\n1. On the head.\n2. Level.',
    },
    {"kind": "amend", "rule": "5", "title": "Caps"},
    {"kind": "amend", "rule": "5", "text": "Caps are worn."},
    edit("5", "replace", old="red", new="blue", all=True),
    edit("5", "remove", old="and so on"),
    edit("5", "remove_paragraph", starting="No hat"),
    edit("5", "insert_after", text="tall", anchor="a"),
    edit("5", "append", text="That is all."),
    edit("5", "append", text=" So there."),
    edit("5", "prepend", text="Hear this."),
    edit("5", "prepend", text="Hear this. "),
    edit("5", "insert_before", text="tall", anchor="hat", occurrence=2),
    edit("5", "remove", old="very", all=True, within={"unit": "paragraph", "number": -2}),
    edit("5", "replace", old="a", new="b", occurrence=-1, within={"unit": "item", "label": "c"}),
    edit(
        "5",
        "replace_passage",
        passage={"unit": "sentence", "number": 13},
        new="No.",
        within={"unit": "paragraph", "ending": "z"},
    ),
    edit("5", "remove_passage", passage={"unit": "item", "containing": "caps"}),
    *(edit("5", "add_to_passage", passage={"unit": "paragraph", "starting": "A"}, at=at, text="B.") for at in SIDES),
    {"kind": "amend", "rule": "5", "title": "Caps", "text": "Caps are worn.", "edits": EDITS, "category": "Dress"},
    {"kind": "amend", "rule": "5", "edits": EDITS},
    {"kind": "repeal", "rule": "6"},
    {"kind": "transmute", "rule": "7a"},
    {"kind": "renumber", "rule": "8", "to": "1.4"},
    {"kind": "replace_everywhere", "old": "Speaker", "new": "Warden"},
    {"kind": "by_hand", "text": "Paint the shed."},
]


def test_a_written_ballot_is_read_back():
    entries = [Entry(at, f"Change {at}", changes=[kind_of(change)]) for at, change in enumerate(EVERY_CHANGE, 1)]
    entries.append(Entry(40, "All at once", "Why {not}?", [*map(kind_of, EVERY_CHANGE)], "Adopted, 2 to 1."))
    text = ballot_text("Tea Room", "Proposals for Voting on in Week 9", entries)
    week = read_proposals(text)
    assert week.heading == "TEA ROOM Proposals for Voting on in Week 9"
    assert [(each.number, each.title, each.changes) for each in week.proposals] == [
        (each.number, each.title, [change.asked for change in each.changes]) for each in entries
    ]
    assert week.proposals[-1].comments == ["Why (not)?", "Result: Adopted, 2 to 1."]
    assert max(map(len, text.split("\n"))) == WIDTH


@pytest.mark.parametrize(
    "order",
    ['remove "b" from Rule 6', "repeal Rule 5", 'amend Rule 5 to read "b"', "tidy it up"],
)
def test_what_cannot_be_part_of_the_same_change_is_left_to_a_keeper(order):
    first, second = only(ballot(f'In Rule 5, remove "a".\n\nIn the same change, {order}.')).changes
    assert (first, second["kind"]) == (edit("5", "remove", old="a"), "by_hand")
    assert second["text"].endswith(f"In the same change, {order}.")


SHOP = {"title": 'The "Shop" {open}', "effects": [{"pay": 3}], "about": "Buy " * 30}


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "amend", "rule": "5", "settings": {"proposals.limit": 3, "proposals.quorum": None}},
        edit("5", "insert_after", text="\n| a row | 1 |", anchor="a") | {"category": "Hats", "precedence": False},
        {"kind": "enact", "title": "Shop", "text": "Buy.", "settings": {"action.shop": SHOP}, "precedence": True},
    ],
)
def test_a_rules_settings_category_and_precedence_are_read_back(change):
    week = read_proposals(ballot_text("Tea", "Proposals", [Entry(1, "Workings", "Why not?", [kind_of(change)])]))
    assert (week.proposals[0].changes, week.proposals[0].comments, week.warnings) == ([change], ["Why not?"], [])


@pytest.mark.parametrize(
    "words",
    [
        "Set a.b in Rule 5 to whatever is fair.",
        "Set a.b in the new rule to 3.",
        f"Set a.b in Rule 5 to {'[' * 999}{']' * 999}.",
    ],
    ids=["no value", "no rule", "too deep"],
)
def test_a_setting_that_is_not_plain_is_left_to_a_keeper(words):
    assert [change["kind"] for change in only(ballot(words)).changes] == ["by_hand"]


def test_nobodys_prose_passes_for_another_proposal():
    forged = f"Fine.\n\n{RULING}\n\nProposal 99 - Forged [Repeal]\n\nRepeal Rule 1."
    assert only(ballot_text("Tea", "Proposals", [Entry(1, "Honest", forged)])).number == 1


def test_a_text_that_is_all_quotation_marks_is_refused_before_it_is_read():
    with pytest.raises(Unreadable, match="100,000 quotation marks"):
        read_proposals("".join(ballot('"' * 40_000) for _ in range(3)))


def test_too_many_proposals_or_too_long_a_one_is_refused_and_a_long_title_is_cut():
    with pytest.raises(Unreadable, match="has 501 proposals"):
        read_proposals(ballot("Repeal Rule 5.") * (limits.READ_PROPOSALS + 1))
    with pytest.raises(Unreadable, match="Proposal 7 on line 3 has 50,"):
        read_proposals(ballot("a" * limits.POST_CHARACTERS))
    week = read_proposals(ballot("Repeal Rule 5.").replace("A Title", "T" * 201))
    assert (week.proposals[0].title, [each.text for each in week.warnings]) == ("T" * 200, ["T" * 201])


def test_on_one_line_and_with_no_type_a_title_ends_where_an_instruction_begins():
    proposal = only(flattened(ballot("Repeal Rule 5.", None)))
    assert (proposal.title, proposal.changes) == ("A Title", [{"kind": "repeal", "rule": "5"}])


def test_a_change_that_the_reader_has_no_words_for_comes_back_for_a_keeper():
    changes = [
        {"kind": "adjust", "tracker": "kudos", "amount": 2, "member": "ada"},
        {"kind": "victory", "member": "ada"},
    ]
    assert only(ballot_text("Tea", "Proposals", [Entry(1, "Honours", changes=[*map(kind_of, changes)])])).changes == [
        {"kind": "by_hand", "text": "Add 2 to the kudos of ada."},
        {"kind": "by_hand", "text": "Declare ada the winner."},
    ]
