"""House actions and offices, as rules declare them."""

import keyword
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Delay, Interval
from games.engine.settings import formulas
from games.engine.settings.definitions import NAME, Family
from games.engine.settings.formulas import Formula
from games.engine.text.words import listed
from games.engine.time import durations
from games.inventions.dice.notation import Dice
from games.inventions.house_actions import descriptions
from games.ledger.trackers import PREFIXES

MEMBER, CLERK, TARGET, ROLL = "member", "clerk", "target", "roll"
RESERVED = {ROLL, *keyword.kwlist, *formulas.OF_ONE, *formulas.OF_SEVERAL, *formulas.TRUTHS}

Title = Annotated[str, Ask(most=limits.NAME_CHARACTERS)]
SomeDice = Annotated[Dice, Ask(parse=Dice.parse)]


class Whose(Enum):
    ACTOR = "actor"
    TARGET = "target"
    GAME = "game"

    @property
    def label(self) -> str:
        return {"actor": "Their own", "target": "The target's", "game": "The game's"}[self.value]


class Input(Enum):
    NUMBER = "number"
    MEMBER = "member"


@dataclass(frozen=True)
class Effect:
    """One change to one tracker. It has one of add, set, give and take."""

    tracker: str
    of: Annotated[Whose | None, Ask(label="Whose", help="The actor's own, unless you choose otherwise.")] = None
    if_: Annotated[Formula | None, Ask(label="Only if")] = None
    add: Annotated[Formula | None, Ask(help="A negative amount takes away.")] = None
    set: Annotated[Formula | None, Ask(label="Set it to")] = None
    give: Annotated[str | None, Ask(label="Put in this item")] = None
    take: Annotated[str | None, Ask(label="Take out this item")] = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.add, self.set, self.give, self.take)) != 1:
            raise ValueError("An effect does exactly one of add, set, give and take.")

    @property
    def whose(self) -> Whose:
        return self.of or Whose.ACTOR

    @property
    def formulas(self) -> dict[str, Formula]:
        return {name: each for name, each in (("if", self.if_), ("add", self.add), ("set", self.set)) if each}


@dataclass(frozen=True, kw_only=True)
class HouseAction:
    """Something that members can do, or that the clerk does for each of them."""

    title: Annotated[Title, Ask(help="The words on its button.")]
    who: Annotated[str | None, Ask(help="member (the default), an office's name, or clerk.")] = None
    inputs: Annotated[
        dict[str, Input] | None, Ask(help="Whole numbers from 1, and at most one other member, called target.")
    ] = None
    when: Annotated[Formula | None, Ask(label="Only when")] = None
    every: Annotated[Delay | None, Ask(help="How long each member waits between uses.")] = None
    dice: Annotated[SomeDice | None, Ask(help="Such as 2d6. The effects can read roll.")] = None
    effects: Annotated[list[Effect], Ask(most=limits.EFFECTS)]

    def __post_init__(self) -> None:
        if not self.effects:
            raise Malformed.at("effects", message="An action needs at least one effect.")
        if len(self.inputs or ()) > limits.ACTION_INPUTS:
            raise Malformed.at("inputs", message=f"An action has {limits.ACTION_INPUTS} inputs at the most.")
        for name, kind in (self.inputs or {}).items():
            if (kind is Input.MEMBER) != (name == TARGET):
                raise Malformed.at("inputs", name, message="Only one input can be a member, and it is called target.")
            if not NAME.fullmatch(name):
                raise Malformed.at("inputs", name, message="Name an input in small letters, with no spaces: count.")
            if name in RESERVED or name.startswith(PREFIXES):
                raise Malformed.at("inputs", name, message=f"Formulas have their own use for {name}.")
        if self.is_clerks and self.inputs:
            raise Malformed.at("inputs", message="The clerk chooses nothing, so its action has no inputs.")
        if self.is_clerks and (self.every or timedelta()) < limits.SHORTEST_INTERVAL:
            shortest = descriptions.how_often(limits.SHORTEST_INTERVAL)
            raise Malformed.at("every", message=f"Say how often the clerk does this: {shortest} at the most.")
        if self.is_clerks and self.dice and self.dice.count * self.dice.sides > limits.CLERK_FACES:
            message = (
                f"The clerk rolls for every member, so its dice have {limits.CLERK_FACES} sides in all at the most."
            )
            raise Malformed.at("dice", message=message)
        for at, effect in enumerate(self.effects):
            if effect.whose is Whose.TARGET and not self.has_target:
                raise Malformed.at("effects", at, "of", message="This action has no target: add that to its inputs.")

    @property
    def is_clerks(self) -> bool:
        return self.who == CLERK

    @property
    def office(self) -> str | None:
        return None if self.who in (MEMBER, CLERK) else self.who

    @property
    def has_target(self) -> bool:
        return TARGET in (self.inputs or ())

    @property
    def numbers(self) -> list[str]:
        """Sorted, since PostgreSQL keeps no order."""
        return sorted(name for name in self.inputs or () if name != TARGET)

    @property
    def names(self) -> frozenset[str]:
        """All that its formulas read."""
        own = [formula.names for effect in self.effects for formula in effect.formulas.values()]
        return frozenset().union(*own, self.when.names if self.when else ())

    @property
    def description(self) -> str:
        return descriptions.action_in_words(self)

    def in_words(self) -> str:
        return f'"{self.title}". {self.description}'


@dataclass(frozen=True)
class Office:
    """A post that one member is elected to."""

    title: Title
    trackers: Annotated[
        list[str] | None, Ask(label="Trackers that its holder may adjust", most=limits.TRACKERS, help="One to a line.")
    ] = None
    term: Annotated[Interval | None, Ask(help="Without one, it is held until its holder resigns or leaves.")] = None

    @property
    def description(self) -> str:
        term = f"for {durations.in_words(self.term)} at a time" if self.term else "until they resign or leave"
        adjusted = listed(map(descriptions.spaced, self.trackers or ()))
        powers = f" They may adjust {adjusted}, in public and with a reason." if self.trackers else ""
        return f"One member is elected {self.title}, {term}.{powers}"

    def in_words(self) -> str:
        return self.description


HOUSE_ACTIONS = Family[HouseAction]("action", HouseAction, "Action", "A button for members, or a chore for the clerk.")
OFFICES = Family[Office]("office", Office, "Office", "An elected post, whose holder may adjust some trackers.")
