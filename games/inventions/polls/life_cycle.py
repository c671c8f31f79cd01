"""What polls, sealed boxes and elections share: an opening, one answer from each member, and a close at a deadline."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db.models import Max, QuerySet

from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.text import markup
from games.engine.time.deadlines import DeadlineKind
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.inventions.models import Box, Election, Poll
from games.inventions.polls.vouching import vouch_for
from games.members.events import MemberLeft

Row = TypeVar("Row", Poll, Box, Election)


class LifeCycle(Generic[Row]):
    """Runs the rows of one model from their opening to their close.

    `closing` is the deadline that falls at a row's `closes_at`. `open_statuses` are those of a row that has not ended.
    `answerer_lookup` is the path that a query takes from a row to the members who have answered it.
    """

    def __init__(
        self, model: type[Row], closing: DeadlineKind, *, open_statuses: Collection[str], answerer_lookup: str
    ) -> None:
        self.model: type[Row] = model
        self.closing = closing
        self.open_statuses = open_statuses
        self.answerer_lookup = answerer_lookup
        self.due = DueKind(model.noun)
        markup.link_numbers(model.noun, "[0-9]{1,9}", model.noun)
        tie_to_deadline(closing, TimeColumn("closes_at", running=self.open_in), due=self.due)
        on(MemberLeft)(self._drop_a_leavers_answers)

    def of(self, game: Game) -> QuerySet[Row]:
        return self.model.objects.filter(game=game).order_by("number")

    def open_in(self, game: Game) -> QuerySet[Row]:
        return self.of(game).filter(status__in=self.open_statuses)

    def create(self, turn: Turn, **columns: Any) -> Row:
        """The row takes the game's next number, and is opened by the turn's post."""
        last_number = self.of(turn.game).aggregate(last=Max("number", default=0))["last"]
        row = self.model.objects.create(game=turn.game, number=last_number + 1, post=turn.post.number, **columns)
        vouch_for(turn, row)
        return row

    def set_deadline(self, turn: Turn, row: Row, label: str) -> None:
        self.closing.set(turn, row.number, row.closes_at, label, row.number)

    def ask_everyone(self, turn: Turn, row: Row, label: str, since: datetime | None = None) -> None:
        """Makes an answer due from every member until the close."""
        page = [row.noun, row.number]
        self.due.set(turn, row.number, label, page, row.closes_at, of=None, since=since)

    def record_answer(self, turn: Turn, row: Row, **columns: Any) -> bool:
        """Keeps the actor's answer, and gives whether it replaces an earlier one."""
        replaced, _ = row.answers.filter(member=turn.actor).delete()
        row.answers.create(member=turn.actor, post=turn.post.number, **columns)
        self.due.excuse(turn, row.number, turn.actor)
        vouch_for(turn, row)
        return replaced > 0

    def drop_answers(self, turn: Turn, row: Row, **lookups: Any) -> None:
        """Deletes the answers that match. Whoever gave one owes an answer again."""
        answers = row.answers.filter(**lookups)
        for answer in answers.select_related("member"):
            self.due.excuse(turn, row.number, answer.member, excused=False)
        answers.delete()
        vouch_for(turn, row)

    def end(self, turn: Turn, row: Row, status: str) -> None:
        row.status = status
        row.closes_at = turn.now
        row.save(update_fields=["status", "closes_at"])
        self.closing.cancel(turn, row.number)
        self.due.clear(turn, row.number)
        vouch_for(turn, row)

    def _drop_a_leavers_answers(self, turn: Turn, event: MemberLeft) -> None:
        for row in self.open_in(turn.game).filter(**{self.answerer_lookup: event.member}):
            self.drop_answers(turn, row, member=event.member)
