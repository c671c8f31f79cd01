"""The input that takes a proposal's changes, of whatever kinds are registered."""

from typing import Annotated, Any

from games.engine import limits
from games.engine.models import Game
from games.engine.schema.annotations import Ask, field_for
from games.engine.schema.fields import VariantField
from games.engine.schema.references import looked_up_in
from games.engine.settings.definitions import check_how_many
from games.rulebook.changes.base import every_kind, one_of

AnyChange = Annotated[Any, one_of(every_kind)]
Changes = Annotated[list[AnyChange] | None, Ask(most=limits.CHANGES, first=check_how_many)]
CHANGES = field_for(Changes)
VARIANTS: VariantField = CHANGES.child  # type: ignore[attr-defined]


def read_changes(game: Game, stored: list[dict[str, Any]]) -> list[Any]:
    """Reads changes that did not come as an action's input. Raises ValidationError."""
    with looked_up_in(game):
        return list(CHANGES.run_validation(stored))


def as_stored(changes: list[Any] | None) -> list[dict[str, Any]]:
    return list(CHANGES.to_representation(changes or []))
