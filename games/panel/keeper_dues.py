"""How many tasks wait for a keeper, which is shown among what is due from them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.engine.models import Game, Member
from games.engine.registry import Registry

# Each is handed some games' keys, and selects a game's key once for each task that waits in it.
Tally = Callable[[list[int]], QuerySet[Any, Any]]
TALLIES: Registry[Tally, Tally] = Registry("tally of keepers' tasks")


class KeeperDue(NamedTuple):
    game: Game
    tasks: int


def keeper_dues(members: Iterable[Member | None]) -> list[KeeperDue]:
    """Each member's game is loaded. It makes one query, and none unless one of them is a keeper."""
    kept = {each.game_id: each.game for each in members if each and each.keeper and not each.game.archived}
    if not kept:
        return []
    first, *others = (tally(list(kept)).order_by() for tally in TALLIES)
    counts = Counter(key for (key,) in first.union(*others, all=True))
    return [KeeperDue(game, counts[key]) for key, game in kept.items() if counts[key]]
