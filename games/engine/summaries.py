"""The few facts that every page of a game needs from each feature, kept on the game's row to cost no query.

A summary is only a copy: it is worked out from the feature's tables, which the actions themselves go by.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, overload

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.registry import Registry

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


SUMMARIES: Registry[str, Summary] = Registry("summary")


@overload
def summary(work_out: Callable[[Game], Facts], *, name: str = "") -> Summary: ...
@overload
def summary(*, name: str) -> Callable[[Callable[[Game], Facts]], Summary]: ...
def summary(work_out: Callable[[Game], Facts] | None = None, *, name: str = "") -> Any:
    """Registers a summary. Games store it under the function's name, unless `name` pins another."""

    def register(function: Callable[[Game], Facts]) -> Summary:
        made = Summary(name or function.__name__, function)
        SUMMARIES[made.name] = made
        return made

    return register if work_out is None else register(work_out)


def recomputed(game: Game, names: set[str]) -> dict[str, Facts]:
    """The game's summaries, with those of these names made anew."""
    summaries = dict(game.summaries)
    for name in names:
        summaries[name] = SUMMARIES[name].work_out(game)
    return {name: facts for name, facts in summaries.items() if facts}
