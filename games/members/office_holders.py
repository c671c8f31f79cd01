"""How a package that knows nothing of offices finds who holds one. `games.inventions` has them, and registers here."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.engine.settings.definitions import Settings

PREFIX = "office."


class Holder(NamedTuple):
    title: str
    member: Member


# Handed a game and an office's name, it gives None if that office is vacant or abolished.
HolderFinder = Callable[[Game, str], Holder | None]
HOLDER_FINDERS: Registry[HolderFinder, HolderFinder] = Registry("finder of offices' holders")


def holder_of(game: Game, office: str) -> Holder | None:
    [find] = HOLDER_FINDERS
    return find(game, office)


def office_titles(settings: Settings) -> dict[str, str]:
    """By name."""
    return {
        key.removeprefix(PREFIX): value["title"] for key, value in settings.stored.items() if key.startswith(PREFIX)
    }
