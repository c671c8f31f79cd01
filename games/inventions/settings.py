"""What the settings of house actions and of offices have in common."""

from typing import Annotated, NamedTuple

from games.engine import limits
from games.engine.schema.annotations import Ask

# A house action's `who` is one of these or an office's name, so no office may be called by them.
MEMBER = "member"
CLERK = "clerk"

Title = Annotated[str, Ask(most=limits.NAME_CHARACTERS)]


class Fault(NamedTuple):
    """Why one field of a setting cannot work under the other settings."""

    # A dotted path, such as `effects.0.add`.
    field: str
    cause: str

    def __str__(self) -> str:
        return f"{self.cause} (In the field {self.field}.)"
