"""What is due from whom, and when. Features keep it as they go, so that one query lists it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Due, Game, Member
from games.engine.registry import Registry
from games.engine.settings.definitions import Mechanism

KINDS: Registry[str, "DueKind"] = Registry("kind of due")
# The thread's page asks this, and the ORM takes longer to build it than the database does to run it.
DUE_FROM = """
    SELECT * FROM games_due WHERE game_id IN ({places}) AND (member_id IN ({places}) OR member_id IS NULL)
    ORDER BY until NULLS LAST, id
"""


@dataclass(frozen=True)
class DueKind:
    name: str
    needs: Mechanism | None = None
    # Drawn under each such due wherever dues are listed, so that it can be done there. It makes no query.
    template: str = ""

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def set(
        self,
        turn: Turn,
        subject: object,
        label: str,
        page: Sequence[object],
        until: datetime | None,
        *,
        of: Iterable[Member] | None,
        since: datetime | None = None,
        joined_before: int | None = None,
    ) -> None:
        """Replaces the subject's dues. With `of` None it is due from every member, or those who joined before that post."""
        self.clear(turn, subject)
        shared = {
            "label": label,
            "page": list(page),
            "until": until,
            "since": since or turn.now,
            "joined_before": joined_before,
        }
        owing: Iterable[Member | None] = [None] if of is None else of
        Due.objects.bulk_create(
            Due(game=turn.game, kind=self.name, subject=str(subject), member=member, **shared) for member in owing
        )

    def excuse(self, turn: Turn, subject: object, member: Member, *, excused: bool = True) -> None:
        """One member has done what was due from all, or with `excused` off, owes it again."""
        for due in self.rows(turn).filter(subject=str(subject), member=None):
            due.excused = [name for name in due.excused if name != member.name]
            if excused:
                due.excused.append(member.name)
            due.save(update_fields=["excused"])

    def clear(self, turn: Turn, subject: object) -> None:
        self.rows(turn).filter(subject=str(subject)).delete()

    def rows(self, turn: Turn) -> QuerySet[Due]:
        return turn.game.dues.filter(kind=self.name)


def due_from(members: Sequence[Member], now: datetime | None = None) -> list[Due]:
    """Most urgent first. Each member is of a different game, which is loaded. `now` is for a reader of one game."""
    seats = {member.game_id: member for member in members if member.pk and not member.game.archived}
    if not seats:
        return []
    keys = [member.pk for member in seats.values()]
    query = DUE_FROM.format(places=", ".join(["%s"] * len(seats)))
    rows = Due.objects.raw(query, [*seats, *keys])
    found = []
    for due in rows:
        member = seats[due.game_id]
        due.game = member.game
        moment = due.game.paused_at or now or due.game.now()
        if owes(member, due) and (due.until is None or moment < due.until):
            found.append(due)
    return found


def owes(member: Member, due: Due) -> bool:
    if due.member_id:
        return due.member_id == member.pk
    in_time = due.joined_before is None or (member.joined_post or 0) < due.joined_before
    return member.is_member and in_time and member.name not in due.excused


def all_who_owe(game: Game, due: Due) -> QuerySet[Member]:
    """As `owes` says, for a due from everyone."""
    members = game.members.current().exclude(name__in=due.excused)
    if due.joined_before is None:
        return members
    return members.filter(Q(joined_post__lt=due.joined_before) | Q(joined_post=None))


@on(SettingsChanged, order=1)
def drop_those_of_stopped_mechanisms(turn: Turn, change: SettingsChanged) -> None:
    stopped = [kind.name for kind in KINDS.values() if kind.needs and change.stops(kind.needs)]
    if stopped:
        turn.game.dues.filter(kind__in=stopped).delete()
