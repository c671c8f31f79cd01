"""What waits for a keeper. The panel lists it, and it is counted among what is due from them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.panel.buttons import Button


@dataclass(frozen=True)
class KeeperTask:
    game: Game
    words: str
    detail: str
    buttons: list[Button]
    # A template that shows more of it, and what that is given as `subject`.
    template: str = ""
    subject: Any = None

    @property
    def taps(self) -> list[Button]:
        return [button for button in self.buttons if button.is_complete]

    @property
    def links(self) -> list[tuple[str, str]]:
        return [(button.label, button.url(self.game)) for button in self.buttons if not button.is_complete]


Describe = Callable[[Any], KeeperTask]


class TaskKind(NamedTuple):
    waiting: QuerySet[Any]
    game_field: str
    describe: Describe
    is_counted: bool

    def rows_in(self, games: list[int]) -> QuerySet[Any]:
        return self.waiting.filter(**{f"{self.game_field}__in": games})


TASK_KINDS: Registry[Describe, TaskKind] = Registry("kind of keepers' task")


def keeper_task(
    waiting: QuerySet[Any], *, game_field: str = "game", is_counted: bool = True
) -> Callable[[Describe], Describe]:
    """Registers a function that makes a task of each row that is `waiting`, in any game."""

    def register(describe: Describe) -> Describe:
        TASK_KINDS[describe] = TaskKind(waiting, game_field, describe, is_counted)
        return describe

    return register


def tasks_in(games: list[int]) -> list[KeeperTask]:
    tasks: list[KeeperTask] = []
    for kind in TASK_KINDS.values():
        tasks += map(kind.describe, kind.rows_in(games).select_related(kind.game_field))
    return [task for task in tasks if not task.game.archived]


class KeeperDue(NamedTuple):
    game: Game
    tasks: int


def keeper_dues(members: Iterable[Member | None]) -> list[KeeperDue]:
    """Each member's game is loaded. It makes one query, and none unless one of them is a keeper."""
    keepers = [member for member in members if member and member.keeper]
    kept = {keeper.game_id: keeper.game for keeper in keepers if not keeper.game.archived}
    if not kept:
        return []
    kinds = [kind for kind in TASK_KINDS.values() if kind.is_counted]
    first, *others = (kind.rows_in(list(kept)).order_by().values_list(kind.game_field) for kind in kinds)
    # Django 6.1 would give a union its first model's ordering.
    rows = first.union(*others, all=True).order_by()
    counts = Counter(key for (key,) in rows)
    return [KeeperDue(game, counts[key]) for key, game in kept.items() if counts[key]]
