"""How often a member may use a house action."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from games.engine.models import Game, Member
from games.engine.text.words import stamp
from games.inventions.models import ActionUse
from games.language import periods
from games.language.parse.decorators import MOST_TIMES
from games.proposals.settings import Schedule
from games.proposals.summaries import schedule_summary
from games.scripts.settings import zone_of


class Use(NamedTuple):
    at: datetime
    # Such as "turn 3". It is empty in a game that has no turns.
    turn: str = ""
    circuit: int = 0

    @classmethod
    def now(cls, game: Game, at: datetime) -> "Use":
        facts = schedule_summary.of(game)
        circuit = facts["circuit"] if facts.get("schedule") == Schedule.TURNS.value else 0
        return cls(at, facts.get("name", ""), circuit)

    def as_json(self) -> list[Any]:
        return [self.at.isoformat(), self.turn, self.circuit]


def uses_from_json(written: Any) -> list[Use]:
    """A single time stands for a single use."""
    if isinstance(written, str):
        return [Use(datetime.fromisoformat(written))]
    return [Use(datetime.fromisoformat(at), turn, circuit) for at, turn, circuit in written]


def uses_in(row: ActionUse) -> list[Use]:
    return uses_from_json(row.recent) or [Use(row.at)]


@dataclass(frozen=True)
class Wait:
    """`key` is the name under which uses are kept: the action's own, or its group's."""

    key: str
    every: timedelta | None = None
    per: str | None = None
    times: int = 1
    is_shared: bool = False

    def __bool__(self) -> bool:
        return bool(self.every or self.per)

    def next_use(self, game: Game, uses: Sequence[Use], now: Use) -> str | None:
        """When it can next be used, in words, if that is not yet. `uses` are oldest first."""
        if len(uses) < self.times:
            return None
        oldest = uses[-self.times]
        if self.every:
            again = game.pauses.after(oldest.at, self.every)
        elif self.per in periods.CALENDAR_PERIODS:
            again = periods.start_of_next(str(self.per), oldest.at, zone_of(game.settings))
        else:
            return self._next_turn_or_circuit(oldest, now)
        return f"at {stamp(again)}" if again > now.at else None

    def _next_turn_or_circuit(self, oldest: Use, now: Use) -> str | None:
        then, current = (oldest.turn, now.turn) if self.per == "turn" else (oldest.circuit, now.circuit)
        if not self.per or then != current:
            return None
        return f"when this {self.per} is over" if current else f"when the game has {self.per}s"

    def in_words(self) -> str:
        if self.every:
            return periods.how_often(self.every, self.times)
        return f"{periods.times_in_words(self.times)} in each {self.per}"

    def record(self, game: Game, member: Member, earlier: Sequence[Use], use: Use) -> None:
        # The other actions of a group may count further back than this one does.
        kept = [*earlier, use][-(MOST_TIMES if self.is_shared else self.times) :]
        row = ActionUse(game=game, member=member, name=self.key, at=use.at, recent=[each.as_json() for each in kept])
        ActionUse.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["member", "name"], update_fields=["at", "recent"]
        )
