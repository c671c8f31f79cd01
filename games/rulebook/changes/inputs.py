"""The parts that changes to rules are made of, as an action's input: numbers, titles, texts and edits."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Exact, Prose
from games.engine.settings.definitions import SettingsField
from games.rulebook import numbers
from games.rulebook.text.passages import Unit

Number = Annotated[str, Ask(parse=numbers.checked)]
RuleTitle = Annotated[str, Ask(label="The rule's title")]
RuleText = Annotated[Prose, Ask(label="Text")]
NewWords = Annotated[Exact, Ask(least=0)]
RuleSettings = Annotated[dict[str, Any] | None, Ask(field=SettingsField, help="Null removes a key.")]
Precedence = Annotated[bool | None, Ask(label="It claims precedence over other rules")]
Mutability = Annotated[bool | None, Ask(help="What it is to become. Left out, the opposite of what it is now.")]
SettingsFit = Annotated[
    bool | None,
    Ask(
        label="The settings still fit the words",
        help="Voters see this claim. If they adopt it, the rule is confirmed, with no need for a keeper.",
    ),
]


def check_words(name: str, words: str) -> None:
    if not words.strip():
        raise Malformed.at(name, message="Give some words to look for.")


def check_count(name: str, number: int | None) -> None:
    if number == 0:
        raise Malformed.at(name, message="Count from 1 for the first, or from -1 for the last.")


Count = Annotated[int | None, Ask(least=-limits.POST_CHARACTERS, most=limits.POST_CHARACTERS)]
COUNTING = "The first is 1, and the last is -1."


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A paragraph, a sentence or a list item, named in one way."""

    unit: Annotated[Unit, Ask(label="Kind of passage")]
    number: Annotated[Count, Ask(label="Its place", help=COUNTING)] = None
    label: Annotated[str | None, Ask(label="Or its own number or letter")] = None
    starting: Annotated[Exact | None, Ask(label="Or it begins with")] = None
    containing: Annotated[Exact | None, Ask(label="Or it contains")] = None
    ending: Annotated[Exact | None, Ask(label="Or it ends with")] = None

    def __post_init__(self) -> None:
        check_count("number", self.number)
        ways = [self.number, self.label, self.starting, self.containing, self.ending]
        if sum(way is not None for way in ways) != 1:
            raise ValueError("Name the passage in one way: by number, label, starting, containing or ending.")


Within = Annotated[Passage | None, Ask(label="Only within")]
Occurrence = Annotated[Count, Ask(label="Which occurrence", help=COUNTING)]
Everywhere = Annotated[bool | None, Ask(label="Wherever it stands")]


def check_target(name: str, words: str, occurrence: int | None, *, every: bool | None = None) -> None:
    check_words(name, words)
    check_count("occurrence", occurrence)
    if every and occurrence:
        raise Malformed.at("occurrence", message="Choose one occurrence or all of them, but not both.")


@dataclass(frozen=True, kw_only=True)
class Replace:
    op: Literal["replace"] = "replace"
    old: Annotated[Exact, Ask(label="Find")]
    new: Annotated[NewWords, Ask(label="Replace it with")] = ""
    all: Everywhere = None
    occurrence: Occurrence = None
    within: Within = None

    def __post_init__(self) -> None:
        check_target("old", self.old, self.occurrence, every=self.all)


@dataclass(frozen=True, kw_only=True)
class Remove:
    op: Literal["remove"] = "remove"
    old: Annotated[Exact, Ask(label="Find")]
    all: Everywhere = None
    occurrence: Occurrence = None
    within: Within = None

    def __post_init__(self) -> None:
        check_target("old", self.old, self.occurrence, every=self.all)


@dataclass(frozen=True, kw_only=True)
class RemoveParagraph:
    op: Literal["remove_paragraph"] = "remove_paragraph"
    starting: Annotated[Exact, Ask(label="It begins with")]

    def __post_init__(self) -> None:
        check_words("starting", self.starting)


@dataclass(frozen=True, kw_only=True)
class InsertAfter:
    op: Literal["insert_after"] = "insert_after"
    anchor: Annotated[Exact, Ask(label="After")]
    text: Exact
    occurrence: Occurrence = None
    within: Within = None

    def __post_init__(self) -> None:
        check_target("anchor", self.anchor, self.occurrence)


@dataclass(frozen=True, kw_only=True)
class InsertBefore:
    op: Literal["insert_before"] = "insert_before"
    anchor: Annotated[Exact, Ask(label="Before")]
    text: Exact
    occurrence: Occurrence = None
    within: Within = None

    def __post_init__(self) -> None:
        check_target("anchor", self.anchor, self.occurrence)


@dataclass(frozen=True, kw_only=True)
class Append:
    op: Literal["append"] = "append"
    text: Exact


@dataclass(frozen=True, kw_only=True)
class Prepend:
    op: Literal["prepend"] = "prepend"
    text: Exact


@dataclass(frozen=True, kw_only=True)
class ReplacePassage:
    op: Literal["replace_passage"] = "replace_passage"
    passage: Passage
    new: Annotated[Exact, Ask(label="Replace it with")]
    within: Within = None


@dataclass(frozen=True, kw_only=True)
class RemovePassage:
    op: Literal["remove_passage"] = "remove_passage"
    passage: Passage
    within: Within = None


class Side(StrEnum):
    """The first two make a new passage beside it, and the others add to it."""

    BEFORE = "before"
    AFTER = "after"
    START = "start"
    END = "end"


@dataclass(frozen=True, kw_only=True)
class AddToPassage:
    op: Literal["add_to_passage"] = "add_to_passage"
    passage: Passage
    at: Annotated[Side, Ask(label="Where")]
    text: Exact
    within: Within = None


OfWords = Replace | Remove | RemoveParagraph | InsertAfter | InsertBefore | Append | Prepend
Edits = Annotated[list[OfWords | ReplacePassage | RemovePassage | AddToPassage] | None, Ask(most=limits.EDITS)]
