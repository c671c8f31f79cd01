"""Words that the site wrote for a setting follow it."""

import pytest

from games.presets.catalogue import PLACEHOLDER, presets
from games.presets.preset_phrases import placeholders
from games.rulebook.text import setting_phrases
from games.rulebook.text.setting_phrases import Phrase
from tests.changes import amend, enact, replace
from tests.filling import Form
from tests.table import Table

ONE_HOUR = amend("5", settings={"rounds.extension": "PT1H"})


def text(table, number):
    return table.read(f"rules/{number}/")["text"]


def test_voters_see_a_placeholders_words_follow_its_setting(table):
    was = text(table, "5")
    proposed = table.ada.does("propose", title="Faster", changes=[ONE_HOUR])
    assert proposed["warnings"] == []
    assert "<del>seven days</del><ins>one hour</ins>" in table.bob.sees(f"proposals/{proposed['number']}/")
    table.carry(proposed["number"])
    assert (text(table, "5"), table.read("rules/5/")["unconfirmed"]) == (was.replace("seven days", "one hour"), False)


def test_the_later_of_two_changes_to_one_setting_has_the_last_word(table):
    numbers = [table.ada.proposes(each) for each in (ONE_HOUR, amend("5", settings={"rounds.extension": "P1D"}))]
    for number in numbers:
        table.vote(number, yes=["ada"])
    table.wait(days=7)
    table.keeper.does("correct-rules", changes=[amend("5", settings={"rounds.penalty": "PT2H"})], reason="Agreed.")
    assert "eligible for one day from its posting" in text(table, "5")
    assert "takes two hours off" in text(table, "5")


def test_a_presets_own_words_give_way_and_come_back(table):
    was = text(table, "11")
    table.carry(table.ada.proposes(amend("11", settings={"scrabble.seven_tile_bonus": 50})))
    assert text(table, "11") == was.replace("or more is nothing;", "or more is 50;")
    table.carry(table.ada.proposes(amend("11", settings={"scrabble.seven_tile_bonus": 0})))
    assert text(table, "11") == was


def test_the_players_own_words_stand_and_the_voters_are_warned(table):
    table.carry(table.ada.proposes(replace("5", "seven days", "a sennight")))
    proposed = table.ada.does("propose", title="Faster", changes=[ONE_HOUR])
    assert proposed["warnings"][0].startswith("The words of rule 5 would not follow the change to")
    assert "would not follow the change to" in table.bob.sees(f"proposals/{proposed['number']}/")
    mended = [ONE_HOUR, replace("5", "a sennight", "an hour")]
    assert table.ada.does("propose", title="Both", changes=mended)["warnings"] == []


def test_other_rules_that_name_the_value_follow_too_and_stay_confirmed(db):
    table = Table("mornington").join("ada")
    table.keeper.does(
        "correct-rules", changes=[amend("1047", settings={"mornington.fewest_players": 3})], reason="Yes."
    )
    assert ("Once 3 have entered" in text(table, "1047"), "fewer than 3 players" in text(table, "1047")) == (True, True)
    number = table.ada.proposes(amend("1001", settings={"mornington.goal": "Angel"}))
    table.wait(days=7)
    table.carry(number)
    assert "Nobody is shunted to Angel or a blocked station" in text(table, "1010")
    assert "playing Mornington Crescent" in text(table, "1007")
    assert not any(rule["unconfirmed"] for rule in table.read("rules/")["results"])


@pytest.mark.parametrize("change", [{"proposals.passes_when": "yes > no"}, {"proposals.period": "P1D"}])
def test_a_rule_that_says_the_same_of_another_setting_is_left_alone(db, change):
    table = Table("aptomic", {"proposals.period": "P3D"}).join("ada")
    overrules, proposals = text(table, "8"), text(table, "9")
    table.carry(table.ada.proposes(amend("9", settings=change)))
    assert text(table, "8") == overrules
    assert text(table, "9") != proposals


@pytest.mark.parametrize(
    ("rule", "key", "value", "words"),
    [
        ("201", "members.admission", "approval", "Admission is by a keeper's approval, and"),
        ("201", "game.members_to_start", 1, "first has 1 player, if"),
        ("205", "proposals.limit", 1, "have 1 undecided proposal at once"),
        ("205", "proposals.limit", 3, "have 3 undecided proposals at once"),
        ("208", "victory.when", "points > 9", "wins by meeting the condition `points > 9`, and"),
        ("211", "court.judge", "keeper", "Judge is a keeper."),
    ],
)
def test_a_value_is_fitted_to_its_sentence(db, rule, key, value, words):
    assert words in text(Table("berserker", {key: value}), rule)
    table = Table("berserker")
    table.keeper.does("correct-rules", changes=[amend(rule, settings={key: value})], reason="Agreed.")
    assert words in text(table, rule)


def test_the_bare_words_of_the_first_release_follow_too(db):
    table = Table("berserker", {"members.admission": "approval", "game.members_to_start": 1})
    as_it_was = [replace("201", "by a keeper's approval", "approval"), replace("201", "1 player", "1 players")]
    changed = amend("201", settings={"members.admission": "invitation", "game.members_to_start": 3})
    table.keeper.does("correct-rules", changes=[*as_it_was, changed], reason="Agreed.")
    assert "Admission is by invitation, and" in text(table, "201")
    assert "first has 3 players, if" in text(table, "201")


@pytest.mark.slow
def test_a_forms_words_and_title_follow_their_setting(hats):
    form = Form(hats.ada.client, hats.url("proposals/new/?add=enact"), "editor")
    form.press("add_setting", "0", **{"changes.0.new_key": "tracker", "changes.0.new_name": "coins"})
    form.press("send", title="Money", **{"changes.0.settings.tracker.coins.start": "3"})
    hats.carry(2)
    was = text(hats, "51")
    hats.carry(hats.ada.proposes(amend("51", settings={"tracker.coins": {"start": 12, "min": 0, "title": "Shells"}})))
    assert text(hats, "51") == was.replace("3", "12").replace("Coins", "Shells") != was
    assert hats.read("rules/51/")["title"] == "Shells"


def test_a_setting_that_is_added_needs_no_warning(hats):
    hats.carry(hats.ada.proposes(enact("60", settings={"tracker.coins": {}})))
    added = amend("60", settings={"tracker.hats": {}})
    assert hats.ada.does("propose", title="More", changes=[added])["warnings"] == []


def test_words_that_an_author_has_lengthened_are_not_lengthened_again():
    phrase = Phrase("Bank", "Bank, Oval", "The safe stations are ")
    for listed in ("Bank", "Bank, Oval"):
        assert (
            setting_phrases.reworded(f"The safe stations are {listed}", [phrase]) == "The safe stations are Bank, Oval"
        )


@pytest.mark.parametrize("name", presets())
def test_every_placeholder_of_a_preset_can_be_found_again(name):
    preset = presets()[name]
    for rule in preset.rules:
        for key in {match["key"] for match in PLACEHOLDER.finditer(rule.text)}:
            assert rule.settings, "Only rules with settings are at hand when a setting changes."
            found = [
                Phrase(preset.words_for(each.match, preset.settings[key], {}), "NEW", each.before, each.after)
                for each in placeholders(name)
                if each.match["key"] == key
            ]
            expected = PLACEHOLDER.sub(lambda match, key=key: "NEW" if match["key"] == key else match[0], rule.text)
            filled = preset.fill(rule.text, preset.settings)
            assert setting_phrases.reworded(filled, found) == preset.fill(expected, preset.settings), (rule.number, key)
