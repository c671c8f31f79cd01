"""Changes to the rulebook, as an action's input."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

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


def _check_words(name: str, words: str) -> None:
    if not words.strip():
        raise Malformed.at(name, message="Give some words to look for.")


@dataclass(frozen=True, kw_only=True)
class Replace:
    op: Literal["replace"] = "replace"
    old: Annotated[Exact, Ask(label="Find")]
    new: Annotated[NewWords, Ask(label="Replace it with")] = ""
    all: Annotated[bool | None, Ask(label="Wherever it stands")] = None

    def __post_init__(self) -> None:
        _check_words("old", self.old)


@dataclass(frozen=True, kw_only=True)
class Remove:
    op: Literal["remove"] = "remove"
    old: Annotated[Exact, Ask(label="Find")]

    def __post_init__(self) -> None:
        _check_words("old", self.old)


@dataclass(frozen=True, kw_only=True)
class RemoveParagraph:
    op: Literal["remove_paragraph"] = "remove_paragraph"
    starting: Annotated[Exact, Ask(label="It begins with")]

    def __post_init__(self) -> None:
        _check_words("starting", self.starting)


@dataclass(frozen=True, kw_only=True)
class InsertAfter:
    op: Literal["insert_after"] = "insert_after"
    anchor: Annotated[Exact, Ask(label="After")]
    text: Exact

    def __post_init__(self) -> None:
        _check_words("anchor", self.anchor)


@dataclass(frozen=True, kw_only=True)
class Append:
    op: Literal["append"] = "append"
    text: Exact


@dataclass(frozen=True, kw_only=True)
class Enact:
    label: ClassVar = "Enact a new rule"

    kind: Literal["enact"] = "enact"
    title: RuleTitle
    text: RuleText
    number: Annotated[Number | None, Ask(help="Leave it empty, and the clerk gives one.")] = None
    category: str | None = None
    precedence: Precedence = None
    settings: RuleSettings = None


@dataclass(frozen=True, kw_only=True)
class Amend:
    label: ClassVar = "Amend"

    kind: Literal["amend"] = "amend"
    rule: Number
    title: RuleTitle | None = None
    text: Annotated[RuleText | None, Ask(help="The whole new text.")] = None
    edits: Annotated[list[Replace | Remove | RemoveParagraph | InsertAfter | Append] | None, Ask(most=limits.EDITS)] = (
        None
    )
    category: Annotated[str | None, Ask(least=0)] = None
    precedence: Precedence = None
    settings: RuleSettings = None

    def __post_init__(self) -> None:
        if (
            not (self.title or self.text or self.edits or self.settings)
            and self.category is None
            and self.precedence is None
        ):
            raise ValueError(f"This changes nothing in rule {self.rule}.")


@dataclass(frozen=True, kw_only=True)
class Repeal:
    label: ClassVar = "Repeal"

    kind: Literal["repeal"] = "repeal"
    rule: Number


@dataclass(frozen=True, kw_only=True)
class Transmute:
    label: ClassVar = "Transmute"

    kind: Literal["transmute"] = "transmute"
    rule: Number
    mutable: Annotated[bool | None, Ask(help="What it is to become. Left out, the opposite of what it is now.")] = None


@dataclass(frozen=True, kw_only=True)
class Renumber:
    label: ClassVar = "Renumber"

    kind: Literal["renumber"] = "renumber"
    rule: Number
    to: Annotated[Number, Ask(label="Its new number")]


@dataclass(frozen=True, kw_only=True)
class ReplaceEverywhere:
    label: ClassVar = "Replace words in every rule"

    kind: Literal["replace_everywhere"] = "replace_everywhere"
    old: Annotated[Exact, Ask(label="Find")]
    new: Annotated[NewWords, Ask(label="Replace it with")] = ""

    def __post_init__(self) -> None:
        _check_words("old", self.old)


RuleChange = Enact | Amend | Repeal | Transmute | Renumber | ReplaceEverywhere
