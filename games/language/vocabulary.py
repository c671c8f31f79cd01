"""What a script can name: the language's own functions, and whatever one game's rules declare."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from fractions import Fraction
from functools import cached_property

from games.language import periods
from games.language.types import (
    ANY,
    DURATION,
    GAME,
    KIND,
    MEMBER,
    NONE,
    NUMBER,
    TEXT,
    TIME,
    TRUTH,
    Type,
    list_of,
    text_among,
)


class Effect(Flag):
    """What calling something can do, besides giving a value."""

    NOTHING = 0
    READS = auto()
    CHANGES = auto()
    DRAWS = auto()
    REQUIRES = auto()


@dataclass(frozen=True)
class Field:
    """What follows the dot in `me.coins` or `crop.ripe`."""

    type: Type
    # As a sentence calls it. Without one, it goes by its name.
    title: str = ""
    is_settable: bool = False
    # For a number that cannot fall below it.
    floor: Fraction | None = None


@dataclass(frozen=True)
class Signature:
    parameters: Mapping[str, Type]
    gives: Type = NONE
    effect: Effect = Effect.NOTHING
    # For the read-back, with `$name` for each parameter.
    words: str = ""
    # How many of the last parameters can be left out.
    optional: int = 0


@dataclass(frozen=True)
class Event:
    parameters: Mapping[str, Type]
    # What follows "When" or "Before" in the read-back.
    words: str


GAME_NAMES = {"now": TIME, "game": GAME, "members": list_of(MEMBER)}
INPUT_TYPES = {"Whole": NUMBER, "Number": NUMBER, "Text": TEXT, "Switch": TRUTH, "Time": TIME, "Duration": DURATION}
TIME_FIELDS = {
    "weekday": Field(text_among(periods.WEEKDAYS)),
    "hour": Field(NUMBER),
    "day": Field(NUMBER, "day of the month"),
    "month": Field(NUMBER),
    "year": Field(NUMBER),
}
TEXT_METHODS = {
    "lower": Signature({}, TEXT, words="$text in small letters"),
    "words": Signature({}, list_of(TEXT), words="the words of $text"),
    "startswith": Signature({"start": TEXT}, TRUTH, words="$text begins with $start"),
}
LIST_METHODS = ("append", "remove")
FINDERS = ("all", "first")
SIGNATURES = {
    "round": Signature({"number": NUMBER, "places": NUMBER}, NUMBER, words="$number rounded", optional=1),
    "floor": Signature({"number": NUMBER}, NUMBER, words="$number rounded down"),
    "ceil": Signature({"number": NUMBER}, NUMBER, words="$number rounded up"),
    "abs": Signature({"number": NUMBER}, NUMBER, words="$number without its sign"),
    "range": Signature({"start": NUMBER, "stop": NUMBER, "step": NUMBER}, list_of(NUMBER), optional=2),
    "number": Signature({"text": TEXT}, NUMBER, words="$text read as a number"),
    "time": Signature({"text": TEXT}, TIME, words="the time $text"),
    "minutes": Signature({"count": NUMBER}, DURATION, words="$count minutes"),
    "hours": Signature({"count": NUMBER}, DURATION, words="$count hours"),
    "days": Signature({"count": NUMBER}, DURATION, words="$count days"),
    "weeks": Signature({"count": NUMBER}, DURATION, words="$count weeks"),
    "roll": Signature({"dice": TEXT}, NUMBER, Effect.DRAWS, "a roll of $dice"),
    "require": Signature({"condition": ANY, "message": TEXT}, effect=Effect.REQUIRES, optional=1),
    "member": Signature({"name": TEXT}, MEMBER, Effect.READS, "the member called $name"),
    "others": Signature({"member": MEMBER}, list_of(MEMBER), Effect.READS, "the members other than $member"),
    "say": Signature({"text": TEXT}, effect=Effect.CHANGES, words="the clerk says $text"),
    "win": Signature({"member": MEMBER}, effect=Effect.CHANGES, words="$member wins the game"),
    "destroy": Signature({"thing": ANY}, effect=Effect.CHANGES, words="$thing is destroyed"),
}
# These take values of many types, or the name of a function, so each has a check of its own.
IRREGULAR = {
    **dict.fromkeys(("len", "sum", "any", "all", "min", "max", "sorted"), Effect.NOTHING),
    **dict.fromkeys(("pick", "shuffle"), Effect.DRAWS),
    **dict.fromkeys(("after", "cancel", "ask"), Effect.CHANGES),
}
# For those that name a function to be run later: its place among their values.
FUNCTION_PLACES = {"after": 1, "cancel": 0, "ask": 1}


@dataclass(frozen=True)
class Vocabulary:
    # By the name of a type, such as "member" or "kind.crop", and then by the field's name.
    fields: Mapping[str, Mapping[str, Field]] = field(default_factory=dict)
    # The types that a script can name and list, by the name that it writes: `Crop`, `Proposal`.
    classes: Mapping[str, Type] = field(default_factory=dict)
    # What a sentence calls one of a type.
    nouns: Mapping[str, str] = field(default_factory=dict)
    functions: Mapping[str, Signature] = field(default_factory=dict)
    events: Mapping[str, Event] = field(default_factory=dict)
    # What `@before` can come before.
    actions: Mapping[str, Event] = field(default_factory=dict)
    # Their titles, by name.
    offices: Mapping[str, str] = field(default_factory=dict)
    # The names of the house actions that are declared by settings, which no function can have.
    taken: frozenset[str] = frozenset()

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        return SIGNATURES | dict(self.functions)

    def fields_of(self, of: Type) -> Mapping[str, Field]:
        return TIME_FIELDS if of == TIME else self.fields.get(of.name, {})

    def noun(self, of: Type) -> str:
        return self.nouns.get(of.name) or of.name.removeprefix(KIND).replace("_", " ")

    def is_built_in(self, name: str) -> bool:
        return name in self.signatures or name in IRREGULAR or name in self.classes

    def effect_of(self, name: str) -> Effect:
        """Of calling one that is built in."""
        if name in self.classes:
            return Effect.CHANGES
        return IRREGULAR[name] if name in IRREGULAR else self.signatures[name].effect


def class_name(kind: str) -> str:
    """The kind `crop_plot` is `CropPlot`."""
    return "".join(word.capitalize() for word in kind.split("_"))
