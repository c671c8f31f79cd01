"""The few facts that every page of a game needs from each feature, kept on the game's row to cost no query.

A summary is only a copy: it is worked out from the feature's tables, which the actions themselves go by.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.models import Game

Facts = dict[str, Any]


@dataclass(frozen=True)
class Summary:
    name: str
    work_out: Callable[[Game], Facts]

    def of(self, game: Game) -> Facts:
        facts: Facts = game.summaries.get(self.name, {})
        return facts

    def outdate(self, turn: Turn) -> None:
        """Has it worked out again at the turn's end."""
        turn.stale_summaries.add(self.name)


SUMMARIES: dict[str, Summary] = {}


def summary(work_out: Callable[[Game], Facts]) -> Summary:
    SUMMARIES[work_out.__name__] = Summary(work_out.__name__, work_out)
    return SUMMARIES[work_out.__name__]


def recomputed(game: Game, names: set[str]) -> dict[str, Facts]:
    """The game's summaries, with those of these names made anew."""
    board = game.summaries | {name: SUMMARIES[name].work_out(game) for name in names}
    return {name: facts for name, facts in board.items() if facts}
