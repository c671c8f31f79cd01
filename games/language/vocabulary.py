"""What a script can name: the language's own functions, and whatever one game's rules declare."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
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
    PROPOSAL,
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
    "minute": Field(NUMBER),
    "hour": Field(NUMBER),
    "day": Field(NUMBER, "day of the month"),
    "month": Field(NUMBER),
    "year": Field(NUMBER),
    "date": Field(TIME),
}
# In the methods of a list or a table, these stand for the types of what it holds.
ITEM = Type("item")
KEY = Type("key")
# Those that change nothing, by the name of the type that has them. In their words, `$whole` is what comes before the dot.
METHODS = {
    "text": {
        "lower": Signature({}, TEXT, words="$whole in small letters"),
        "upper": Signature({}, TEXT, words="$whole in capitals"),
        "strip": Signature({}, TEXT, words="$whole with no spaces at its ends"),
        "words": Signature({}, list_of(TEXT), words="the words of $whole"),
        "split": Signature({"separator": TEXT}, list_of(TEXT), words="the parts of $whole", optional=1),
        "startswith": Signature({"start": TEXT}, TRUTH, words="whether $whole begins with $start"),
        "endswith": Signature({"end": TEXT}, TRUTH, words="whether $whole ends with $end"),
        "count": Signature({"item": TEXT}, NUMBER, words="the number of times that $item is in $whole"),
        "replace": Signature({"old": TEXT, "new": TEXT}, TEXT, words="$whole with each $old changed to $new"),
        "join": Signature({"texts": list_of(TEXT)}, TEXT, words="$texts written out with $whole between them"),
    },
    "list": {
        "count": Signature({"item": ITEM}, NUMBER, words="the number of times that $item is in $whole"),
        "index": Signature({"item": ITEM}, NUMBER, words="the place (counting from 0) of $item in $whole"),
    },
    "table": {
        "get": Signature({"key": KEY, "default": ANY}, ITEM, words="the entry for $key in $whole", optional=1),
        "keys": Signature({}, list_of(KEY), words="all that has an entry in $whole"),
        "values": Signature({}, list_of(ITEM), words="the entries in $whole"),
    },
    "time": {"plus_months": Signature({"count": NUMBER}, TIME, words="$count months after $whole")},
}
# Where two types have a method of one name, it takes its values by the same names.
ANY_METHOD = {name: signature for methods in METHODS.values() for name, signature in methods.items()}
# Those that change a list.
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
    "reveal": Signature({"thing": ANY}, effect=Effect.CHANGES, words="$thing is shown to everyone, for good"),
    "unseal": Signature(
        {},
        effect=Effect.CHANGES,
        words="every secret thing is shown to everyone, and so is every input and draw that was sealed",
    ),
}
# A game may well want these names for functions of its own, which then take their places.
SPARE_SIGNATURES = {
    "power": Signature({"number": NUMBER, "exponent": NUMBER}, NUMBER, words="$number to the power of $exponent"),
    "sqrt": Signature({"number": NUMBER}, NUMBER, words="the square root of $number"),
    "close_voting": Signature({"proposal": PROPOSAL}, effect=Effect.CHANGES, words="the vote on $proposal ends now"),
    "skip_turn": Signature({}, effect=Effect.CHANGES, words="the present turn is skipped"),
    "give_turn": Signature({"member": MEMBER}, effect=Effect.CHANGES, words="the turn passes to $member"),
    "repeal": Signature({"rule": ANY}, effect=Effect.CHANGES, words="the rule numbered $rule is repealed"),
    "repeal_this_rule": Signature({}, effect=Effect.CHANGES, words="this rule is repealed"),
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
    # The names of the types whose things are seen only by their owners.
    secret: frozenset[str] = frozenset()
    # Those of the spare names that the game's own functions have.
    replaced: frozenset[str] = frozenset()

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        spare = {name: signature for name, signature in SPARE_SIGNATURES.items() if name not in self.replaced}
        return SIGNATURES | spare | dict(self.functions)

    def giving_way_to(self, functions: Collection[str]) -> "Vocabulary":
        return replace(self, replaced=frozenset(SPARE_SIGNATURES.keys() & functions))

    @cached_property
    def event_types(self) -> dict[str, Type]:
        """Such as `Case`. A script cannot list them, but can hand on one that an event gave it."""
        given = {each for event in self.events.values() for each in event.parameters.values()}
        unlisted = given - {MEMBER, *self.classes.values()}
        return {class_name(name): Type(name) for name in self.fields if Type(name) in unlisted}

    def fields_of(self, of: Type) -> Mapping[str, Field]:
        return TIME_FIELDS if of == TIME else self.fields.get(of.name, {})

    def noun(self, of: Type) -> str:
        return self.nouns.get(of.name) or of.name.removeprefix(KIND).replace("_", " ")

    def is_secret(self, of: Type) -> bool:
        """Whether it is a secret kind, or a list or a table that holds one."""
        return of.name in self.secret or any(map(self.is_secret, of.parts))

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
