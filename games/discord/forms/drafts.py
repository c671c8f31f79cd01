"""A form that is being filled in. It waits in the cache, since a button's id has room for only a hundred characters."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.core.cache import cache

KEPT_SECONDS = 86_400


@dataclass
class Draft:
    # That of the interaction which began it.
    id: str
    user: int
    game: int
    # As `offers` names its action.
    key: str
    # The game's last post when it was begun.
    seen: int
    values: dict[str, Any]
    # From the last try at sending it: each input's path, and what was wrong with it.
    errors: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def find(cls, draft_id: str) -> "Draft | None":
        stored = cache.get(_name(draft_id))
        return cls(**stored) if stored else None

    def save(self) -> None:
        cache.set(_name(self.id), asdict(self), KEPT_SECONDS)

    def discard(self) -> None:
        cache.delete(_name(self.id))


def _name(draft_id: str) -> str:
    return f"discord-draft:{draft_id}"
