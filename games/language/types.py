"""The types of value, as the check knows them."""

from dataclasses import dataclass

from games.engine.text.words import listed

# The name of a kind of thing's type has this before the kind's own.
KIND = "kind."


@dataclass(frozen=True)
class Type:
    name: str
    # A list's item, or a table's key and value.
    parts: tuple["Type", ...] = ()
    # For a text that can only be one of these.
    choices: tuple[str, ...] = ()

    @property
    def is_thing(self) -> bool:
        return self.name.startswith(KIND)

    @property
    def is_numeric(self) -> bool:
        return self in (NUMBER, TRUTH)

    @property
    def is_unknown(self) -> bool:
        return self in (ANY, NONE)

    def __str__(self) -> str:
        if self.choices:
            return f"one of {listed((f'{QUOTE}{choice}{QUOTE}' for choice in self.choices), 'or')}"
        if self.name == "list" and not self.parts[0].is_unknown:
            return f"a list (each item is {self.parts[0]})"
        return NOUNS.get(self.name) or with_article(self.name.removeprefix(KIND).replace("_", " "))


QUOTE = '"'
NUMBER = Type("number")
TRUTH = Type("truth")
TEXT = Type("text")
TIME = Type("time")
DURATION = Type("duration")
MEMBER = Type("member")
GAME = Type("game")
PROPOSAL = Type("proposal")
# It also stands for the items of an empty list, and gives way to any other type that it is joined with.
NONE = Type("none")
# The check cannot tell, so it is left to the run.
ANY = Type("any")
NOUNS = {"truth": "True or False", "duration": "a length of time", "game": "the game", "none": "None", "any": "a value"}


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def _depth(of: Type) -> int:
    return 1 + max(map(_depth, of.parts), default=0)


def _shallow(part: Type) -> Type:
    """Lists of lists could otherwise be built up line by line until comparing their types took too long."""
    return part if _depth(part) < 5 else ANY


def list_of(item: Type) -> Type:
    return Type("list", (_shallow(item),))


def table_of(key: Type, value: Type) -> Type:
    return Type("table", (_shallow(key), _shallow(value)))


def text_among(choices: tuple[str, ...] | list[str]) -> Type:
    return Type("text", choices=tuple(choices))


def joined(*types: Type) -> Type:
    """The type of a value that may be of any of these."""
    result = NONE
    for each in types:
        result = _joined(result, each)
    return result


def _joined(one: Type, other: Type) -> Type:
    if one in (other, NONE):
        return other
    if other == NONE:
        return one
    if one.is_numeric and other.is_numeric:
        return NUMBER
    if one.name != other.name:
        return ANY
    return Type(one.name, tuple(map(_joined, one.parts, other.parts)))


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value of the given type might do. A truth counts as 1 or 0."""
    if given.is_unknown or wanted.is_unknown or (given, wanted) == (TRUTH, NUMBER):
        return True
    return given.name == wanted.name and all(map(fits, given.parts, wanted.parts))


def can_be_none(of: Type) -> bool:
    """For a tracker or a field."""
    return of.name not in ("number", "truth", "text", "list")
