"""A kind of thing, as a rule declares it."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import NAME, Family, Settings, settings_check
from games.engine.settings.descriptions import DESCRIBERS
from games.engine.text.words import NO_TITLES, Titles, listed
from games.ledger.declarations.trackers import TRACKERS, titles_in
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Holds

# Every thing has these, so no field can be called by them.
BUILT_IN = ("number", "kind", "owner")
# A rule's script names a kind as it names these types and constants, so no kind can be called by them.
TYPE_NAMES = {*(each.value for each in Holds), "whole", "duration", "proposal", "none", "true", "false"}


@dataclass(frozen=True, kw_only=True)
class ThingField(ValueRules):
    """A value that each thing of a kind has. What is left out is a whole number."""

    name: Annotated[str, Ask(help="Small letters, digits and underscores.", example="size")]

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            message = "A name here is up to 40 small letters, digits and underscores, and begins with a letter."
            raise Malformed.at("name", message=message)
        if self.name in BUILT_IN:
            raise Malformed.at("name", message=f"Every thing has its {self.name} already. Choose another name.")
        if keyword.iskeyword(self.name):
            raise Malformed.at("name", message=f"Formulas have their own use for {self.name}. Choose another name.")
        super().__post_init__()

    @property
    def label(self) -> str:
        return title_of(self.name, self)


@dataclass(frozen=True)
class Kind:
    """A kind of thing that the game can have many of, such as a crop, a card or a tile."""

    title: Annotated[str | None, Ask(help="What one of them is called. Without it, pages show the kind's name.")] = None
    fields: Annotated[list[ThingField] | None, Ask(most=limits.THING_FIELDS)] = None
    transferable: Annotated[bool | None, Ask(label="Its owner can give one away")] = None
    open: Annotated[bool | None, Ask(label="Any member can make, change and destroy them by hand")] = None
    secret: Annotated[bool | None, Ask(label="Only its owner can see one, as with a hand of cards")] = None

    def __post_init__(self) -> None:
        if self.secret and self.open:
            message = "A secret kind cannot be kept by hand, since every change by hand is public. Choose one."
            raise Malformed.at("secret", message=message)
        seen = set()
        for position, field in enumerate(self.fields or ()):
            if field.name in seen:
                raise Malformed.at("fields", position, "name", message=f"Two fields are called {field.name}.")
            seen.add(field.name)

    @cached_property
    def by_name(self) -> dict[str, ThingField]:
        """Its fields, in their order."""
        return {field.name: field for field in self.fields or ()}

    @property
    def is_board(self) -> bool:
        """Whether each of its things has a square: whole numbers `x` and `y`."""
        axes = [self.by_name.get("x"), self.by_name.get("y")]
        return all(axis and axis.holds is Holds.NUMBER and not axis.places for axis in axes)

    def in_words(self, titles: Titles = NO_TITLES) -> str:
        sentences = [f"Each {self.title or 'one'} has an owner, or none."]
        for field in self.fields or ():
            sentences.append(f"Its {field.label} is {field.allows_in_words(titles)}.")
        if self.secret:
            sentences.append("Only its owner can see it. Others see how many each holder has.")
        if self.transferable:
            sentences.append("Its owner can give it away.")
        if self.open:
            sentences.append("Any member can make, change and destroy them by hand.")
        return " ".join(sentences)


KINDS = Family[Kind]("kind", Kind, "Kind of thing", "Things that can be made and owned, such as crops, cards or tiles.")
DESCRIBERS[Kind] = lambda kind, settings: kind.in_words(titles_in(settings))


def kind_in_force(settings: Settings, name: str) -> Kind | None:
    return settings.get(KINDS[name])


def kind_options(seat: Seat) -> list[tuple[str, str]]:
    return [(name, title_of(name, kind)) for name, kind in seat.settings.all_of(KINDS).items()]


def kind_named(settings: Settings, name: str) -> Kind:
    """Raises Malformed, at the input `kind`."""
    kinds = settings.all_of(KINDS)
    if name not in kinds:
        known = f"It has {listed(kinds)}." if kinds else "It has none yet."
        raise Malformed.at("kind", message=f"This game has no kind of thing {for_message(name)}. {known}")
    return kinds[name]


@settings_check
def _kinds_can_be_told_apart(settings: Settings) -> Iterator[tuple[str, str]]:
    kinds = settings.all_of(KINDS)
    for name in kinds:
        if name in TYPE_NAMES:
            yield KINDS[name].key, f"The clerk has its own use for the word {name}. Choose another name."
        if len(kinds) > limits.KINDS:
            yield KINDS[name].key, f"A game can have {limits.KINDS} kinds at the most, and this makes {len(kinds)}."


@settings_check
def _kinds_that_values_hold_exist(settings: Settings) -> Iterator[tuple[str, str]]:
    kinds = settings.all_of(KINDS)
    declared: list[tuple[str, ValueRules]] = []
    for name, tracker in settings.all_of(TRACKERS).items():
        declared.append((TRACKERS[name].key, tracker))
    for name, kind in kinds.items():
        declared += [(KINDS[name].key, field) for field in kind.fields or ()]
    for key, rules in declared:
        if rules.kind and rules.kind not in kinds:
            yield key, f"The game has no kind of thing called {rules.kind}."
