"""Whatever is typed or picked in any form, the answer is one that Discord takes, and never a fault."""

import random

import pytest

from games.engine.actions.definitions import ACTIONS
from tests.discord.club import MARKET, Club
from tests.discord.stand_in.people import Form
from tests.lengths import length

TYPED = ["1", "2", "0", "-1", "2.5", "ada", "coins", "3 days", "2031-03-09 18:00", "a\nb", "{}", "[1]", '{"a": NaN}']
TYPED += ["9" * 60, "@everyone <@1> **", "🫖" * 2000, "x" * 4000, " ", "²", "a=b:c", "\u202e", "0001-01-01 00:00 UTC"]
# These would end the game for the actions after them.
LEFT_OUT = {"archive", "pause", "resign", "step-down", "go-on-holiday", "describe-game"}


def any_answers(form, dice):
    answers = {}
    for label, each in form.inputs.items():
        box = each["component"]
        if not box["required"] and dice.random() < 0.4:
            continue
        if "options" in box:
            answers[label] = dice.choice(form.options(label))
        else:
            typed = dice.choice(TYPED)[: box["max_length"] // 2]
            answers[label] = typed if box["style"] == 2 else typed.replace("\n", " ")
    return answers


def wander(person, shown, dice):
    """Gives how many forms were sent."""
    sent = 0
    for _ in range(length(4, 12)):
        if isinstance(shown, Form):
            shown, sent = shown.submit(any_answers(shown, dice)), sent + 1
        elif "Discard" not in shown.buttons and not shown.options:
            break
        elif shown.options and (not shown.buttons or dice.random() < 0.6):
            shown = person.picks(shown, dice.choice(shown.options))
        else:
            shown = person.presses(shown, dice.choice(shown.buttons[:2]))
    return sent


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("preset", length(["blank"], ["blank", "aptomic", "mornington-week-35"]))
def test_no_form_and_no_command_is_a_fault(discord, preset):
    club, dice = Club(discord, MARKET if preset == "blank" else None, preset=preset), random.Random(preset)
    club.table.join("keeper")
    keys = [name for name in ACTIONS if name not in LEFT_OUT] + ["perform:offer", "propose", "correct-rules"]
    assert sum(wander(club.keeper, club.keeper.runs("do", action=key), dice) for key in keys) > 50
    for name, option in (
        ("do", "action"),
        ("rule", "rule"),
        ("proposal", "proposal"),
        ("state", "of"),
        ("tie", "game"),
    ):
        for typed in TYPED:
            club.keeper.types(name, **{option: typed[:100]})
            club.keeper.runs(name, **{option: typed[:100]})
    club.table.keeper.does("say", text="The end")
    assert club.shown("The end")
