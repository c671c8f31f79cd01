"""What the editor offers to change in a rule's settings, when a figure changes in its words."""

import pytest

from games.rulebook.changes.matching_edits import matching_edits, with_edits


def script(line):
    return f"def go(me: Member):\n    {line}\n"


@pytest.mark.parametrize(
    ("old", "new", "key", "stored", "wanted"),
    [
        ("100 points win.", "150 points win.", "victory.when", "points >= 100", "points >= 150"),
        ("Votes take 3 days.", "Votes take 36 hours.", "proposals.period", "P3D", "PT36H"),
        ("Start with five (5).", "Start with six (6).", "tracker.gold", {"start": 5}, {"start": "6"}),
        ("Roll 1d6.", "Roll 2d6.", "script.a", script('roll("1d6")'), script('roll("2d6")')),
        ("Wait a day.", "Wait 30 hours.", "script.a", script("now + days(1)"), script("now + hours(30)")),
        ("Pay 2.", "Pay 4.", "script.a", script("me.x2 -= 2 * 12"), script("me.x2 -= 4 * 12")),
    ],
)
def test_the_figure_is_changed_however_the_setting_writes_it(old, new, key, stored, wanted):
    edits = matching_edits(old, new, {key: stored})
    assert with_edits({key: stored}, edits) == {key: wanted}


@pytest.mark.parametrize(
    ("new", "settings"),
    [
        ("Pay 4 or 5.", {"victory.when": "points >= 2"}),
        ("Pay nothing.", {"victory.when": "points >= 2"}),
        ("Pay 4.", {"victory.when": "2 * points >= 2"}),
        ("Pay 4.", {"victory.when": "points >= 20"}),
        ("Pay 2.5.", {"proposals.limit": 2}),
    ],
)
def test_nothing_is_offered_that_is_unclear_or_could_not_be_stored(new, settings):
    assert matching_edits("Pay 2.", new, settings) == []
