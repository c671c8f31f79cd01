"""The few facts that every page of a game needs from each feature, kept on the game's row to cost no query.

A notice is only a copy: it is worked out from the feature's tables, which the actions themselves go by.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.models import Game

Facts = dict[str, Any]


@dataclass(frozen=True)
class Notice:
    name: str
    work_out: Callable[[Game], Facts]

    def of(self, game: Game) -> Facts:
        facts: Facts = game.noticeboard.get(self.name, {})
        return facts

    def outdate(self, turn: Turn) -> None:
        """Has it worked out again at the turn's end."""
        turn.stale_notices.add(self.name)


NOTICES: dict[str, Notice] = {}


def notice(work_out: Callable[[Game], Facts]) -> Notice:
    NOTICES[work_out.__name__] = Notice(work_out.__name__, work_out)
    return NOTICES[work_out.__name__]


def worked_out(game: Game, names: set[str]) -> dict[str, Facts]:
    """The game's noticeboard, with these notices made anew."""
    board = game.noticeboard | {name: NOTICES[name].work_out(game) for name in names}
    return {name: facts for name, facts in board.items() if facts}
