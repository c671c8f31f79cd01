"""The parts that changes to rules are made of, as an action's input: numbers, titles, texts and edits."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask, Exact, Prose
from games.engine.settings.definitions import SettingsField
from games.rulebook import numbers

Number = Annotated[str, Ask(parse=numbers.checked)]
RuleTitle = Annotated[str, Ask(label="The rule's title")]
RuleText = Annotated[Prose, Ask(label="Text")]
NewWords = Annotated[Exact, Ask(least=0)]
RuleSettings = Annotated[dict[str, Any] | None, Ask(field=SettingsField, help="Null removes a key.")]
Precedence = Annotated[bool | None, Ask(label="It claims precedence over other rules")]


def check_words(name: str, words: str) -> None:
    if not words.strip():
        raise Malformed.at(name, message="Give some words to look for.")


@dataclass(frozen=True, kw_only=True)
class Replace:
    op: Literal["replace"] = "replace"
    old: Annotated[Exact, Ask(label="Find")]
    new: Annotated[NewWords, Ask(label="Replace it with")] = ""
    all: Annotated[bool | None, Ask(label="Wherever it stands")] = None

    def __post_init__(self) -> None:
        check_words("old", self.old)


@dataclass(frozen=True, kw_only=True)
class Remove:
    op: Literal["remove"] = "remove"
    old: Annotated[Exact, Ask(label="Find")]

    def __post_init__(self) -> None:
        check_words("old", self.old)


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

    def __post_init__(self) -> None:
        check_words("anchor", self.anchor)


@dataclass(frozen=True, kw_only=True)
class Append:
    op: Literal["append"] = "append"
    text: Exact


Edits = Annotated[list[Replace | Remove | RemoveParagraph | InsertAfter | Append] | None, Ask(most=limits.EDITS)]
