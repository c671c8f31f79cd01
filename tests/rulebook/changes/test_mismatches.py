"""A number that changes in a rule's words and not in its settings, or the other way round."""

from dataclasses import replace

import pytest

from games.rulebook.changes.draft_rulebook import DraftRule, Step
from games.rulebook.changes.mismatches import mismatches
from games.rulebook.text import figures


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It costs **twenty-five** coins, or 1,200.50 beads, or a dozen eggs.", ["25", "1200.5", "12"]),
        ("Wait 36 hours, a 3-day spell, or two\nweeks.", ["36 hours", "three days", "14 days"]),
        ("Twice a day, weekly, at 7:00, roll 2d6 or a d20.", ["2", "one day", "seven days", "07:00", "2d6", "1d20"]),
        ("1. No one of rule 4 takes a second turn: see https://example.org/7.", []),
        ("Someone often has sixty or two hundred.", ["60", "200"]),
        ("It lasts 999999999999 weeks.", ["999999999999"]),
    ],
)
def test_the_figures_in_a_text(text, found):
    assert [str(each) for each in figures.in_words(text)] == found


def test_the_figures_in_a_line_of_script():
    line = 'after(days(3), f, [1,200], rule_2, 2*4, per="week", every="12 hours")  # Was 9.'
    assert [str(each) for each in figures.in_code(line)] == [
        "three days",
        "1",
        "200",
        "2",
        "4",
        "seven days",
        "12 hours",
    ]


SCRIPT = 'PRICE = 2\nWAIT = 5\n\n@action("Buy")\ndef buy(me):\n    me.coins -= PRICE\n    me.hats += 1\n'
ACTION = {"title": "Beg", "every": "P3D", "dice": "2d6", "effects": [{"tracker": "coins", "add": "roll - 7"}]}
TEXT = "One hat costs two coins, and lasts five days. Every 72 hours you may beg for 2d6 coins, less 7."
RULE = DraftRule(1, "2", "Hats", TEXT, settings={"script.shop": SCRIPT, "action.beg": ACTION})


def warned(old="", new="", script=SCRIPT, **action):
    after = replace(RULE, text=TEXT.replace(old, new), settings={"script.shop": script, "action.beg": ACTION | action})
    return [each.warning for each in mismatches([Step("Amended", RULE, after)])]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("two", "six", 'change 2 to 6, but 2 would still stand in line 1 of "Script: shop".'),
        ("two coins", "nothing", 'change or drop 2, but 2 would still stand in line 1 of "Script: shop".'),
        ("two", "5550100123", 'change or drop 2, but 2 would still stand in line 1 of "Script: shop".'),
        ("five days", "nine days", 'but 5 would still stand in line 2 of "Script: shop".'),
        ("Every 72 hours", "Daily", 'change three days to one day, but three days would still stand in "Action: beg".'),
        ("2d6", "3d6", 'change 2d6 to 3d6, but 2d6 would still stand in "Action: beg".'),
        ("less 7", "less 8", 'change 7 to 8, but 7 would still stand in "Action: beg".'),
        ("One hat", "Three hats", 'but 1 would still stand in line 7 of "Script: shop".'),
    ],
)
def test_words_that_leave_a_setting_behind(old, new, warning):
    (found,) = warned(old, new)
    assert found.endswith(warning)


def test_settings_that_leave_the_words_behind():
    assert warned(script=SCRIPT.replace("= 2", "= 6"), every="P1D") == [
        "The settings of rule 2 would change three days to one day, but its words would still say three days.",
        "The settings of rule 2 would change 2 to 6, but its words would still say 2.",
    ]


def test_no_warning_where_the_two_agree():
    assert warned("two", "six", SCRIPT.replace("= 2", "= 6")) == []
    assert warned("two", "2") == warned("72 hours", "three days") == warned("One hat", "A hat") == []
    assert warned(script=SCRIPT + "    me.points += 40\n") == []
