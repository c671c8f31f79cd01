"""What polls and sealed boxes share: an opening, one answer from each member, and a close."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Max, QuerySet

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameCopied, GameImported
from games.engine.listeners import on
from games.engine.models import Game, Post
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time.deadlines import DeadlineKind
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.inventions.models import Box, Openness, Poll
from games.members.events import MemberLeft

Q = TypeVar("Q", Poll, Box)
ClosingTime = Annotated[datetime, Ask(label="It closes at")]
About = Annotated[Prose, Ask(label="More about it", most=limits.REASON_CHARACTERS)]


@dataclass(frozen=True)
class Opened:
    number: int


class Questions(Generic[Q]):
    """A game's polls, or its boxes. Titles are their authors' own words, so the clerk speaks only of numbers."""

    def __init__(self, model: type[Q], closing: DeadlineKind, asks: str) -> None:
        self.model: type[Q] = model
        self.closing, self.asks, self.due = closing, asks, DueKind(model.noun)
        markup.link_numbers(model.noun, "[0-9]{1,9}", model.noun)
        refer_to(
            model,
            Reference(
                model.noun,
                find=lambda game, number: self.of(game).filter(number=number).first(),
                key=lambda question: question.number,
                options=lambda seat: self.open_in(seat.game),
                describe=lambda question: f"{capitalised(str(question))}: {question.title}",
                numbered=True,
            ),
        )
        on(MemberLeft)(self._drop_a_leavers_answers)
        on(GameCopied)(self._start_again_without_what_was_sealed)
        on(GameImported)(self._start_again_without_what_was_sealed)
        tie_to_deadline(closing, TimeColumn("closes_at", running=self.open_in), due=self.due)

    def of(self, game: Game) -> QuerySet[Q]:
        return self.model.objects.filter(game=game).order_by("number")

    def open_in(self, game: Game) -> QuerySet[Q]:
        return self.of(game).filter(status=Openness.OPEN)

    def any_is_open(self, seat: Seat) -> bool:
        return self.open_in(seat.game).exists()

    def open(self, turn: Turn, title: str, closes_at: datetime, text: str, **more: Any) -> Q:
        if closes_at <= turn.now:
            raise Malformed.at("closes_at", message=f"This must be in the future, and it is now {stamp(turn.now)}.")
        if closes_at - turn.now > limits.LONGEST_DURATION:
            raise Malformed.at("closes_at", message="This can be ten years away at the most.")
        if self.open_in(turn.game).filter(author=turn.actor).count() >= limits.OPEN_QUESTIONS:
            detail = f"You have {limits.OPEN_QUESTIONS} of these open, which is the limit. Wait for one to close."
            raise turn.refusal(None, detail, "too_many_open")
        number = (self.of(turn.game).aggregate(last=Max("number"))["last"] or 0) + 1
        question = self.model.objects.create(
            game=turn.game,
            number=number,
            author=turn.actor,
            post=turn.post.number,
            title=title,
            closes_at=closes_at,
            **more,
        )
        self._ask(turn, question, since=turn.now)
        turn.post.text = f"**{markup.literal(title)}**\n\n{text}".rstrip()
        turn.did(f"opened {question}, which closes at {stamp(closes_at)}")
        return question

    def _ask(self, turn: Turn, question: Q, since: datetime) -> None:
        number, closes_at = question.number, question.closes_at
        self.closing.set(turn, number, closes_at, f"{capitalised(str(question))} closes", number)
        self.due.set(turn, number, f"{self.asks} {question}", [question.noun, number], closes_at, of=None, since=since)

    def check_open(self, turn: Turn, question: Q) -> None:
        if not question.is_open:
            raise turn.refusal(None, f"{capitalised(str(question))} is {question.status}.", "closed")

    def answer(self, turn: Turn, question: Q, **more: Any) -> bool:
        """Gives whether it replaces an earlier answer. One that was sealed then stays so for good."""
        self.check_open(turn, question)
        _, first = question.answers.update_or_create(member=turn.actor, defaults={"post": turn.post.number, **more})
        self.due.excuse(turn, question.number, turn.actor)
        return not first

    def unseal(self, turn: Turn, question: Q) -> list[Post]:
        """Gives the answers' posts. A game that was moved here came without the words of its sealed ones."""
        posts = turn.game.posts.filter(number__in=list(question.answers.values_list("post", flat=True)))
        found = list(posts.select_related("author").order_by("number"))
        if lost := [post for post in found if not post.salt]:
            turn.note(f"What {listed(post.author for post in lost)} sealed was left behind when the game was moved.")
            question.answers.filter(post__in=[post.number for post in lost]).delete()
        posts.exclude(salt="").update(sealed=False, changed_by=turn.post.number)
        return [post for post in found if post.salt]

    def end(self, turn: Turn, question: Q, status: Openness) -> None:
        question.status, question.closes_at = status, turn.now
        question.save(update_fields=["status", "closes_at"])
        self.closing.cancel(turn, question.number)
        self.due.clear(turn, question.number)

    def cancel(self, turn: Turn, question: Q) -> None:
        self.check_open(turn, question)
        turn.did(f"cancelled {question}")
        turn.corrected(str(question), "open", "cancelled")
        self.end(turn, question, Openness.CANCELLED)

    def _drop_a_leavers_answers(self, turn: Turn, left: MemberLeft) -> None:
        for question in self.open_in(turn.game).filter(answers__member=left.member):
            question.answers.filter(member=left.member).delete()
            self.due.excuse(turn, question.number, left.member, excused=False)

    def _start_again_without_what_was_sealed(self, turn: Turn, _: object) -> None:
        """Sealed words do not come with a download or a practice copy, so everyone answers afresh."""
        wordless = turn.game.posts.filter(sealed=True, salt="").values("number")
        for question in self.open_in(turn.game):
            question.answers.filter(post__in=wordless).delete()
            due = self.due.rows(turn).filter(subject=str(question.number)).first()
            answered = question.answers.values_list("member__name", flat=True)
            if due and set(due.excused) - set(answered):
                self._restart(turn, question, due.since)

    def _restart(self, turn: Turn, question: Q, since: datetime) -> None:
        """With as long to run as it had at first."""
        game = turn.game
        length = game.pauses.to_play(question.closes_at) - game.pauses.to_play(since)
        start = game.paused_at or game.now()
        question.closes_at = start + length
        question.save(update_fields=["closes_at"])
        self._ask(turn, question, since=start)
        when = "with its whole time, when play resumes" if game.paused_at else f"until {stamp(question.closes_at)}"
        turn.note(
            f"What was sealed in {question} was left behind. It starts again, {when}. Everyone must answer afresh."
        )
