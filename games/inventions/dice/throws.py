"""Asking for dice and throwing them, for the action `roll` and for house actions."""

from typing import Annotated

from games.engine.actions.turn import Turn
from games.engine.models import Member
from games.engine.schema.annotations import Ask
from games.language.dice import Dice

DiceInput = Annotated[Dice, Ask(parse=Dice.parse)]


def throw(turn: Turn, dice: Dice, for_member: Member | None = None) -> list[int]:
    """Each die is a draw of its own in the record."""
    die = f"{for_member}'s die" if for_member else "die"
    if dice.count == 1:
        return [turn.roll(die, dice.sides)]
    return [turn.roll(f"{die} {number}", dice.sides) for number in range(1, dice.count + 1)]
