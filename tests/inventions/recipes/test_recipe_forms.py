"""Recipes in the proposal editor, as a browser without scripts uses them."""

import re
from pathlib import Path

import pytest

from games.proposals.recipes.definitions import RECIPES
from tests.changes import enact, replace
from tests.filling import Form
from tests.inventions.recipes.kitchen import COINS, Kitchen, fill

pytestmark = pytest.mark.django_db


def editor(game, query="", who="ada"):
    return Form(game[who].client, game.url(f"proposals/new/{query}"), "editor")


def blanks(position, **typed):
    return {f"changes.{position}.blanks.{name.replace('__', '.')}": value for name, value in typed.items()}


def error_at(form, position, name):
    return re.search(rf'id="id-changes-{position}-blanks-{name.replace(".", "-")}-errors">([^<]*)', form.page)[1]


def has_its_blanks(form, position=0):
    return f"changes.{position}.recipe" in form.values


def text_of(game, rule):
    return game.read(f"rules/{rule}/")["text"]


def test_the_gallery_offers_every_recipe_and_the_first_releases_addresses_still_lead_to_one():
    game = Kitchen()
    assert 'recipes/"' in game.ada.sees("proposals/")
    assert re.findall(r"\?start=(\w+)#", game.ada.sees("recipes/")) == list(RECIPES)
    assert [each["name"] for each in game.read("recipes/")["results"]] == list(RECIPES)
    manual = (Path(__file__).parents[3] / "docs/recipes.md").read_text()
    assert re.findall(r"\| ([^|]+) \| `(\w+)` \|", manual) == [(each.title, each.name) for each in RECIPES.values()]
    for name in ("currency", "shop", "wager", "theft", "treasurer", "victory"):
        assert has_its_blanks(editor(game, f"?start={name}"))


def test_a_currency_that_is_renamed_is_renamed_in_every_recipe_that_uses_it():
    game = Kitchen()
    form = editor(game, "?start=currency").press("start", "shop").press("start", "victory")
    form.press("send", **blanks(0, title="Gold bars", gifts=""))
    game.carry(1)
    assert game.read("scores/")["ada"] == {"gold_bars": 10}
    assert "give" not in text_of(game, 2)
    assert "1 hat costs 3 gold bars." in text_of(game, 3)
    assert text_of(game, 4) == "A member wins when they have at least 50 gold bars."


def test_a_recipe_can_use_what_a_later_change_declares_and_follows_its_short_name():
    game = Kitchen()
    form = editor(game, "?start=wager").press("start", "tracker")
    form.press("preview", **{"changes.1.settings.tracker.unnamed.title": "Chips"})
    assert 'value="tracker.chips"' in form.page
    form.press("send", **blanks(0, money="tracker.chips"), **{"changes.1.names.tracker.chips": "tokens"})
    wager, _ = game.proposal(1)["changes"]
    assert (sorted(wager["settings"]), "me.tokens" in wager["settings"]["script.wager"]) == (
        ["recipe.wager", "script.wager"],
        True,
    )


def test_a_wrong_blank_is_marked_and_nothing_typed_is_lost_even_in_a_saved_draft():
    game = Kitchen(COINS)
    form = editor(game, "?start=currency").press("start", "dice")
    typed = blanks(0, title="coins", start="") | blanks(1, dice="2d", results__1__amount="lots", cost="7")
    form.press("send", **typed)
    assert (form.status, game.game.proposals.count()) == (400, 0)
    assert "has something called coins already" in error_at(form, 0, "title")
    form.press("save")
    assert error_at(form, 0, "start") == "This cannot be empty."
    assert "Write dice as 2d6" in error_at(form, 1, "dice")
    assert {name: form.values[name] for name in typed} == {name: [value] for name, value in typed.items()}
    form.press("send", **blanks(0, title="Gems", start="1"), **blanks(1, dice="2d6", results__1__amount="9"))
    assert "pay 7 coins to roll 2d6" in game.proposal(1)["changes"][1]["text"]


def test_a_menu_whose_choice_has_gone_asks_again_and_a_blank_that_is_out_of_use_is_not_checked():
    game = Kitchen()
    form = editor(game, "?start=currency").press("start", "wager").press("remove", "0").press("send")
    assert "Choose again" in error_at(form, 0, "money")
    form.press("send", **blanks(0, money="new_number", wait="never"))
    assert "tracker.gems" in game.proposal(1)["changes"][0]["settings"]


@pytest.mark.slow
def test_a_proposal_and_then_its_rule_are_edited_through_the_same_blanks():
    game = Kitchen()
    own = {"changes.0.title": "The bazaar", "changes.0.own_words": "No *haggling*.", "changes.0.category": "Trade"}
    editor(game, "?start=shop").press("recipe_button", "row 0 wares").press("send", **own)
    Form(game.ada.client, game.url("proposals/1/edit/"), "editor").press("send", **blanks(0, wares__2__price="4"))
    game.carry(1)
    game.use("bob", "buy_a_hat")
    game.use("bob", "buy_a_lantern")

    form = editor(game, "?add=amend&which=2").press("recipe_button", "row 0 wares 1")
    form.press("recipe_button", "row 0 wares", **blanks(0, wares__2__what_thing="Lamp"))
    form.press("send", title="New stock", **blanks(0, wares__3__what_thing="Drum", wares__3__price="1"))
    game.carry(2)
    rule = game.read("rules/2/")
    assert (rule["title"], rule["category"], rule["unconfirmed"]) == ("The bazaar", "Trade", False)
    assert rule["text"].endswith("- 1 lamp costs 4 coins.\n- 1 drum costs 1 coin.\n\nNo *haggling*.")
    game.use("bob", "buy_a_drum")
    assert (game.have()[1], game.own("hat")[1], game.own("lantern")[1], game.own("drum")[1]) == (2, 1, 1, 1)
    assert has_its_blanks(editor(game, "?add=amend&which=2"))


@pytest.mark.slow
def test_two_amendments_to_different_blanks_both_apply():
    game = Kitchen().adopts("shop")
    editor(game, "?add=amend&which=2").press("send", title="Dearer", **blanks(0, wares__1__price="6"))
    editor(game, "?add=amend&which=2", "bob").press("send", title="Slower", **blanks(0, pace="day"))
    game.vote(2, yes=["ada"])
    game.carry(3)
    game.use("cy", "buy_a_hat")
    assert (game.have()[2], "once in each day" in game.refusal("cy", "buy_a_hat")) == (4, True)
    assert has_its_blanks(editor(game, "?add=amend&which=2"))


@pytest.mark.slow
def test_renaming_a_currency_in_force_rewords_the_rules_that_use_it_and_keeps_what_members_have():
    game = Kitchen().adopts("currency", "shop", "teams")
    game.use("ada", "buy_a_hat")
    editor(game, "?add=amend&which=2").press("send", title="Ducats", **blanks(0, title="Ducats"))
    assert [change["rule"] for change in game.proposal(2)["changes"]] == ["2", "3"]
    game.carry(2)
    assert ("3 ducats" in text_of(game, 3), game.have()) == (True, [7, 10, 10])


@pytest.mark.slow
def test_what_was_changed_by_hand_is_kept_until_its_author_goes_back_to_the_blanks():
    game = Kitchen()
    form = editor(game, "?start=reward").press("recipe_button", "by_hand 0")
    script = form.values["changes.0.settings.script.reward"][0]
    form.press("send", **{"changes.0.settings.script.reward": script.replace("+= 2", '+= roll("1d4")')})
    game.carry(1)
    form = editor(game, "?add=amend&which=2")
    assert (has_its_blanks(form), "1d4" in form.page) == (False, True)
    form.press("recipe_button", "again 0").press("send", title="Steady", **blanks(0, amount="7"))
    game.carry(2)
    game.use("ada", "claim_the_reward")
    assert game.have("points") == [7, 0, 0]
    game.carry(game.ada.proposes(replace("2", "Any member", "Anybody") | {"settings_fit": True}))
    assert not has_its_blanks(editor(game, "?add=amend&which=2"))


def test_the_api_names_each_wrong_blank():
    game = Kitchen()
    response = fill(game, "wager", {"odds": "1", "colour": "red"})
    assert (response.status_code, sorted(response.json()["errors"]["blanks"])) == (400, ["colour", "odds"])
    assert fill(game, "soup").status_code == 404
    money = fill(game, "wager", changes=game.written("currency")).json()["blanks"][0]
    assert (money["name"], money["value"], money["choices"]["tracker.coins"]) == ("money", "tracker.coins", "Coins")


def ticks_all_and_sends(form, place):
    form.press("send", "match", match=re.findall(rf'name="match" value="(\w+)"[^\n]*{place}', form.page))


def test_the_blanks_follow_a_figure_that_is_changed_in_words():
    game = Kitchen(COINS).adopts(("authors", {"gain": "4", "loss": "4"}))
    form = editor(game).press("send", title="More", text='In Rule 2, replace "gains 4" with "gains 7".')
    ticks_all_and_sends(form, r"\+= 4")
    game.carry(2)
    reopened = editor(game, "?add=amend&which=2")
    assert [reopened.values[name] for name in blanks(0, gain="", loss="")] == [["7"], ["4"]]


def test_the_blanks_follow_a_figure_in_a_rule_that_keeps_its_own_words():
    game = Kitchen(COINS)
    game.carry(game.ada.proposes(enact("9", "Authors get 3 coins.")))
    form = editor(game, "?add=amend&which=9").press("recipe_button", "run 0", **{"changes.0.new_recipe": "authors"})
    form.press("send", title="Run it")
    game.carry(2)
    form = editor(game, "?add=amend&which=9").press("send", title="More", **{"changes.0.text": "Authors get 8 coins."})
    ticks_all_and_sends(form, r"\+= 3")
    game.carry(3)
    assert editor(game, "?add=amend&which=9").values["changes.0.blanks.gain"] == ["8"]


def test_a_rule_that_a_recipe_runs_opens_as_its_blanks_when_it_is_amended_in_words():
    game = Kitchen(COINS)
    game.carry(game.ada.proposes(enact("9", "Authors are paid.")))
    form = editor(game, "?add=amend&which=9").press("recipe_button", "run 0", **{"changes.0.new_recipe": "authors"})
    assert 'id="blanks-0"' in form.page
    form.press("send", title="Run it")
    game.carry(2)
    form = editor(game).press("send", title="More", text='Append "They are paid well." to Rule 9.')
    form.press("send", **blanks(0, gain="9"))
    game.carry(3)
    assert editor(game, "?add=amend&which=9").values["changes.0.blanks.gain"] == ["9"]
    assert game.read("rules/9/")["text"] == "Authors are paid.\n\nThey are paid well."
