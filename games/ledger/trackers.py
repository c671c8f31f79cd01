"""A tracker, as a rule declares it."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Annotated, Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, field_for
from games.engine.settings import formulas
from games.engine.settings.definitions import Family, Setting, Settings, settings_check
from games.engine.settings.formulas import Formula
from games.engine.text.words import capitalised, counted, listed, plain_number
from games.ledger import amounts

Value = Fraction | str | list[str]
# Formulas read other holders' values under these.
PREFIXES = ("game_", "target_", "total_")
AMOUNT = field_for(Decimal)
LINE = field_for(str, default="")
LINES = field_for(list[str])


class Holds(Enum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    LIST = "list"


class Holder(Enum):
    MEMBER = "member"
    GAME = "game"


@extend_schema_field(
    {"anyOf": [{"type": "number"}, {"type": "string"}, {"type": "array", "items": {"type": "string"}}]}
)
class ValueField(serializers.Field[Any, Any, Any, Any]):
    """A number, a text or a list. `Tracker.read` checks it, knowing which."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list):
            return LINES.run_validation(data)
        if isinstance(data, str):
            return LINE.run_validation(data)
        return AMOUNT.run_validation(data)

    def to_representation(self, value: Any) -> Any:
        return AMOUNT.to_representation(value) if isinstance(value, Decimal | int) else value


AnyValue = Annotated[Any, Ask(field=ValueField)]


@dataclass(frozen=True)
class Tracker:
    """A named value for each member, or one for the whole game. What is left out is a whole number for each member."""

    title: Annotated[str | None, Ask(help="As pages show it. Without one, they show its name.")] = None
    type: Annotated[Holds | None, Ask(label="What it holds", help="A number, unless you choose otherwise.")] = None
    of: Annotated[Holder | None, Ask(label="Whose it is", help="Each member has one, unless it is the game's.")] = None
    start: Annotated[AnyValue, Ask(label="Starting value", help="For a list, its items with commas between.")] = None
    late_start: Annotated[Decimal | None, Ask(label="Starting value for those who join after play starts")] = None
    min: Annotated[Decimal | None, Ask(label="Least")] = None
    max: Annotated[Decimal | None, Ask(label="Most")] = None
    decimals: Annotated[int | None, Ask(label="Decimal places", least=0, most=limits.DECIMAL_PLACES)] = None
    choices: Annotated[list[str] | None, Ask(help="For a choice, or to limit a list's items. One to a line.")] = None
    transferable: Annotated[bool | None, Ask(label="It can be given away")] = None
    resets: Annotated[bool | None, Ask(label="It starts again after a win")] = None
    forfeited: Annotated[bool | None, Ask(label="A leaver loses it", help="A debt stays with them.")] = None
    forfeited_to: Annotated[str | None, Ask(label="The game's tracker that gains what a leaver loses")] = None

    def __post_init__(self) -> None:
        if self.holds is not Holds.NUMBER:
            for name in ("late_start", "min", "max", "decimals", "forfeited_to"):
                if getattr(self, name) is not None:
                    raise Malformed.at(name, message="Only a number has this.")
        if self.holds is Holds.CHOICE and not self.choices:
            raise Malformed.at("choices", message="A choice needs something to choose from.")
        if self.choices and self.holds in (Holds.NUMBER, Holds.TEXT):
            raise Malformed.at("choices", message="Only a choice or a list has these.")
        if self.transferable and (self.is_games or not self.is_counted):
            raise Malformed.at("transferable", message="Only a member's number or list can be given away.")
        if self.least > self.most:
            raise Malformed.at("max", message="The most cannot be below the least.")
        for name in ("start", "late_start", "min", "max"):
            self._check(name)

    def _check(self, name: str) -> None:
        if (given := getattr(self, name)) is None:
            return
        try:
            value = self.read(given)
        except ValueError as error:
            raise Malformed.at(name, message=str(error)) from None
        # One stored form, however it was typed.
        object.__setattr__(self, name, Decimal(amounts.figures(value)) if isinstance(value, Fraction) else value)

    @property
    def holds(self) -> Holds:
        return self.type or Holds.NUMBER

    @property
    def is_games(self) -> bool:
        return self.of is Holder.GAME

    @property
    def is_counted(self) -> bool:
        """Whether formulas can read it. A list counts as its length."""
        return self.holds in (Holds.NUMBER, Holds.LIST)

    @property
    def places(self) -> int:
        return self.decimals or 0

    @property
    def least(self) -> Fraction:
        return Fraction(-limits.LARGEST_NUMBER if self.min is None else self.min)

    @property
    def most(self) -> Fraction:
        return Fraction(limits.LARGEST_NUMBER if self.max is None else self.max)

    def starting_value(self, *, late: bool = False) -> Value:
        given = self.late_start if late and self.late_start is not None else self.start
        if given is not None:
            return self.read(given)
        if self.holds is Holds.NUMBER:
            return self.bounded(Fraction(0))
        if self.holds is Holds.LIST:
            return []
        return self.choices[0] if self.choices else ""

    def bounded(self, amount: Fraction) -> Fraction:
        return sorted((self.least, amount, self.most))[1]

    def check_precision(self, amount: amounts.Number) -> None:
        if amounts.rounded(amount, self.places) != Fraction(amount):
            takes = f"has {counted(self.places, 'decimal place')} at the most" if self.places else "is a whole number"
            raise ValueError(f"{amounts.figures(amount)} is too precise: this {takes}.")

    def read(self, given: Any) -> Value:
        """A value that this tracker can hold. Raises ValueError, in words for the player."""
        try:
            if self.holds is Holds.NUMBER:
                return self._number(Fraction(AMOUNT.run_validation(given)))
            if self.holds is Holds.LIST:
                items = [each for each in given.split(",") if each.strip()] if isinstance(given, str) else given
                return [self.item(each) for each in LINES.run_validation(items)]
            return self.item(LINE.run_validation(given))
        except ValidationError as error:
            raise ValueError(Malformed.of(error).detail) from None

    def _number(self, amount: Fraction) -> Fraction:
        self.check_precision(amount)
        if amount < self.least:
            raise ValueError(f"This cannot be below {amounts.figures(self.least)}.")
        if amount > self.most:
            raise ValueError(f"This cannot be above {amounts.figures(self.most)}.")
        return amount

    def item(self, text: str) -> str:
        for choice in self.choices or [text]:
            if choice.casefold() == text.casefold():
                return choice
        raise ValueError(f'"{text}" is not one of {listed(self.choices or (), "or")}.')

    def in_words(self) -> str:
        holder = "The game" if self.is_games else "Each member"
        sentences = [", ".join([f"{holder} has {self._type_in_words()}", *self._terms_in_words()])]
        if self.transferable:
            sentences.append("It can be given away")
        if self.resets:
            sentences.append("It starts again after a win")
        if self.forfeited_to:
            sentences.append(f"A leaver's goes to {self.forfeited_to}")
        elif self.forfeited:
            sentences.append("A leaver loses it")
        return " ".join(f"{sentence}." for sentence in sentences)

    def _type_in_words(self) -> str:
        match self.holds:
            case Holds.NUMBER if self.places:
                return "a number"
            case Holds.NUMBER:
                return "a whole number"
            case Holds.TEXT:
                return "a text"
            case Holds.CHOICE:
                return f"one of {listed(self.choices or (), 'or')}"
            case Holds.LIST if self.choices:
                return f"a list of {listed(self.choices, 'or')}"
            case _:
                return "a list of items"

    def _terms_in_words(self) -> Iterator[str]:
        start = f"starting as {value_in_words(self.starting_value())}"
        if self.late_start is not None:
            start += f" ({plain_number(self.late_start)} for latecomers)"
        yield start
        if self.places:
            yield f"to {counted(self.places, 'decimal place')}"
        if self.min is not None:
            yield f"never below {plain_number(self.min)}"
        if self.max is not None:
            yield f"never above {plain_number(self.max)}"


TRACKERS = Family[Tracker]("tracker", Tracker, "Tracker", "A score, a currency, an inventory or any other value.")
ABOUT_TRACKERS = "It reads the member's trackers by name, the game's as game_name, and everyone's sum as total_name."
TURN_PART = Setting[Formula](
    "scoring.turn_component", Formula, "At each turn's end, one part of each score is set to", ABOUT_TRACKERS
)


def value_in_words(value: Value) -> str:
    if isinstance(value, Fraction):
        return amounts.figures(value)
    return (", ".join(value) if isinstance(value, list) else value) or "nothing"


def value_as_json(value: Value) -> Any:
    return amounts.as_json(value) if isinstance(value, Fraction) else value


def title_of(name: str, tracker: Tracker | None) -> str:
    return (tracker and tracker.title) or capitalised(name.replace("_", " "))


def _offered(seat: Seat) -> list[tuple[str, str]]:
    return [(name, title_of(name, tracker)) for name, tracker in seat.settings.all_of(TRACKERS).items()]


TrackerName = Annotated[str, Ask(options=_offered)]


def tracker_named(settings: Settings, name: str, *path: str | int) -> Tracker:
    """Raises Malformed, at the field `path`."""
    trackers = settings.all_of(TRACKERS)
    if name not in trackers:
        known = f"It has {listed(trackers)}." if trackers else "It has none yet."
        raise Malformed.at(*path or ("tracker",), message=f"This game has no tracker {name}. {known}")
    return trackers[name]


def is_members_number(settings: Settings, name: str | None) -> bool:
    tracker = settings.all_of(TRACKERS).get(name or "")
    return tracker is not None and tracker.holds is Holds.NUMBER and not tracker.is_games


def formula_names(settings: Settings) -> list[str]:
    """What a formula about one member can read."""
    names = []
    for name, tracker in settings.all_of(TRACKERS).items():
        if tracker.is_counted:
            names += [f"game_{name}"] if tracker.is_games else [name, f"total_{name}"]
    return names


def tracker_formula_faults(settings: Settings, *declared: Setting[Formula]) -> Iterator[tuple[str, str]]:
    for setting in declared:
        if formula := settings.get(setting):
            try:
                formula.check_names(formula_names(settings))
            except ValueError as error:
                yield setting.key, str(error)


def number_faults(settings: Settings, *names: Setting[str]) -> Iterator[tuple[str, str]]:
    for setting in names:
        if setting in settings and not is_members_number(settings, settings[setting]):
            yield setting.key, f"Members have no number called {settings[setting]}."


@settings_check
def _names_and_forfeits(settings: Settings) -> Iterator[tuple[str, str]]:
    trackers = settings.all_of(TRACKERS)
    taken = {*formulas.OF_ONE, *formulas.OF_SEVERAL, *formulas.TRUTHS}
    for name, tracker in trackers.items():
        key = TRACKERS[name].key
        heir = trackers.get(tracker.forfeited_to or "")
        if keyword.iskeyword(name) or name in taken or name.startswith(PREFIXES):
            yield key, f"Formulas have their own use for {name}. Choose another name."
        if tracker.forfeited_to and not (heir and heir.is_games and heir.holds is Holds.NUMBER):
            yield key, f"The game has no number of its own called {tracker.forfeited_to}."
        if len(trackers) > limits.TRACKERS:
            yield key, f"A game can have {limits.TRACKERS} trackers at the most, and this makes {len(trackers)}."
