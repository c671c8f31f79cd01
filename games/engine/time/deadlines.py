"""Time is data: a deadline is a row, and a kind of deadline is the function that settles it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Deadline
from games.engine.registry import Registry
from games.engine.settings.definitions import Mechanism

Settle = Callable[[Turn, str], None]


class Priority(IntEnum):
    """The order of deadlines that fall at one instant."""

    # The rest of a suspended turn.
    SEQUEL = 0
    MEMBERS = 10
    START = 20
    VERDICTS = 30
    VOTES = 40
    ROUND_END = 50
    PLAY = 60


@dataclass(frozen=True)
class DeadlineKind:
    name: str
    settle: Settle
    priority: int
    needs: Mechanism | None
    # It runs on while the game is paused, and no keeper can move it.
    in_pause: bool
    # Settling it can lead to another with no player's help, so it rests in an abandoned game.
    recurs: bool = False
    # Posts vouch for its time, unless every post moves it or it is only the clerk's housework.
    vouched: bool = True

    def set(self, turn: Turn, subject: object, at: datetime, label: str, sequence: int = 0) -> None:
        """Makes or moves the one deadline for a subject, which is one of the game's own names or numbers."""
        self.set_each(turn, [(subject, at, label, sequence)])

    def set_each(self, turn: Turn, deadlines: Iterable[tuple[object, datetime, str, int]]) -> None:
        """As `set`, in one query. Each has its subject, time, label and sequence."""
        rows = [
            Deadline(
                game=turn.game,
                kind=self.name,
                subject=str(subject),
                at=max(at, turn.game.paused_at or turn.now),
                label=label,
                priority=self.priority,
                sequence=sequence,
            )
            for subject, at, label, sequence in deadlines
        ]
        Deadline.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["game", "kind", "subject"],
            update_fields=["at", "label", "sequence", "failed_post"],
        )
        turn.deadlines_moved = True

    def put_off(self, turn: Turn, subject: object, at: datetime, label: str) -> None:
        """As `set`, but quicker for a deadline that every post moves.

        If it is the game's next deadline neither before the move nor after it, the next need not be looked up again.
        """
        first = turn.game.next_deadline_at
        if first and at > first:
            later = Deadline.objects.filter(
                game=turn.game, kind=self.name, subject=str(subject), failed_post=None, at__gt=first
            )
            if later.update(at=at):
                return
        self.set(turn, subject, at, label)

    def cancel(self, turn: Turn, *subjects: object) -> None:
        turn.game.deadlines.filter(kind=self.name, subject__in=[str(subject) for subject in subjects]).delete()
        turn.deadlines_moved = True


KINDS: Registry[str, DeadlineKind] = Registry("deadline")


def deadline(
    priority: int,
    *,
    name: str = "",
    needs: Mechanism | None = None,
    in_pause: bool = False,
    recurs: bool = False,
    vouched: bool = True,
) -> Callable[[Settle], DeadlineKind]:
    """Registers a kind of deadline. The function is handed a turn dated at the deadline, and the subject.

    Its name is stored, and is part of the export format. That is the function's name, unless `name` pins another.
    """

    def register(settle: Settle) -> DeadlineKind:
        kind = DeadlineKind(
            name or settle.__name__.replace("_", "-"), settle, priority, needs, in_pause, recurs, vouched
        )
        KINDS[kind.name] = kind
        return kind

    return register


@on(SettingsChanged)
def drop_those_of_stopped_mechanisms(turn: Turn, change: SettingsChanged) -> None:
    stopped = [kind.name for kind in KINDS.values() if kind.needs and change.stops(kind.needs)]
    if stopped:
        turn.game.deadlines.filter(kind__in=stopped).delete()
        turn.deadlines_moved = True
