"""Once a game's rules are in, its keeper tells the clerk how to run them."""

import pytest

from tests.filling import Form
from tests.table import Table

RULES = "201. Each member starts with 4 shells.\n\n202. A majority of all the members adopts a proposal.\n"


@pytest.fixture
def moved(db):
    table = Table("blank", paused=True)
    table.keeper.does("import-rules", text=RULES)
    return table


def correcting(table, rule):
    return Form(table.keeper.client, table.url(f"corrections/rules/?add=amend&which={rule}"), "editor")


def test_each_step_leads_back_to_the_list_which_marks_it_done(db):
    table = Table("blank", paused=True)
    assert "Done" not in table.keeper.sees("")
    form = Form(table.keeper.client, table.url("bring-in/rules/")).press(text=RULES)
    form.press("confirm", form.page.partition('name="confirm" value="')[2].partition('"')[0])
    assert 'Bring in its rules</a> <span class="meta">Done' in form.page


def test_a_recipe_runs_a_rule_and_leaves_its_words(moved):
    before = moved.read("rules/201/")
    form = correcting(moved, "201").press("recipe_button", "run 0", **{"changes.0.new_recipe": "currency"})
    form.press("send", **{"changes.0.blanks.title": "Shells", "changes.0.blanks.start": "4"})
    rule = moved.read("rules/201/")
    assert (rule["title"], rule["text"]) == (before["title"], before["text"])
    assert rule["settings"]["tracker.shells"]["start"] == 4
    assert "kept for editing" not in moved.keeper.sees("rules/201/")

    again = correcting(moved, "201")
    again.press("send", **{"changes.0.blanks.start": "6", "changes.0.text": "Each member starts with 6 shells."})
    rule = moved.read("rules/201/")
    assert (rule["text"], rule["settings"]["tracker.shells"]["start"]) == ("Each member starts with 6 shells.", 6)


def test_a_recipe_can_run_a_rule_that_is_proposed_in_words(hats):
    form = Form(hats.ada.client, hats.url("proposals/new/"), "editor")
    form.press("use_words", "add", title="Shells", text="New rule: Shells are money.")
    form.press("recipe_button", "run 0", **{"changes.0.new_recipe": "currency"})
    form.press("save", **{"changes.0.blanks.title": "Shells"}).press("send")
    hats.carry(2)
    rule = hats.read("rules/51/")
    assert (rule["text"], "tracker.shells" in rule["settings"]) == ("Shells are money.", True)


def test_a_recipe_does_not_take_the_place_of_a_setting_that_is_being_edited(moved):
    typed = {"changes.0.new_recipe": "currency", "changes.0.settings.proposals.period": "5 days"}
    form = correcting(moved, "1").press("recipe_button", "run 0", **typed)
    assert "whose settings you have not changed" in form.page
    assert form.values["changes.0.settings.proposals.period"] == ["5 days"]


def test_a_setting_that_a_keeper_adds_is_taken_from_the_rule_that_had_it(moved):
    form = correcting(moved, "202").press("add_setting", "0", **{"changes.0.new_key": "proposals.passes_when"})
    form.press("send", **{"changes.0.settings.proposals.passes_when": "yes > members / 2"})
    assert moved.game.settings.stored["proposals.passes_when"] == "yes > members / 2"
    assert "proposals.passes_when" not in moved.read("rules/1/")["settings"]


def test_the_thread_says_that_a_tracker_is_new(moved):
    change = {"kind": "amend", "rule": "201", "settings": {"tracker.shells": {"title": "Shells"}}}
    moved.keeper.does("correct-rules", changes=[change], reason="Moving in.")
    assert "Tracker: Shells is new. Each member has" in moved.said()


@pytest.mark.parametrize(("preset", "is_open"), [("aptomic", False), ("blank", True)])
def test_inventing_is_folded_away_where_there_is_another_game_to_play(db, preset, is_open):
    page = Table(preset).join("ada").ada.sees("proposals/new/")
    assert ('<details id="invent" open>' in page) == is_open
    inventing = page[page.index('id="invent"') : page.index('id="recipes"')]
    assert ("</details>" in inventing) == is_open


def test_a_practice_games_keeper_sees_the_steps_from_any_seat(db):
    page = Table("blank", paused=True).join("ada").ada.sees()
    assert ("Bring in its rules" in page, "Resume the game" in page) == (True, True)
