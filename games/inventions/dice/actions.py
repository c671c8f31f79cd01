"""Dice and lots for anything that the rules leave to chance."""

from dataclasses import dataclass
from typing import Annotated

from games.engine import limits
from games.engine.actions.definitions import action
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text import markup
from games.engine.text.words import counted, listed
from games.inventions.dice.throws import DiceInput, throw

Why = Annotated[Prose, Ask(label="What it decides", most=limits.REASON_CHARACTERS)]
Items = Annotated[list[str], Ask(label="The list", least=2, most=limits.LOTS)]
HowMany = Annotated[int, Ask(label="How many", least=1, most=limits.LOTS)]


@dataclass(frozen=True)
class Rolled:
    rolls: list[int]
    total: int


@dataclass(frozen=True)
class Lots:
    """Places in the list, from 1, in the order drawn."""

    places: list[int]


@dataclass(frozen=True)
class DrawnMembers:
    members: list[str]


@action("Roll the dice")
def roll(
    turn: Turn, dice: Annotated[DiceInput, Ask(help="Such as 2d6: two dice of six sides.", example="2d6")], reason: Why
) -> Rolled:
    """Roll dice in public, saying first what they decide."""
    rolls = throw(turn, dice)
    turn.did(f"rolled {dice} and got {sum(rolls)}")
    return Rolled(rolls, sum(rolls))


def _draw_places(turn: Turn, purpose: str, items: list[str], count: int) -> list[int]:
    """A draw's options cannot be hidden, and the items are the player's own words, so their places are drawn."""
    return turn.draw_several(purpose, range(1, len(items) + 1), count, lambda place: f"item {place}")


def _numbered(items: list[str]) -> str:
    return "\n".join(f"{place}. {item}" for place, item in enumerate(items, 1))


@action("Pick from a list")
def pick(turn: Turn, options: Items, reason: Why, count: HowMany = 1) -> Lots:
    """Have the clerk pick at random from a list of yours."""
    if count > len(options):
        raise Malformed.at("count", message=f"The list has only {len(options)} items.")
    places = _draw_places(turn, "picked", options, count)
    items = [markup.literal(option) for option in options]
    picked = listed(f"**{items[place - 1]}**" for place in places)
    turn.post.text = f"{reason}\n\nPicked {picked}, from:\n\n{_numbered(items)}"
    turn.did(f"had the clerk pick {count} of {counted(len(options), 'item')}")
    return Lots(places)


@action("Shuffle a list")
def shuffle(turn: Turn, options: Items, reason: Why) -> Lots:
    """Have the clerk put a list of yours in a random order."""
    places = _draw_places(turn, "shuffled", options, len(options))
    order = _numbered([f"{markup.literal(options[place - 1])} (item {place})" for place in places])
    turn.post.text = f"{reason}\n\nShuffled:\n\n{order}"
    turn.did(f"had the clerk shuffle {counted(len(options), 'item')}")
    return Lots(places)


@action("Draw a member")
def draw_member(
    turn: Turn,
    reason: Why,
    among: Annotated[list[Member] | None, Ask(help="With none chosen, every active member is in the draw.")] = None,
    count: HowMany = 1,
) -> DrawnMembers:
    """Have the clerk draw members at random."""
    for member in among or ():
        if not member.is_member:
            raise Malformed.at("among", message=f"{member} is not a member.")
    members = turn.game.members.available()
    if among:
        members = turn.game.members.current().filter(pk__in=[member.pk for member in among])
    pool = list(members.values_list("name", flat=True))
    if count > len(pool):
        raise Malformed.at("count", message=f"The draw has only {counted(len(pool), 'member')} in it.")
    names = turn.draw_several("drawn", pool, count)
    turn.did(f"drew {listed(names)} from {counted(len(pool), 'member')}")
    return DrawnMembers(names)
