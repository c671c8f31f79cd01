"""Proposals that are written in words: through the API, in the editor, and moving in."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.proposals.in_words import read_words
from tests.changes import amend, enact, replace
from tests.filling import Form
from tests.table import Table

WORDS = 'Amend "Hats" by replacing "worn" with "doffed" and by deleting the last paragraph.\n\n[It is only polite.]'
HEADED = "Title: Hats\nAdoption index: 2.5\nAuthor: Example Ada\n\nEnact a new rule: Hats are worn."


def editor(player):
    return Form(player.client, player.table.url("proposals/new/"), "editor")


def kinds(table, number):
    return [change["kind"] for change in table.proposal(number)["changes"]]


@pytest.fixture
def agoran(db):
    return Table("agoran").join("ada", "bob")


def test_the_api_reads_the_text_only_when_asked(hats):
    assert kinds(hats, hats.ada.proposes(text=WORDS)) == []
    hats.carry(hats.ada.proposes(text=WORDS, read_text=True))
    assert hats.read("rules/50/")["text"] == "Red hats are doffed."


def test_what_is_read_follows_what_is_listed_and_an_edit_reads_again(hats):
    number = hats.ada.proposes(replace("50", "shoes", "boots"), text="Give Bob a hat.", read_text=True)
    assert kinds(hats, number) == ["amend", "by_hand"]
    hats.ada.does("edit-proposal", proposal=number, title="Bare heads", text="Repeal R50.", read_text=True)
    assert kinds(hats, number) == ["repeal"]


def test_words_that_name_a_missing_rule_or_are_empty_are_refused(hats):
    assert "Rule 99 is not in force" in str(
        hats.ada.errs("propose", title="No", text="Repeal Rule 99.", read_text=True)
    )
    assert "empty" in hats.ada.errs("propose", title="No", read_text=True)["text"]


def test_a_header_fills_the_field_unless_the_field_is_given(agoran):
    assert agoran.proposal(agoran.ada.proposes(text=HEADED, read_text=True))["fields"]["index"] == 2.5
    assert (
        agoran.proposal(agoran.ada.proposes(text=HEADED, read_text=True, fields={"index": 3}))["fields"]["index"] == 3
    )


def test_a_proposal_that_moves_in_alone_takes_the_next_number_and_its_header(agoran):
    first = agoran.ada.proposes()
    assert agoran.keeper.does("import-proposals", text=HEADED)["numbers"] == [first + 1]
    assert agoran.proposal(first + 1)["fields"]["index"] == 2.5
    assert "cannot be above 9.9" in agoran.keeper.errs("import-proposals", text=HEADED.replace("2.5", "12"))["text"]


def test_the_editor_shows_what_it_understood_and_what_it_did_not(hats):
    form = editor(hats.ada).press("preview", title="Manners", text=f"{WORDS}\n\nBob gets a <b>hat</b>.")
    assert "<ins>doffed" in form.page
    assert "Not understood" in form.page
    assert "<b>hat" not in form.page
    assert "It is not sent yet" in form.press("send").page
    assert hats.game.proposals.count() == 1
    form.press("send", "as_read")
    assert kinds(hats, 2) == ["amend", "by_hand"]


def test_words_with_no_instruction_or_that_the_author_calls_argument_change_nothing(hats):
    editor(hats.ada).press("send", title="Talk", text="Hats are fine.")
    editor(hats.ada).press("preview", title="Talk", text=WORDS, only_argument="on").press("save").press("send")
    assert kinds(hats, 2) == kinds(hats, 3) == []


def test_the_changes_can_be_mended_as_cards(hats):
    form = editor(hats.ada).press("use_words", "add", title="Manners", text=WORDS)
    assert form.values["changes.0.text"] == ["Red hats are doffed."]
    assert "What the clerk understood" not in form.page
    form.press("send", **{"changes.0.text": "Blue hats are doffed."})
    hats.carry(2)
    assert hats.read("rules/50/")["text"] == "Blue hats are doffed."


def test_a_step_that_matches_nothing_yet_survives_as_a_card(hats):
    words = (
        'In Rule 50, replace the last sentence of the paragraph beginning "Blue" with "No." and insert "a" before "b".'
    )
    form = editor(hats.ada).press("use_words", "add", title="Later", text=words).press("send")
    by_the_api = hats.ada.proposes(text=words, read_text=True)
    assert form.status == 200
    assert hats.proposal(2)["changes"][0]["edits"] == hats.proposal(by_the_api)["changes"][0]["edits"]


def test_adding_a_card_keeps_the_changes_that_the_words_gave(hats):
    editor(hats.ada).press("add", "transmute", which="1", title="Both", text=WORDS).press("send")
    assert kinds(hats, 2) == ["amend", "transmute"]


def test_the_editor_says_when_the_words_no_longer_agree_with_the_cards(hats):
    number = hats.ada.proposes(text=WORDS, read_text=True)
    form = Form(hats.ada.client, hats.url(f"proposals/{number}/edit/"), "editor")
    assert "only the cards" not in form.page
    assert "only the cards" in form.press("preview", text="Repeal Rule 50.").page
    form.press("use_words", "instead").press("send")
    assert kinds(hats, number) == ["repeal"]


def test_words_that_change_a_rule_with_settings_are_asked_about(hats):
    form = editor(hats.ada).press("send", title="Quick", text='Amend Rule 1 to read "Votes take one day."')
    assert "Do the settings still say" in form.page
    form.press("send", "anyway")
    assert kinds(hats, 2) == ["amend"]


def test_pasted_headers_fill_the_title_and_the_field(agoran):
    form = editor(agoran.ada).press("preview", text=HEADED)
    assert (form.values["title"], form.values["fields.index"]) == (["Hats"], ["2.5"])
    form.press("send")
    assert agoran.game.proposals.get().title == "Hats"


def test_hiding_its_post_hides_the_changes_that_were_read_from_it(hats):
    number = hats.ada.proposes(text='Append "Zebras graze." to Rule 50.\n\nGive Bob a Zebra.', read_text=True)
    assert "Zebra" in hats.bob.sees(f"proposals/{number}/")
    hats.keeper.does("hide", post=hats.game.last_post, reason="Rude.")
    seen = [hats.bob.sees(), hats.bob.sees(f"proposals/{number}/"), hats.proposal(number), hats.read("export/")]
    assert "Zebra" not in str(seen)


def box_called(name, form):
    return re.findall(rf'name="{name}" value="(\w+)"', form.page)


def test_the_author_can_say_which_words_are_only_argument(hats):
    text = "Hats are dull.\n\nRepeal Rule 50.\n\nBob must apologise."
    form = editor(hats.ada).press("preview", title="Bare heads", text=text)
    argument, _ = box_called("argument", form)
    form.press("preview", argument=argument).press("save").press("send")
    assert [change.get("text") for change in hats.proposal(2)["changes"]] == [None, "Bob must apologise."]
    assert hats.proposal(2)["text"] == text


def test_words_that_ask_for_a_change_and_give_none_are_not_sent_unawares(hats):
    form = editor(hats.ada).press("preview", title="Bare heads", text="Away with rule 50!")
    assert "finds no change in these words" in form.page
    assert "this would change nothing if it passed" in form.press("send").page
    assert hats.game.proposals.count() == 1
    form.press("send", "anyway")
    assert kinds(hats, 2) == []


def test_the_editor_warns_of_a_condition_in_the_title(hats):
    form = editor(hats.ada).press("preview", title="Bare heads (only if 1 fails)", text="Repeal Rule 50.")
    assert "<q>only if 1 fails</q> looks like a condition" in form.page


def test_awards_in_words_are_paid(hats):
    hats.carry(hats.ada.proposes(enact("60", "Gold.", settings={"tracker.gold": {"title": "Gold coins"}})))
    hats.carry(hats.ada.proposes(text="Give BOB 5 gold coins. Also, each player gains 2 gold.", read_text=True))
    assert {name: held["gold"] for name, held in hats.read("scores/").items()} == {"ada": 2, "bob": 7, "cy": 2}


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        ("Give Ada 5 gold and Bob 3 gold.", [9, 7, 4]),
        ("Set Ada's gold to 10.", [10, 4, 4]),
        ("Set Ada's gold to -1.", [-1, 4, 4]),
        ("Set everyone's gold to 0. Give Bob 2 gold.", [0, 2, 0]),
        ("Give Bob 2 gold. Set everyone's gold to 0.", [0, 0, 0]),
    ],
)
def test_scores_are_set_and_awarded_in_the_order_written(hats, text, gold):
    hats.carry(hats.ada.proposes(enact("60", "Gold.", settings={"tracker.gold": {"start": 4}})))
    hats.carry(hats.ada.proposes(text=text, read_text=True))
    scores = hats.read("scores/")
    assert [scores[name]["gold"] for name in ("ada", "bob", "cy")] == gold


def test_an_award_that_the_rules_forbid_is_left_to_a_person(hats):
    settings = {"tracker.gold": {}, "tracker.fame": {}, "proposals.may_adjust": ["fame"]}
    hats.carry(hats.ada.proposes(enact("60", "Gold.", settings=settings)))
    number = hats.ada.proposes(text="Give Bob 1 fame. Give Bob 5 gold. Everyone gains 2 fame.", read_text=True)
    assert kinds(hats, number) == ["adjust", "by_hand"]


def test_the_preview_gives_a_new_rule_the_number_that_it_would_take(hats):
    hats.carry(hats.ada.proposes(amend("1", settings={"proposals.numbering": "new_rules_take_the_proposals"})))
    assert "Rule 3, if that number" in editor(hats.ada).press("preview", title="Tea", text="New rule: Tea.").page


def test_the_editor_says_that_a_rule_in_words_alone_will_not_run(hats):
    assert "To have the clerk run it" in editor(hats.ada).press("preview", text="New rule: Tea costs a coin.").page
    assert "To have the clerk run it" not in editor(hats.ada).press("preview", text="Repeal Rule 50.").page


def test_a_figure_that_the_words_change_can_be_changed_in_the_script_too(hats):
    script = '@action("Dig")\ndef dig(me):\n    me.gold += 3\n\n\n@action("Pan")\ndef pan(me):\n    me.gold += 3\n'
    settings = {"tracker.gold": {}, "script.mine": script}
    hats.carry(hats.ada.proposes(enact("60", "Digging earns three gold. Panning earns 3.", settings=settings)))
    form = editor(hats.ada).press("send", title="Rich seam", text='In Rule 60, replace "three" with "five".')
    assert "line 3, under &quot;Dig&quot;" in form.page
    assert "Do the settings still say" in form.press("send", "match").page
    digging, _ = box_called("match", form)
    form.press("send", "match", match=digging)
    hats.carry(3)
    rule = hats.read("rules/60/")
    assert (rule["settings"]["script.mine"].strip(), rule["unconfirmed"]) == (
        script.replace("3", "5", 1).strip(),
        False,
    )


@pytest.mark.parametrize("text", ["Give every player 3 bread.", "We are poor.\nCreate a bank somewhere."])
def test_the_editor_asks_before_it_sends_an_order_that_would_change_nothing(hats, text):
    assert "understood no change" in editor(hats.ada).press("send", title="Alms", text=text).page


def new_rule(title, place):
    return f'Add a new rule "{title}" {place}: "{title} are worn."'


def numbers_by_title(table):
    return {rule["title"]: rule["number"] for rule in table.read("rules/")["results"]}


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("after rule 50", ["51", "50a", "50b"]),
        ("before rule 50", ["49", "49a", "49b"]),
        ("as a subsection of rule 50", ["50.1", "50.2", "50.3"]),
    ],
)
def test_new_rules_that_ask_for_one_place_can_all_be_enacted(hats, place, expected):
    first = hats.ada.proposes(text=new_rule("Caps", place), read_text=True)
    second = hats.bob.proposes(text=f"{new_rule('Boots', place)}\n\n{new_rule('Socks', place)}", read_text=True)
    hats.vote(first, yes=["ada", "bob"])
    hats.carry(second)
    numbers = numbers_by_title(hats)
    assert [numbers["Caps"], numbers["Boots"], numbers["Socks"]] == expected


@pytest.mark.parametrize(("place", "queries"), [("", 0), ("after rule 50", 1)])
def test_claimed_numbers_are_looked_up_once_and_only_for_a_placed_rule(hats, place, queries):
    with CaptureQueriesContext(connection) as made:
        read = read_words(hats.game, f"{new_rule('Caps', place)}\n\n{new_rule('Boots', place)}", "Clothes")
    assert [change["kind"] for change in read.changes] == ["enact", "enact"]
    assert sum("games_change" in query["sql"] for query in made) == queries


def test_a_place_leaves_the_next_number_to_a_new_rule_that_asks_for_none(hats):
    first = hats.ada.proposes(text='Enact a new rule "Caps": "Caps are worn."', read_text=True)
    second = hats.bob.proposes(text=new_rule("Boots", "after rule 50"), read_text=True)
    hats.vote(first, yes=["ada", "bob"])
    hats.carry(second)
    numbers = numbers_by_title(hats)
    assert (numbers["Caps"], numbers["Boots"]) == ("51", "50a")


def test_a_number_is_not_kept_from_the_proposal_that_claimed_it_or_by_one_that_is_withdrawn(hats):
    hats.bob.does("withdraw", proposal=hats.bob.proposes(text=new_rule("Boots", "after rule 50"), read_text=True))
    number = hats.ada.proposes(text=new_rule("Cpas", "after rule 50"), read_text=True)
    hats.ada.does(
        "edit-proposal", proposal=number, title="Caps", text=new_rule("Caps", "after rule 50"), read_text=True
    )
    hats.carry(number)
    assert numbers_by_title(hats)["Caps"] == "51"


@pytest.mark.parametrize("text", ['Repeal "Red hats".', 'Give Ada a cap.\n\nRepeal "Red hats".\n\nRepeal Rule 1.'])
def test_the_editor_says_why_a_name_was_not_understood(hats, text):
    form = editor(hats.ada).press("send", title="Bare heads", text=text)
    assert "Give its number, such as rule 50 (Hats)." in form.page
    assert hats.game.proposals.count() == 1
