"""What every kind of change must provide, and the registry through which the kinds are found.

To add a kind, write a subclass of `ChangeKind` in any package. Defining it adds it to the API and to the editor.
"""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.schema.fields import RecordSerializer, VariantField
from games.engine.settings.definitions import Settings
from games.rulebook.changes.draft_rulebook import DraftRulebook, Manners, Outcome, Step, TargetRule
from games.rulebook.merging.settings import Seen

CHANGE_KINDS: Registry[str, type["ChangeKind"]] = Registry("kind of change")


@dataclass(frozen=True)
class Trial:
    """A change that has just been tried on a draft of the rulebook, before anything is stored."""

    game: Game
    # Its place among the changes that were sent, counting from 0.
    position: int
    # The instance of its kind's `Input` that was sent.
    given: Any
    book: DraftRulebook
    outcome: Outcome


@dataclass(frozen=True)
class Adoption:
    """The decision under which a change is made."""

    # Such as "proposal 301".
    proposal: str
    number: int
    # The number of the rule that says when a proposal passes.
    rule: str | None
    # What the change has done to the rules so far.
    steps: Sequence[Step]
    # The post in which the change was made, once it has been.
    post: int | None


class ChangeKind(ABC):
    """Each subclass is a kind of change. An instance wraps one change of that kind, in the form that is stored."""

    # The fields that the API and the editor take, written as for a dataclass. The first is `kind`, a Literal.
    Input: ClassVar[Any]
    # The value of that field, by which the kind is stored and found.
    name: ClassVar[str]
    # The words on the editor's button.
    label: ClassVar[str]
    # Its class on a ballot that is written out as text.
    ballot_type: ClassVar[str] = "Other"

    # Changes to the rules are made before all others and undone after them. A keeper may make them as corrections.
    changes_rules: ClassVar[bool] = False
    # It can reach rules that it does not name, so the draft must hold them all.
    reads_every_rule: ClassVar[bool] = False
    # It describes a whole new rule.
    makes_a_rule: ClassVar[bool] = False
    # It gives new words or settings to a rule that exists, so the editor shows that rule to be edited in place.
    edits_a_rule: ClassVar[bool] = False
    # A proposal that holds it must meet the threshold for transmutations.
    transmutes: ClassVar[bool] = False
    # The clerk never makes it, and its words reach the keeper as they were written.
    is_for_a_keeper: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "Input" not in vars(cls):
            return
        cls.name = cls.Input.kind
        # The API's schema names a record after its class, so each needs a name of its own.
        cls.Input.__name__ = cls.__name__
        cls.Input = dataclass(frozen=True, kw_only=True)(cls.Input)
        CHANGE_KINDS[cls.name] = cls

    def __init__(self, asked: Mapping[str, Any], seen: Seen | None = None) -> None:
        self.asked = asked
        self.seen = seen

    @classmethod
    def takes(cls, field_name: str) -> bool:
        return any(field.name == field_name for field in dataclasses.fields(cls.Input))

    @classmethod
    def is_offered(cls, in_force: Settings, proposed: Settings) -> bool:
        """Whether the editor has a button for it. `proposed` are the settings as the other changes would leave them."""
        return True

    @abstractmethod
    def check(self, trial: Trial) -> None:
        """Raises a DoorError if it may not be proposed."""

    def try_on(self, book: DraftRulebook, target: TargetRule | None = None, manners: Manners | None = None) -> Outcome:
        """Makes it in a draft of the rulebook. `manners` are those of the outcome that it had when it was proposed."""
        return Outcome()

    def on_proposal(self, turn: Turn) -> None:  # noqa: B027
        """Runs once it is stored with a proposal, for whatever must be ready before it is made."""

    @abstractmethod
    def apply(self, turn: Turn, adoption: Adoption) -> str:
        """Makes it in the game, once the draft has been stored. Returns what stopped it, or "" if nothing did."""

    @abstractmethod
    def undo(self, turn: Turn, adoption: Adoption) -> str:
        """Takes it back wholly or not at all. Returns what stopped that, or "" if nothing did."""

    @abstractmethod
    def describe(self) -> str:
        """Its heading on a proposal's page."""

    def heading(self, settings: Settings) -> str:
        """As `describe`, for a kind that names a value and should call it by its title."""
        return self.describe()

    def explanation(self) -> str:
        """What its heading leaves unsaid, where no comparison of rules can show it."""
        return ""

    def script_and_words(self, settings: Settings) -> tuple[str, str] | None:
        """For a kind that holds a script: its text and its read-back."""
        return None

    @abstractmethod
    def in_brief(self) -> str:
        """A few words that follow "It would" in a post. They quote no author, since that note cannot be hidden."""

    def in_full(self) -> str:
        """All that it asks, in paragraphs, for a ballot that is written out as text."""
        return f"{self.describe()}."

    def ballot_heading(self) -> str:
        return "Besides"

    def pinned(self, outcome: Outcome) -> dict[str, Any]:
        """Fields that its author left open, and that are stored as they came out on the day it was proposed."""
        return {}

    @property
    def needs_a_number(self) -> bool:
        """Whether the clerk must find a free number for a new rule."""
        return False

    @property
    def looks_for_words(self) -> bool:
        """Whether it must find given words in a rule's text."""
        return False

    @property
    def makes_mutable(self) -> bool:
        return False

    @property
    def settings_relied_on(self) -> list[str]:
        """The keys of the settings without which it cannot be made."""
        return []


class UnknownChange(ChangeKind):
    """A stored change of a kind that no class provides, as when its package has been removed. It is never made."""

    @property
    def problem(self) -> str:
        return f'The clerk knows no kind of change called "{self.asked["kind"]}".'

    def check(self, trial: Trial) -> None:
        raise Malformed.at("changes", trial.position, "kind", message=self.problem)

    def try_on(self, book: DraftRulebook, target: TargetRule | None = None, manners: Manners | None = None) -> Outcome:
        return Outcome(problem=self.problem)

    def apply(self, turn: Turn, adoption: Adoption) -> str:
        return self.problem

    def undo(self, turn: Turn, adoption: Adoption) -> str:
        return self.problem

    def describe(self) -> str:
        return "A change of an unknown kind"

    def in_brief(self) -> str:
        return "make a change of an unknown kind"


def kind_of(asked: Mapping[str, Any], seen: Seen | None = None) -> ChangeKind:
    """The stored change, wrapped in the class of its kind."""
    kind = CHANGE_KINDS.get(asked["kind"])
    return kind(asked, seen) if kind else UnknownChange(asked)


def every_kind() -> list[type[ChangeKind]]:
    return list(CHANGE_KINDS.values())


def rule_kinds() -> list[type[ChangeKind]]:
    return [kind for kind in CHANGE_KINDS.values() if kind.changes_rules]


def one_of(kinds: Callable[[], list[type[ChangeKind]]]) -> Ask:
    """Annotates an input that takes a change of any of these kinds, and refuses every other."""

    def serializers() -> list[type[RecordSerializer]]:
        return [serializer_of(kind.Input) for kind in kinds()]

    return Ask(field=lambda **options: VariantField(serializers, **options))
