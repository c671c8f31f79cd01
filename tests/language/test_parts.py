"""Small parts of the language that a whole script seldom reaches."""

import pytest

from games.engine.settings.definitions import Settings
from games.language import limits, periods
from games.language.errors import Fault
from games.language.formulas import Formula
from games.language.run import values
from games.language.run.budget import Budget
from games.language.types import MEMBER
from games.scripts.programs import script_in_words
from tests.language.farm import FARM, mistakes_in, settings_with


def test_a_thing_will_not_do_for_a_member():
    with pytest.raises(Fault):
        values.as_ref(values.Ref("kind.crop", 1), MEMBER)


def test_how_many_times_is_said_as_people_say_it():
    assert [periods.times_in_words(times) for times in (1, 2, 3)] == ["once", "twice", "3 times"]


@pytest.mark.parametrize(("other", "is_marked"), [("None", False), ("Card.first()", True)])
def test_that_a_value_holds_a_secret_thing_is_known_but_not_which(other, is_marked):
    script = f'@action("Look")\ndef look(me):\n    if me.weapon == {other}:\n        say("So it is.")'
    stored = FARM | {"tracker.weapon": {"type": "thing", "kind": "card"}, "script.it": script}
    settings = Settings([key, value, "1"] for key, value in stored.items())
    assert ("could give a secret away" in script_in_words(script, settings)) == is_marked


@pytest.mark.parametrize("key", ["old", "new"])
def test_a_table_that_is_given_an_item_weighs_what_it_would_if_made_afresh(key):
    long = values.as_list(range(500))
    table = values.as_table({"old": long, "other": 1})
    changed = values.with_item(table, key, values.as_list([1, 2]), Budget())
    assert changed.measure == values.as_table(dict(changed)).measure


def test_what_follows_a_branch_on_a_secret_gives_it_away_only_if_the_branch_can_jump():
    def is_marked(branch):
        script = f'@action("Look")\ndef look(me):\n    if Card.first().rank > 3:\n        {branch}\n    say("Done.")'
        return "could give a secret away" in script_in_words(script, settings_with(script))

    assert (is_marked("seen = 1"), is_marked("return")) == (False, True)


def test_blocks_that_are_nested_too_deep_are_a_mistake():
    ifs = "".join(f"{'    ' * depth}if me.coins:\n" for depth in range(1, limits.DEPTH + 2))
    [mistake] = mistakes_in(f"def it(me):\n{ifs}{'    ' * (limits.DEPTH + 2)}pass")
    assert "deep" in mistake.message


def test_a_formula_that_misspells_a_name_is_told_the_nearest():
    with pytest.raises(ValueError, match=r"Did you mean .?points"):
        Formula.parse("pionts > 3").check_names(["coins", "points"])
