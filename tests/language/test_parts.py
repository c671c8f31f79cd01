"""Small parts of the language that a whole script seldom reaches."""

import pytest

from games.engine.settings.definitions import Settings
from games.language import periods
from games.language.errors import Fault
from games.language.run import values
from games.language.types import MEMBER
from games.scripts.programs import script_in_words
from tests.language.farm import FARM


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
