"""Rules to which an adopted change has yet to be made. Until it is settled, their words may not be what the clerk does."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from games.engine.models import Game

# Each gives pairs of a rule's key and what a change that waits is called, such as "change 1 of proposal 12".
SOURCES: list[Callable[[Game], Iterable[tuple[int, str]]]] = []


def waiting_changes(game: Game) -> dict[int, list[str]]:
    """By the key of their rule."""
    found = defaultdict(list)
    for source in SOURCES:
        for key, name in source(game):
            found[key].append(name)
    return dict(found)
