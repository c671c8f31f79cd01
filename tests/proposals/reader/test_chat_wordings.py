"""Proposals as players write them in a chat: with reasons, asides and Markdown."""

import pytest

from games.proposals.reader.awards import Scores
from games.proposals.reader.ballots import House, read_one, read_proposals
from tests.proposals.reader.test_phrases import HOUSE, POT, after, changes, is_left_whole

MEMBERS = {"ada": "Ada", "big bob": "Big Bob"}
SCORES = Scores({"points": "Points", "gold": "Gold coins"}, lambda name: MEMBERS.get(name.lower()), allows_scripts=True)
SCORED = House(HOUSE.titles, scores=SCORES)


def repeals(*rules):
    return [{"kind": "repeal", "rule": rule} for rule in rules]


@pytest.mark.parametrize(
    "words",
    [
        "I propose that we repeal rule 6.",
        "I move to repeal Rule 6",
        "Let's repeal rule 6, because nobody uses it.",
        "Repeal rule 6 since we have mugs now",
        "Repeal **Rule 6**.",
        "**Repeal Rule 6.**",
        "**Repeal** Rule 6",
        "Repeal *Rule 6*",
    ],
)
def test_an_opening_a_reason_or_bold_type_changes_nothing(words):
    assert changes(words) == repeals("6")


@pytest.mark.parametrize(
    "words",
    [
        "Repeal Rule 6, because it is dull, but keep its last sentence.",
        "Repeal Rule 6, since it is dull, unless Ada objects.",
        "Repeal Rule 6 because it is dull and amend the next to suit.",
        "I propose that we never repeal Rule 6.",
        "I propose that if Ada agrees we repeal Rule 6.",
    ],
)
def test_more_than_a_reason_is_left_to_a_person(words):
    assert is_left_whole(words)


@pytest.mark.parametrize(
    "words",
    [
        "In **Rule 5**, replace «one pot» with « two pots ».",
        'Amend **Rule 5** (The Pot) by replacing "one pot" with "two pots".',
    ],
)
def test_guillemets_and_a_rule_in_bold(words):
    assert after(words) == POT.replace("one pot", "two pots")


@pytest.mark.parametrize("opening", ["New rule:", "**New rule:**", "**New rule**:", "I propose a new rule:"])
@pytest.mark.parametrize("text", ["**Hats** are worn.", '"**Hats** are worn."'])
def test_a_new_rule_needs_no_verb_and_keeps_its_own_bold_type(opening, text):
    assert changes(f"{opening} {text}") == [{"kind": "enact", "title": "A Title", "text": "**Hats** are worn."}]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("aside", ["This should be fun.", "I think we need it.", "Thoughts?", "Also give Ada a hat."])
def test_an_unquoted_rule_ends_where_its_author_speaks(gap, aside):
    rule, rest = changes(f"Enact a new rule: Hats are worn. They are red.{gap}{aside}")
    assert (rule["text"], rest) == ("Hats are worn. They are red.", {"kind": "by_hand", "text": aside})


def test_words_that_a_rule_quotes_are_not_its_authors():
    text = 'A player resigns by saying "Enough. I think I will go." in the thread.'
    assert [change["text"] for change in changes(f"New rule: {text}")] == [text]


@pytest.mark.parametrize("rules", ["5-7", "5–7", "5 - 7", "5 to 7", "5 through 7 inclusive", "5 and 6-7"])
def test_a_range_of_rules(rules):
    assert changes(f"Repeal Rules {rules}.") == repeals("5", "6", "7")


def test_a_range_is_read_only_where_it_can_mean_nothing_else():
    def kinds(*numbers):
        return [change["kind"] for change in changes("Repeal Rules 5-7.", House(dict.fromkeys(numbers, "Tea")))]

    assert kinds("5", "7", "50") == ["repeal", "repeal"]
    assert kinds("5", "6") == kinds("5", "7", "7a") == kinds("5", "5.1", "7") == kinds() == ["by_hand"]
    assert changes("Repeal Rules 5-7.", House(dict.fromkeys(["5", "7", "5-7"], "Tea"))) == repeals("5-7")


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Remove the first two paragraphs of Rule 5.", "Nobody hides the pot."),
        ("In Rule 5, delete the last 2 paragraphs.", "There is one pot. It is brown."),
        ('Replace the first two paragraphs of Rule 5 with "Tea."', "Tea.\n\nNobody hides the pot."),
        ('Replace the last two paragraphs of Rule 5 with "Tea."', "There is one pot. It is brown.\n\nTea."),
        ("Remove the first two sentences of Rule 5.", POT.partition("\n\n")[2]),
    ],
)
def test_a_run_of_passages(words, left):
    assert after(words) == left


def test_a_count_after_a_run_is_not_guessed():
    assert is_left_whole("In Rule 5, delete the first two paragraphs and delete the third paragraph.")


@pytest.mark.parametrize(
    ("words", "member", "tracker", "amount"),
    [
        ("Give ada 5 points.", "Ada", "points", "5"),
        ("Award one gold coin to Big Bob.", "Big Bob", "gold", "1"),
        ("@Ada loses 2 points", "Ada", "points", "-2"),
    ],
)
def test_an_award(words, member, tracker, amount):
    assert changes(words, SCORED) == [{"kind": "adjust", "member": member, "tracker": tracker, "amount": amount}]


@pytest.mark.parametrize(
    "words",
    [
        "Give Cy 5 points.",
        "Give Ada 5 points and Cy 3 gold.",
        "Give Ada 5 points and Big Bob 3.",
        "Give Ada 5 points and Big Bob 3 gold each week.",
        "Give Ada 5 points or Big Bob 3 gold.",
        "Give Ada 5 points and 3 gold to Big Bob.",
        "Give Ada and Big Bob 5 points.",
        "Give everyone 5 points and Ada 3 points.",
        "Take 2 points from Ada and Big Bob 3 gold.",
        "Set Cy's points to 10.",
        "Set Ada's hats to 10.",
        "Set points to 10.",
        "Set Ada's points to 10.5.",
        "Set Ada's points to 1,000.",
        "Set Ada's points to 10%.",
        "Set Ada's points to 10 + Big Bob's points.",
        "Set Ada's points to 10 or more.",
        "Set everyone's points to 0 each week.",
        "Give Ada 5 hats.",
        "Give Ada 5 points each week.",
        "Everyone gains 2 points if they vote.",
        "Here is a rule for Mondays. Everyone gains 2 points.",
    ],
)
def test_what_is_not_plainly_an_award_is_left_to_a_person(words):
    assert changes(words, SCORED) == [{"kind": "by_hand", "text": words}]


@pytest.mark.parametrize(
    ("words", "awards"),
    [
        ("Give Ada 5 points and Big Bob 3 gold coins.", ["Ada 5 points", "Big Bob 3 gold"]),
        ("Give Ada 5 points, 1 gold, and @Big Bob two points", ["Ada 5 points", "Ada 1 gold", "Big Bob 2 points"]),
        ("Award 5 points to Ada and 3 gold to Big Bob.", ["Ada 5 points", "Big Bob 3 gold"]),
        ("Give Ada 5 points and take 3 gold from Big Bob.", ["Ada 5 points", "Big Bob -3 gold"]),
        ("Take 5 points from Ada and 3 gold from Big Bob.", ["Ada -5 points", "Big Bob -3 gold"]),
        ("Ada loses 5 points and 3 gold.", ["Ada -5 points", "Ada -3 gold"]),
        ("Ada loses 5 points and gains 3 gold.", ["Ada -5 points", "Ada 3 gold"]),
        ("Ada loses 5 points, and Big Bob gains 5 points.", ["Ada -5 points", "Big Bob 5 points"]),
    ],
)
def test_several_awards_in_one_sentence(words, awards):
    assert ["{member} {amount} {tracker}".format(**change) for change in changes(words, SCORED)] == awards


@pytest.mark.parametrize(
    ("words", "scripts"),
    [
        ("Set everyone's gold to 0.", ["for player in members:\n    player.gold = 0\n"]),
        ("Reset all players’ points to zero", ["for player in members:\n    player.points = 0\n"]),
        ("Set ada's points to 10.", ['member("Ada").points = 10\n']),
        ("Set the gold coins of Big Bob to -2.", ['member("Big Bob").gold = -2\n']),
        ("Set Ada’s gold to 1 and Big Bob's gold to 2.", ['member("Ada").gold = 1\n', 'member("Big Bob").gold = 2\n']),
    ],
)
def test_a_score_is_set_by_a_script(words, scripts):
    assert changes(words, SCORED) == [{"kind": "run", "script": script} for script in scripts]


def test_a_score_is_not_set_where_scripts_are_forbidden():
    house = House(scores=Scores(SCORES.titles, SCORES.member_called, allows_scripts=False))
    assert changes("Set Ada's points to 10.", house) == [{"kind": "by_hand", "text": "Set Ada's points to 10."}]


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("Repeal Rule 6.\n\n[Only if Proposal 11 passes.]", "Only if Proposal 11 passes."),
        ("Repeal Rule 6.\n\nComment: this takes effect on Monday.", "this takes effect on Monday."),
        ("Title: Cups (if 11 passes)\n\nRepeal Rule 6.", "if 11 passes"),
        ("Title: Cups\nEffective: 1 March\n\nRepeal Rule 6.", "Effective: 1 March"),
    ],
)
def test_a_condition_where_the_clerk_does_not_look_is_warned_of(words, condition):
    assert read_one(words, "Cups", HOUSE).unheeded_conditions == [condition]
    assert [warning.text for warning in read_proposals(words, HOUSE).warnings] == [condition]


@pytest.mark.parametrize(
    "words",
    [
        "Repeal Rule 6.\n\n[If this passes, we can use mugs.]",
        "Title: Effective Government\n\nRepeal Rule 6.",
        "Title: Cups\nEffective: immediately\n\nRepeal Rule 6.",
    ],
)
def test_an_ordinary_aside_is_no_condition(words):
    assert read_one(words, "Cups", HOUSE).unheeded_conditions == []


OUTLINED = House({"5": "Land", "5.1": "Walking", "5.1.1": "Mud", "5.2": "Ducks", "6": "The End", "6a": "Afterwards"})


@pytest.mark.parametrize(
    ("opening", "number"),
    [
        ('Add a new rule "Geese" after "Ducks"', "5.3"),
        ('Add a new rule "Geese" after Rule 5.1', "5.1a"),
        ('Add a new section after rule 5 (Land), titled "Geese"', "5a"),
        ('Enact a rule "Geese" directly after %afterwards', "7"),
        ('Create a new subsection of "Land" called "Geese" with the following text', "5.3"),
        ('Add a subsection "Geese" to rule 5.2', "5.2.1"),
        ('Add a rule "Geese" as a subsection of %walking', "5.1.2"),
    ],
)
def test_a_new_rules_place_gives_it_its_number(opening, number):
    enacted = {"kind": "enact", "number": number, "title": "Geese", "text": "Geese honk."}
    assert changes(f"{opening}:\n> Geese honk.", OUTLINED) == [enacted]


@pytest.mark.parametrize("place", ['after "Swans"', "after rule 9", "after rule 5 (Ducks)", "after rule 6"])
def test_a_place_that_is_not_there_or_has_no_room_is_left_to_a_person(place):
    [change] = changes(f'Add a new rule "Geese" {place}:\n> Geese honk.', House(OUTLINED.titles | {"7": "More"}))
    assert change["kind"] == "by_hand"


def placed_before(rule, in_force, claimed=""):
    house = House(dict.fromkeys(in_force.split(), "Tea"), claimed=claimed.split)
    [change] = changes(f'Add a new rule "Geese" before rule {rule}: "Geese honk."', house)
    return change.get("number", change["kind"])


@pytest.mark.parametrize(
    ("rule", "in_force", "number"),
    [
        ("9", "5 9", "8"),
        ("5", "5 6", "4"),
        ("6", "5 6", "5a"),
        ("6", "5 5.1 5.2 6", "5a"),
        ("6", "5 5c 6", "5d"),
        ("5c", "5 5a 5c", "5b"),
        ("5a", "4 5a", "5"),
        ("5.2", "5 5.1 5.1.1 5.2", "5.1a"),
        ("1", "0 1", "0a"),
        ("1", "1 2", "by_hand"),
        ("0", "0 1", "by_hand"),
        ("5.1", "5 5.1", "by_hand"),
        ("5a", "5 5a", "by_hand"),
        ("6", "5 5z 6", "by_hand"),
        ("7", "5 6", "by_hand"),
        ("4E14", "4E14", "by_hand"),
    ],
)
def test_a_new_rule_goes_just_before_another_if_a_number_fits(rule, in_force, number):
    assert placed_before(rule, in_force) == number


def test_a_claimed_number_is_passed_over_before_a_rule():
    assert placed_before("9", "5 9", claimed="8 8a") == "8b"


@pytest.mark.parametrize(
    "opening",
    [
        'Add a new rule "Geese" before "Ducks"',
        'Add a new section directly before %ducks, titled "Geese"',
        'Enact a rule called "Geese",\njust before rule 5.2 (Ducks), with the text',
    ],
)
def test_the_ways_to_say_before(opening):
    enacted = {"kind": "enact", "number": "5.1a", "title": "Geese", "text": "Geese honk."}
    assert changes(f"{opening}:\n> Geese honk.", OUTLINED) == [enacted]


@pytest.mark.parametrize("text", ["Before rule 6: wash.", 'before rule 6, "wash"', '"I" before "E": always.'])
def test_before_in_a_new_rules_own_words_is_not_its_place(text):
    [change] = changes(f"Enact a new rule: {text}", OUTLINED)
    assert (change["text"], "number" in change) == (text, False)


def test_a_title_needs_no_marks_before_the_word_rule():
    [change] = changes('Edit the Active Players rule, changing "72" to "96".')
    assert (change["rule"], change["edits"]) == ("8", [{"op": "replace", "old": "72", "new": "96"}])
    assert is_left_whole("Repeal the Cups rule.")
    assert is_left_whole("Repeal the Silliest rule.")
