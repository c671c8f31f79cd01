"""What the ledger tells the packages above it."""

from collections.abc import Collection
from dataclasses import dataclass

from games.engine.models import Member


@dataclass(frozen=True)
class ValuesChanged:
    """Values have changed, so someone may have won, or a vote may weigh differently."""

    # Whose values changed. None means that it may be anyone's, or the game's own.
    members: Collection[Member] | None = None
