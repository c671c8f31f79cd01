"""Instructions as players write them. Each story gives a rule, a proposal, and the rule as it should come out."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from games.proposals.reader import grammar
from games.proposals.reader.ballots import House, read_one
from games.proposals.reader.terminals import TERMINALS
from games.rulebook.text import edits
from games.rulebook.text.word_search import NoMatch

HOUSE = House({"5": "The Pot", "6": "Cups", "7": "Cups", "8": "Active Players", "4E14": "Eras"})
POT = "There is one pot. It is brown.\n\nThe pot is warmed first. Mr. Ada does that.\n\nNobody hides the pot."
LIST = "Tea is taken:\n\n- with milk;\n- with lemon; or\n- plain.\n\nThat is all."


def changes(words, house=HOUSE):
    return read_one(dedent(words), "A Title", house).changes


def after(words, text=POT):
    for change in changes(words):
        assert (change["kind"], change.get("rule")) == ("amend", "5"), change
        text = edits.apply(change.get("text", text), change.get("edits", ()), 10_000)
    return text


def is_left_whole(words):
    [change] = changes(words)
    return change["kind"] == "by_hand" and change["text"].split() == words.split()


@pytest.mark.parametrize(
    "words",
    [
        'Amend Rule 5 by replacing "one pot" with "two pots".',
        "Amend R5 by replacing {one pot} with { two pots }.",
        "amend rule 5 (The Pot) by replacing {{{\none pot\n}}} with {{{\ntwo pots\n}}}",
        'Amend "The Pot" by replacing the text “one\npot” with the following: “two pots”',
        "Amend the rule entitled 'the pot' by changing <<one pot>> to read <<two pots>>.",
        "Amend Rule 5/3, The Pot, by replacing:\n  one\n  pot\nwith:\n  two pots",
        'Amend 5, "The Pot", by replacing this text:\n\n    "one pot"\n\nwith this text:\n\n    "two pots".',
        "In rule 5, change\n> one pot\nto\n> two pots",
        "In %the-pot, replace\n```\none pot\n```\nwith\n```\ntwo pots\n```",
        "Amend Rule 5 by replacing:\n\n---\none pot\n---\n\nwith:\n\n---\ntwo pots\n---",
        "Amend Rule 5 by replacing:\n\none pot\n\nwith:\n\ntwo pots\n\n[It never goes round.]",
        '[Why? Repeal Rule 6, if you must.]\n\nReplace `one pot` with `two pots` in R5.\n\n(Thanks, "Bob".)',
        '```\nAmend Rule 5 by replacing "one pot" with "two pots".\n```',
        'Amend Rule 5 by replacing "one pot" with "two pots".\n\nComment: if you ask me,\nit is time.',
    ],
)
def test_ways_to_quote_and_to_name_a_rule(words):
    assert after(words) == POT.replace("one pot", "two pots")


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        ('replacing the first paragraph with "No."', "There is one pot. It is brown.", "No."),
        ('replacing the final paragraph with the following: "No."', "Nobody hides the pot.", "No."),
        ('replacing the 2nd sentence with "It is blue."', "It is brown.", "It is blue."),
        ("deleting the last sentence of the second paragraph", " Mr. Ada does that.", ""),
        ("deleting the penultimate paragraph", "The pot is warmed first. Mr. Ada does that.\n\n", ""),
        ('removing the sentence beginning "There is..."', "There is one pot. ", ""),
        ('removing the paragraph that ends with "hides the pot"', "\n\nNobody hides the pot.", ""),
        ('replacing the sentence containing "warmed" with "It is cold."', "The pot is warmed first.", "It is cold."),
        ('replacing "pot" with "urn" in the last paragraph', "hides the pot", "hides the urn"),
        ('replacing the second instance of "pot" with "urn"', "The pot", "The urn"),
        ('replacing each instance of "pot" with "urn"', "pot", "urn"),
        ('deleting every occurrence of "is"', " is", ""),
        ('deleting " first"', " first", ""),
        ('inserting "dark" before "brown"', "brown", "dark brown"),
        ('inserting ", always," immediately following "warmed"', "warmed", "warmed, always,"),
        ('appending the sentence "Ever."', "hides the pot.", "hides the pot. Ever."),
        ('appending the following paragraph: "Ever."', "hides the pot.", "hides the pot.\n\nEver."),
        ('prepending "Listen."', "There is", "Listen.\n\nThere is"),
        ('adding "Listen." at the start of the second paragraph', "The pot is", "Listen. The pot is"),
        ('appending to the paragraph beginning "There" the sentence "So."', "brown.", "brown. So."),
        ('inserting the following paragraph after the first paragraph: "So."', "brown.", "brown.\n\nSo."),
        ('adding a paragraph before the one beginning "Nobody" which reads: "So."', "Nobody", "So.\n\nNobody"),
        ('adding the sentence "So." before the sentence that begins "It is"', "It is", "So. It is"),
        ('inserting a paragraph break before "It is"', " It is", "\n\nIt is"),
    ],
)
def test_places(step, old, new):
    assert after(f"Amend Rule 5 by {step}.") == POT.replace(old, new)


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        ('removing the list item beginning "with lemon"', "- with lemon; or\n", ""),
        ('removing the list item "lemon"', "- with lemon; or\n", ""),
        ('replacing the last item with "black."', "- plain.", "- black."),
        ('adding the item "with honey;" after the first list item', "milk;", "milk;\n- with honey;"),
        ('replacing the first paragraph with "Tea is drunk:"', "taken", "drunk"),
        ('inserting the paragraph "Or not." after the first paragraph', "plain.", "plain.\n\nOr not."),
        ("deleting the first paragraph", LIST.removesuffix("That is all."), ""),
    ],
)
def test_places_in_a_list(step, old, new):
    assert after(f"Amend Rule 5 by {step}.", LIST) == LIST.replace(old, new)


@pytest.mark.parametrize(
    ("step", "text", "why"),
    [
        ("deleting the second paragraph", LIST, "not clear which is the second paragraph"),
        ('replacing the first paragraph with "No tea."', LIST, "A list follows the first paragraph"),
        ('adding the item "Stir." after item 1', "1. Pour.\n2. Drink.", "the new item has no number"),
        ("deleting the ninth sentence", POT, "there are too few"),
        ('deleting the sentence containing "pot"', POT, "More than one passage"),
        ('replacing "brown" with "blue" in the last paragraph', POT, '"brown" is not in the last paragraph'),
        ('deleting the fourth instance of "pot"', POT, "that many times"),
    ],
)
def test_a_place_that_is_not_certain_is_not_guessed(step, text, why):
    with pytest.raises(NoMatch, match=why):
        after(f"Amend Rule 5 by {step}.", text)


def test_a_passage_is_the_one_that_voters_saw_wherever_it_has_moved():
    [change] = changes('Amend Rule 5 by replacing the first paragraph with "No."')
    as_proposed = edits.AsProposed(POT, [None])
    moved = edits.attempt(f"Listen.\n\n{POT}", change["edits"], 10_000, as_proposed)
    assert moved.text.startswith("Listen.\n\nNo.\n\nThe pot")
    reworded = edits.attempt(POT.replace("brown", "blue"), change["edits"], 10_000, as_proposed)
    assert reworded.problem == "What was the first paragraph has changed since this was written."


@pytest.mark.parametrize(
    "words",
    [
        'Amend Rule 5 by replacing "brown" with "blue" and by deleting " first".',
        'Amend Rule 5 by, as a single amendment:\n\n* Replacing "brown"\nwith "blue"\n\n[Nicer.]\n\n* Deleting " first".',
        'Amend Rule 5 by 1) replacing "brown" with "blue"; and 2) deleting " first".',
        'Amend Rule 5 as follows:\n\n  Replace:\n    brown\n  with:\n    blue\n\n  Delete " first".',
        'Amend Rule 5 by replacing:\n  brown\nwith:\n  blue\n\nand by deleting " first".',
        'Replace "brown" with "blue" and remove " first" in Rule 5.',
    ],
)
def test_several_steps_are_one_change(words):
    assert len(changes(words)) == 1
    assert after(words) == POT.replace("brown", "blue").replace(" first", "")


@pytest.mark.parametrize(
    "words",
    [
        "Amend Rule 5 by replacing { a } with { b } where that reads better.",
        'Amend Rule 5 by replacing "a" with "b" and by tidying up.',
        'Amend Rule 5 as follows:\n\n1. Replace "a" with "b".\n2. Tidy up.\n3. Delete "c".',
        'Amend Rule 5 by replacing "a" [or "c"] with "b".',
        'Amend Rule 5 by replacing "a" with "b" [but not the second time].',
        'Amend Rule 5 by adding the following paragraph:\n\n"Repeal Rule 6."',
        'Amend "Cups" by deleting "a".',
        'Amend Rule 6 by appending "s" to "The Pot".',
        'Add a new rule "Seats":\nI hope that this is fair.\n\n> Sit.',
        "Repeal Rule 6.\n\nThis proposal depends on #3.",
        'Amend "Saucers" by deleting "a".',
        'Amend Rule 5 (Active Players) by deleting "a".',
        'Replace Rule 5 "one pot" with "two pots".',
        'Amend Rule 5 by deleting "a".\n\nIf Proposal 3 fails, this proposal has no effect.',
        'Amend Rule 5 by deleting "a".\n\nThis takes effect on Monday.',
        '(Only if Proposal 3 passes.)\n\nAmend Rule 5 by deleting "a".',
        "Give Ada a hat if she agrees to the following.\n\nRepeal Rule 6.",
        "Amend Rule 5 to read:\n\nTea is hot.\n\nI hope that you like it.",
        "Amend Rule 5 to read:\n\n  Tea is hot.\n\n  Repeal Rule 6.",
    ],
)
def test_what_is_unclear_is_left_with_its_words_whole(words):
    assert is_left_whole(words)


@pytest.mark.parametrize(
    "words",
    [
        "Depends on #11.\nRepeal Rule 6.",
        "Requires: Proposal 11\n\nRepeal Rule 6.",
        "This proposal is conditional on Proposal 11.\n\nRepeal Rule 6.",
        "Assuming that 11 passes, do the following.\n\nRepeal Rule 6.",
        "In the event that 11 passes, repeal Rule 5. Then repeal Rule 6.",
        "Repeal Rule 6. Unless Ada objects.",
        "Repeal Rule 6.\n\n(Only if Proposal 11 passes.)",
        "Repeal Rule 6. If Proposal 11 fails, do not.",
        "Repeal Rule 6. Do this after the next round.",
        "Repeal Rule 6. Effective 1 March.",
        "Repeal Rule 6 (next week).",
        "Repeal Rule 6 - after the round ends.",
        'In Rule 5, delete "a" - if Ada agrees.',
        "Repeal Rule 6.\n\nOR\n\nRepeal Rule 5.",
        "Do one of the following.\n\nRepeal Rule 6.\n\nRepeal Rule 5.",
        "1. Cups [Repeal]\nRepeal Rule 6.\n\n2. When [Other]\nThis proposal has no effect unless Ada agrees.",
    ],
)
def test_a_condition_or_a_choice_holds_back_all_that_it_may_govern(words):
    assert is_left_whole(words)


def test_headers_end_at_a_condition():
    assert [change["kind"] for change in changes("Title: Cups\nDepends on: 11\n\nRepeal Rule 6.")] == ["by_hand"]


@pytest.mark.parametrize("piece", ["(b)", " (b)", "(B)", "(2)", " (ii)", " (the bit about tea)", ' "It is brown."'])
def test_a_piece_of_a_rule_is_not_taken_for_the_whole(piece):
    assert is_left_whole(f"Repeal Rule 5{piece}.")
    assert is_left_whole(f'Amend Rule 5{piece} to read "No."')


@pytest.mark.parametrize(
    "rest",
    [
        '"Sit." I like it.',
        '"Sit.", unless 11 passes.',
        "{Sit.} [I like it.]",
        "Sit.\n[I like it.]",
        "Sit.\n\nNote: I like it.",
        "Sit.\n\n--\nAda",
        "Sit.\n\nThis proposal has no effect unless 11 passes.",
        "Sit.\n\nTransmute Rule 5.",
        'Sit.\n\nAppend "So." to Rule 5.',
        "Sit.\n\nIf 11 passed, repeal Rule 5.",
    ],
)
def test_words_that_may_be_the_authors_are_not_enacted(rest):
    assert is_left_whole(f"Enact a new rule:\n\n{rest}")


@pytest.mark.parametrize("rest", ['"Sit."\n[I like it.]', "Sit.\n\nComment: I like it.", '"Sit."\n\n[Why]'])
def test_a_note_after_a_new_rule_is_a_note(rest):
    assert changes(f"Enact a new rule:\n\n{rest}") == [{"kind": "enact", "title": "A Title", "text": "Sit."}]


def test_a_joined_step_that_names_the_rule_leaves_the_passage():
    words = 'In the first paragraph of Rule 5, delete "one" and add "So." to the end of the rule.'
    assert after(words) == POT.replace("one ", "") + "\n\nSo."


def test_a_count_that_an_earlier_step_upsets_is_not_guessed():
    assert is_left_whole("Amend Rule 5 by deleting the first paragraph and deleting the second paragraph.")
    backwards = "Amend Rule 5 by deleting the second paragraph and deleting the first paragraph."
    assert after(backwards) == "Nobody hides the pot."


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ('In the first paragraph of Rule 5, delete "It is brown." and add "So." at the end.', "It is brown.", "So."),
        ('Amend the last paragraph of Rule 5 by replacing "pot" with "urn".', "hides the pot", "hides the urn"),
        ('In Rule 5, append "So." to the beginning.', "There", "So.\n\nThere"),
        ("Amend Rule 5 by deleting its first sentence.", "There is one pot. ", ""),
        ("Rule 5 is amended by deleting sentence 2.", " It is brown.", ""),
        ('In Rule 5, replace every "pot" with "urn".', "pot", "urn"),
        ('In Rule 5, replace "pot" with "urn" in each instance.', "pot", "urn"),
        ('In Rule 5, replace the first "pot" with "urn".', "one pot", "one urn"),
        ('In Rule 5, insert "big" before each instance of "pot".', "pot", "big pot"),
        ('Amend Rule 5 by adding a new last paragraph: "So."', "hides the pot.", "hides the pot.\n\nSo."),
        ("Replace the following in %the-pot:\n> brown\nwith:\n> blue", "brown", "blue"),
    ],
)
def test_places_in_other_wordings(words, old, new):
    assert after(words) == POT.replace(old, new)


@pytest.mark.parametrize("words", ["Rule 8 is hereby repealed.", "Remove the %active-players rule section."])
def test_other_ways_to_repeal(words):
    assert changes(words) == [{"kind": "repeal", "rule": "8"}]


def test_a_condition_on_something_else_leaves_the_amendment_alone():
    amendment, gift = changes('Amend Rule 5 by deleting "a".\n\nAda gains a hat, unless she has one.')
    assert (amendment["kind"], gift) == ("amend", {"kind": "by_hand", "text": "Ada gains a hat, unless she has one."})


@pytest.mark.parametrize(
    ("words", "made"),
    [
        ("Amend R5 to read, in whole:\n\n  \"Tea\" is hot.\n\n  [So is this.]\n\n[But not this.]",
         [{"kind": "amend", "rule": "5", "text": '"Tea" is hot.\n\n[So is this.]'}]),
        ("Replace %active-players with:\n> One.\n>\n> - Two [sic].", [{"kind": "amend", "rule": "8", "text": "One.\n\n- Two [sic]."}]),
        ('Add a new rule "Seats" (%seats):\n> Sit.', [{"kind": "enact", "title": "Seats", "text": "Sit."}]),
        ("Add a new rule (%window-seats);\n> Sit.\n\n> Look out.", [{"kind": "enact", "title": "Window seats", "text": "Sit.\n\nLook out."}]),
        ("Change rule 8 (%active-players) to this:\n```\nAll are.```", [{"kind": "amend", "rule": "8", "text": "All are."}]),
        ('Append to "The Pot":\n> So.\nRemove rule 8 %active-players.',
         [{"kind": "amend", "rule": "5", "edits": [{"op": "append", "text": "So."}]}, {"kind": "repeal", "rule": "8"}]),
        ("Enact a new rule:\n\nSit [or stand].\n\n[A note.]\n\nEat.", [{"kind": "enact", "title": "A Title", "text": "Sit [or stand].\n\nEat."}]),
        ('Repeal "Active Players", and retitle R5 to "The Urn".',
         [{"kind": "repeal", "rule": "8"}, {"kind": "amend", "rule": "5", "title": "The Urn"}]),
        ("Repeal the following rules:\n\n- Rule 4E14 (Eras)\n- R6", [{"kind": "repeal", "rule": "4E14"}, {"kind": "repeal", "rule": "6"}]),
    ],
)  # fmt: skip
def test_whole_rules(words, made):
    assert changes(words) == made


def test_braces_are_comment_only_where_the_game_says_so_and_no_quotation_is_expected():
    words = "{Long overdue.}\n\nAmend Rule 5 by replacing { a } with { b }. {Thanks.}"
    replaced = {"kind": "amend", "rule": "5", "edits": [{"op": "replace", "old": "a", "new": "b"}]}
    assert changes(words, House(braces_are_comments=True)) == [replaced]
    assert {"kind": "by_hand", "text": "{Long overdue.}"} in changes(words)


def test_the_grammar_uses_every_name_that_it_has_and_no_other():
    source = grammar.NOTATION_FILE.read_text(encoding="utf-8")
    lines = [line for line in source.splitlines() if line.startswith(" ")]
    used = set(re.findall(r"<(?:\w+:)?([\w-]+)>", "\n".join(lines)))
    used |= set(re.findall(r"goes_on=([\w-]+)", source))
    entries = {
        "statement",
        "repeal",
        "another-repeal",
        "scope",
        "and-then",
        "same-change",
        "step",
        "another-pair",
        "detail",
        "award",
        "lead-in",
        "near-miss",
    }
    assert used | entries == grammar.PHRASES.keys() | TERMINALS.keys()


def test_every_instruction_in_the_manual_is_understood():
    page = (Path(__file__).parents[3] / "docs/in-words.md").read_text(encoding="utf-8")
    examples = re.findall("`([^`]+)`", "\n".join(line for line in page.splitlines() if line.startswith("|")))
    assert len(examples) > 20
    assert [words for words in examples if "by_hand" in {change["kind"] for change in changes(words)}] == []
