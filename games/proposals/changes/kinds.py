"""The changes that a proposal can make besides those to the rulebook."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal

from games.engine import limits
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask, Prose, field_for
from games.engine.schema.fields import VariantField
from games.engine.schema.references import looked_up_in
from games.engine.settings.definitions import check_how_many
from games.rulebook.changes.kinds import RuleChange


@dataclass(frozen=True, kw_only=True)
class Adjust:
    label: ClassVar = "Add to a score or another number"

    kind: Literal["adjust"] = "adjust"
    member: Annotated[Member | None, Ask(help="Leave it out for a tracker of the game's own.")] = None
    tracker: str
    amount: Annotated[Decimal, Ask(help="A negative one takes away.")]


@dataclass(frozen=True, kw_only=True)
class Victory:
    label: ClassVar = "Declare a winner"

    kind: Literal["victory"] = "victory"
    member: Member


@dataclass(frozen=True, kw_only=True)
class ByHand:
    label: ClassVar = "Leave something to a keeper"

    kind: Literal["by_hand"] = "by_hand"
    text: Annotated[Prose, Ask(label="What a keeper must do")]


Changes = Annotated[list[RuleChange | Adjust | Victory | ByHand] | None, Ask(most=limits.CHANGES, first=check_how_many)]
CHANGES = field_for(Changes)
VARIANTS: VariantField = CHANGES.child  # type: ignore[attr-defined]


def read_changes(game: Game, stored: list[dict[str, Any]]) -> list[Any]:
    """For changes that came by no action's input. Raises ValidationError."""
    with looked_up_in(game):
        return list(CHANGES.run_validation(stored))


def as_stored(changes: list[Any] | None) -> list[dict[str, Any]]:
    return list(CHANGES.to_representation(changes or []))
