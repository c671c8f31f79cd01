"""What a rule says that a value may hold. A tracker and a thing's field are both declared in this way."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Protocol

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, field_for
from games.engine.schema.fields import MomentField, for_message
from games.engine.text.words import NO_TITLES, Titles, capitalised, counted, listed, plain_number
from games.language.types import KIND
from games.ledger import amounts
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.value_types import (
    Holds,
    MemberValue,
    SwitchValue,
    ThingValue,
    TimeValue,
    Value,
    value_as_json,
    value_in_words,
)

AMOUNT = field_for(Decimal)
LINE = field_for(str, default="")
LINES = field_for(list[str])
MOMENT = MomentField()
THING_NUMBER = field_for(Annotated[int, Ask(least=1)])
# A form or a spreadsheet can only give a switch as words.
SWITCH_WORDS = {"yes": True, "true": True, "on": True, "1": True, "no": False, "false": False, "off": False, "0": False}
CAN_GO_BELOW_ZERO = "and it can go below zero"
JSON_TYPES = [
    {"type": "number"},
    {"type": "string"},
    {"type": "boolean"},
    {"type": "array", "items": {"type": "string"}},
]


@extend_schema_field({"anyOf": JSON_TYPES})
class ValueField(serializers.Field[Any, Any, Any, Any]):
    """A value of any type. `ValueRules.read` checks it, knowing which."""

    def to_internal_value(self, data: Any) -> Any:
        match data:
            case bool():
                return data
            case list():
                return LINES.run_validation(data)
            case str():
                return LINE.run_validation(data)
        return AMOUNT.run_validation(data)

    def to_representation(self, value: Any) -> Any:
        if isinstance(value, Decimal | int) and not isinstance(value, bool):
            return AMOUNT.to_representation(value)
        return value


AnyValue = Annotated[Any, Ask(field=ValueField)]


@dataclass(frozen=True, kw_only=True)
class ValueRules:
    """What is left out is a whole number."""

    title: Annotated[str | None, Ask(help="As pages show it. Without one, they show its name.")] = None
    type: Annotated[Holds | None, Ask(label="What it holds", help="A number, unless you choose otherwise.")] = None
    start: Annotated[AnyValue, Ask(label="Starting value", help="For a list, its items with commas between.")] = None
    min: Annotated[Decimal | None, Ask(label="Least")] = None
    max: Annotated[Decimal | None, Ask(label="Most")] = None
    decimals: Annotated[int | None, Ask(label="Decimal places", least=0, most=limits.DECIMAL_PLACES)] = None
    choices: Annotated[list[str] | None, Ask(help="For a choice, or to limit a list's items. One to a line.")] = None
    kind: Annotated[str | None, Ask(label="Kind of thing", help="For a value that holds a thing.")] = None

    def __post_init__(self) -> None:
        self._check_only_for_numbers("min", "max", "decimals")
        if self.holds is Holds.CHOICE and not self.choices:
            raise Malformed.at("choices", message="A choice needs something to choose from.")
        if self.choices and self.holds not in (Holds.CHOICE, Holds.LIST):
            raise Malformed.at("choices", message="Only a choice or a list has these.")
        if self.holds is Holds.THING and not self.kind:
            raise Malformed.at("kind", message="Say which kind of thing it holds.")
        if self.kind and self.holds is not Holds.THING:
            raise Malformed.at("kind", message="Only a value that holds a thing has this.")
        if self.start is not None and self.holds in (Holds.MEMBER, Holds.THING):
            empty = value_in_words(self.empty_value())
            raise Malformed.at("start", message=f"A value that holds a {self.holds.value} always starts as {empty}.")
        if self.least > self.most:
            raise Malformed.at("max", message="The most cannot be below the least.")
        self._check_values("start", "min", "max")

    def _check_only_for_numbers(self, *names: str) -> None:
        for name in names:
            if self.holds is not Holds.NUMBER and getattr(self, name) is not None:
                raise Malformed.at(name, message="Only a number has this.")

    def _check_values(self, *names: str) -> None:
        """Each is then kept in one form, however it was typed."""
        for name in names:
            given = getattr(self, name)
            if given is None:
                continue
            try:
                value = self.read(given)
            except ValueError as error:
                raise Malformed.at(name, message=str(error)) from None
            kept = Decimal(amounts.figures(value)) if isinstance(value, Fraction) else value_as_json(value)
            object.__setattr__(self, name, kept)

    @property
    def holds(self) -> Holds:
        return self.type or Holds.NUMBER

    @property
    def is_counted(self) -> bool:
        """Whether formulas can read it. See `count_of`."""
        return self.holds in (Holds.NUMBER, Holds.LIST, Holds.SWITCH)

    @property
    def places(self) -> int:
        return self.decimals or 0

    @property
    def least(self) -> Fraction:
        return Fraction(-limits.LARGEST_NUMBER if self.min is None else self.min)

    @property
    def most(self) -> Fraction:
        return Fraction(limits.LARGEST_NUMBER if self.max is None else self.max)

    def bounded(self, amount: Fraction) -> Fraction:
        return max(self.least, min(amount, self.most))

    def reached(self, before: Fraction, wanted: Fraction) -> Fraction:
        """How far a number can move. One that an amendment has left outside its bounds may still move towards them."""
        return max(min(before, self.least), min(wanted, max(before, self.most)))

    def why_not(self, holder: str, title: str, before: Fraction, wanted: Fraction) -> str:
        """For a move that a bound forbids."""
        falling = f"fall below {amounts.figures(self.least)}"
        rising = f"rise above {amounts.figures(self.most)}"
        has = f"{holder} has {amounts.of(before, title)}"
        return f"{has}, which cannot {falling if wanted < before else rising}. This would make it {amounts.figures(wanted)}."

    def empty_value(self) -> Value:
        match self.holds:
            case Holds.NUMBER:
                return Fraction(0)
            case Holds.LIST:
                return []
            case Holds.SWITCH:
                return SwitchValue()
            case Holds.MEMBER:
                return MemberValue()
            case Holds.TIME:
                return TimeValue()
            case Holds.THING:
                return ThingValue()
        return ""

    def starting_value(self) -> Value:
        if self.start is not None:
            return self.read(self.start)
        if self.holds is Holds.NUMBER:
            return self.bounded(Fraction(0))
        if self.holds is Holds.CHOICE and self.choices:
            return self.choices[0]
        return self.empty_value()

    def can_keep(self, value: Value) -> bool:
        """Whether a value from before an amendment is still of this type. It may be outside the bounds."""
        if self.holds is Holds.CHOICE:
            return value in (self.choices or ())
        return type(value) is type(self.empty_value())

    # Reading what a player gave. Each of these raises ValueError, in words for the player.

    def read(self, given: Any, referents: Referents | None = None) -> Value:
        """A value that this can hold. A member or a thing is looked up in `referents`."""
        try:
            return self._read(given, referents)
        except ValidationError as error:
            raise ValueError(Malformed.of(error).detail) from None

    def _read(self, given: Any, referents: Referents | None) -> Value:
        is_blank = given is None or given == ""
        match self.holds:
            case Holds.NUMBER:
                return self._read_number(given)
            case Holds.SWITCH:
                return self._read_switch(given)
            case Holds.CHOICE if is_blank:
                raise ValueError(f"This must be one of {listed(self.choices or (), 'or')}.")
            case _ if is_blank:
                return self.empty_value()
            case Holds.LIST:
                return self._read_list(given)
            case Holds.TIME:
                return TimeValue(MOMENT.run_validation(given))
            case Holds.MEMBER:
                return self._read_member(given, referents)
            case Holds.THING:
                return self._read_thing(given, referents)
        return self.item(LINE.run_validation(given))

    def _read_number(self, given: Any) -> Fraction:
        try:
            amount = Fraction(AMOUNT.run_validation("" if given is None else given))
        except ValidationError as error:
            # The general message offers a fraction as an example.
            if not self.places and error.get_codes() == ["invalid"]:
                raise ValueError("This must be a whole number, such as 12, with no commas.") from None
            raise
        self.check_precision(amount)
        if amount < self.least:
            raise ValueError(f"This cannot be below {amounts.figures(self.least)}.")
        if amount > self.most:
            raise ValueError(f"This cannot be above {amounts.figures(self.most)}.")
        return amount

    def _read_switch(self, given: Any) -> SwitchValue:
        if isinstance(given, str):
            given = SWITCH_WORDS.get(given.strip().lower())
        if not isinstance(given, bool):
            raise ValueError("This must be yes or no.")
        return SwitchValue(given)

    def _read_list(self, given: Any) -> list[str]:
        if isinstance(given, str):
            given = [item for item in given.split(",") if item.strip()]
        return [self.item(each) for each in LINES.run_validation(given)]

    def _read_member(self, given: Any, referents: Referents | None) -> MemberValue:
        name = LINE.run_validation(given)
        member = referents.member(name) if referents else None
        if member is None:
            raise ValueError(f"This game has no member called {for_message(name)}.")
        return MemberValue(member.name)

    def _read_thing(self, given: Any, referents: Referents | None) -> ThingValue:
        number = THING_NUMBER.run_validation(given)
        found = referents.thing(number) if referents else None
        if found is None:
            raise ValueError(f"This game has no thing {number}.")
        if found.kind != self.kind:
            raise ValueError(f"Thing {number} is of the kind {found.kind}, and this holds one of the kind {self.kind}.")
        return ThingValue(number)

    def check_precision(self, amount: amounts.Number) -> None:
        if amounts.rounded(amount, self.places) == Fraction(amount):
            return
        takes = f"has {counted(self.places, 'decimal place')} at the most" if self.places else "is a whole number"
        raise ValueError(f"{amounts.figures(amount)} is too precise: this {takes}.")

    def item(self, text: str) -> str:
        """A text, or a list's item, in the spelling of its choice if there are choices."""
        for choice in self.choices or [text]:
            if choice.casefold() == text.casefold():
                return choice
        raise ValueError(f'"{text}" is not one of {listed(self.choices or (), "or")}.')

    # Saying what it allows

    def type_in_words(self, titles: Titles = NO_TITLES) -> str:
        choices = listed(self.choices or ["items"], "or")
        match self.holds:
            case Holds.NUMBER:
                return "a number" if self.places else "a whole number"
            case Holds.CHOICE:
                return f"one of {choices}"
            case Holds.LIST:
                return f"a list of {choices}"
            case Holds.SWITCH:
                return "a yes or no"
            case Holds.MEMBER:
                return "a member's name"
            case Holds.TIME:
                return "a date and time"
            case Holds.THING:
                return f"one {kind_called(titles, str(self.kind))}"
        return "a text"

    def limits_in_words(self) -> Iterator[str]:
        if self.places:
            yield f"to {counted(self.places, 'decimal place')}"
        if self.min is not None:
            yield f"never below {plain_number(self.min)}"
        if self.max is not None:
            yield f"never above {plain_number(self.max)}"
        if self.holds is Holds.NUMBER and self.min is None:
            yield CAN_GO_BELOW_ZERO

    def start_in_words(self) -> str:
        return f"starting as {value_in_words(self.starting_value())}"

    def allows_in_words(self, titles: Titles = NO_TITLES) -> str:
        """Words that can follow "It holds"."""
        parts = [self.type_in_words(titles)]
        if self.holds is Holds.NUMBER or self.starting_value() != self.empty_value():
            parts.append(self.start_in_words())
        return ", ".join([*parts, *self.limits_in_words()])


def kind_called(titles: Titles, name: str) -> str:
    """`Titles` has a kind's title under the key of its setting, which is also the name of its type."""
    return titles.get(KIND + name) or NO_TITLES[name]


class Titled(Protocol):
    @property
    def title(self) -> str | None: ...


def title_of(name: str, declared: Titled | None) -> str:
    """Of a tracker, a field or a kind. One that is repealed is None, and goes by its name."""
    return (declared and declared.title) or capitalised(name.replace("_", " "))
