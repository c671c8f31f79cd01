"""A house action, as a rule declares it."""

import keyword
from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Delay
from games.engine.settings.definitions import NAME, Family
from games.inventions.dice.throws import DiceInput
from games.inventions.settings import CLERK, MEMBER, Title
from games.language import formulas
from games.language.formulas import Formula
from games.language.periods import how_often
from games.ledger.declarations.trackers import PREFIXES

# The name of the one input that can be a member.
TARGET = "target"
# The name by which an effect reads the total of the dice.
ROLL = "roll"
RESERVED_NAMES = {ROLL, *keyword.kwlist, *formulas.RESERVED}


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
        given = [each for each in (self.add, self.set, self.give, self.take) if each is not None]
        if len(given) != 1:
            raise ValueError("An effect does exactly one of add, set, give and take.")

    @property
    def whose(self) -> Whose:
        return self.of or Whose.ACTOR

    @property
    def is_on_actor(self) -> bool:
        return self.whose is Whose.ACTOR

    @property
    def formulas(self) -> dict[str, Formula]:
        """Those that it has, by the names of their fields."""
        fields = {"if": self.if_, "add": self.add, "set": self.set}
        return {name: formula for name, formula in fields.items() if formula}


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
    dice: Annotated[DiceInput | None, Ask(help="Such as 2d6. The effects can read roll.")] = None
    effects: Annotated[list[Effect], Ask(most=limits.EFFECTS)]

    def __post_init__(self) -> None:
        if not self.effects:
            raise Malformed.at("effects", message="An action needs at least one effect.")
        self._check_inputs(self.inputs or {})
        if self.is_clerks:
            self._check_the_clerk_can_do_it()
        for index, effect in enumerate(self.effects):
            if effect.whose is Whose.TARGET and not self.has_target:
                raise Malformed.at("effects", index, "of", message="This action has no target: add that to its inputs.")

    def _check_inputs(self, inputs: dict[str, Input]) -> None:
        if len(inputs) > limits.ACTION_INPUTS:
            raise Malformed.at("inputs", message=f"An action has {limits.ACTION_INPUTS} inputs at the most.")
        for name, kind in inputs.items():
            expected = Input.MEMBER if name == TARGET else Input.NUMBER
            if kind is not expected:
                raise Malformed.at("inputs", name, message="Only one input can be a member, and it is called target.")
            if not NAME.fullmatch(name):
                raise Malformed.at("inputs", name, message="Name an input in small letters, with no spaces: count.")
            if name in RESERVED_NAMES or name.startswith(PREFIXES):
                raise Malformed.at("inputs", name, message=f"Formulas have their own use for {name}.")

    def _check_the_clerk_can_do_it(self) -> None:
        if self.inputs:
            raise Malformed.at("inputs", message="The clerk chooses nothing, so its action has no inputs.")
        if self.every is None or self.every < limits.SHORTEST_INTERVAL:
            shortest = how_often(limits.SHORTEST_INTERVAL)
            raise Malformed.at("every", message=f"Say how often the clerk does this: {shortest} at the most.")
        if self.dice and self.dice.count * self.dice.sides > limits.CLERK_FACES:
            most = limits.CLERK_FACES
            message = f"The clerk rolls for every member, so its dice have {most} sides in all at the most."
            raise Malformed.at("dice", message=message)

    @property
    def is_clerks(self) -> bool:
        return self.who == CLERK

    @property
    def office(self) -> str | None:
        """The office whose holder alone may do it, if there is one."""
        return None if self.who in (MEMBER, CLERK) else self.who

    @property
    def has_target(self) -> bool:
        return TARGET in (self.inputs or ())

    @property
    def number_inputs(self) -> list[str]:
        """Their names are sorted, because PostgreSQL does not keep the order of JSON keys."""
        return sorted(name for name in self.inputs or () if name != TARGET)

    @property
    def given_names(self) -> list[str]:
        """The names in its formulas that belong to no tracker."""
        if self.dice:
            return [*self.number_inputs, ROLL]
        return self.number_inputs

    @property
    def all_formulas(self) -> list[Formula]:
        of_effects = [formula for effect in self.effects for formula in effect.formulas.values()]
        return [self.when, *of_effects] if self.when else of_effects

    @property
    def is_flat(self) -> bool:
        return all(formula.is_flat for formula in self.all_formulas)

    @property
    def names_read(self) -> frozenset[str]:
        """Every name that its condition or its effects read."""
        return frozenset(name for formula in self.all_formulas for name in formula.names)


HOUSE_ACTIONS = Family[HouseAction]("action", HouseAction, "Action", "A button for members, or a chore for the clerk.")
