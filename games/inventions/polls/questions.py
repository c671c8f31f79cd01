"""What polls and sealed boxes add to the life cycle: a member opens them, and their answers can be sealed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, TypeVar

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import GameCopied, GameImported
from games.engine.listeners import on
from games.engine.models import Post
from games.engine.schema.annotations import Ask, Prose
from games.engine.schema.references import Reference, refer_to
from games.engine.text import markup
from games.engine.text.words import capitalised, listed, stamp
from games.engine.time.deadlines import DeadlineKind
from games.inventions.models import Box, Openness, Poll
from games.inventions.polls.life_cycle import LifeCycle

PollOrBox = TypeVar("PollOrBox", Poll, Box)
ClosingTime = Annotated[datetime, Ask(label="It closes at")]
About = Annotated[Prose, Ask(label="More about it", most=limits.REASON_CHARACTERS)]


@dataclass(frozen=True)
class Opened:
    number: int


class Questions(LifeCycle[PollOrBox]):
    """A game's polls, or its boxes. Titles are their authors' own words, so the clerk speaks only of numbers.

    `prompt` begins the words of a member's due, as in "Vote in". `order` places its notes among the other kind's.
    """

    def __init__(self, model: type[PollOrBox], closing: DeadlineKind, *, prompt: str, order: int) -> None:
        LifeCycle.__init__(self, model, closing, open_statuses=[Openness.OPEN], answerer_lookup="answers__member")
        self.prompt = prompt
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
        on(GameCopied, order=order)(self._restart_those_that_lost_answers)
        on(GameImported, order=order)(self._restart_those_that_lost_answers)

    def any_is_open(self, seat: Seat) -> bool:
        return self.open_in(seat.game).exists()

    def open(self, turn: Turn, title: str, closes_at: datetime, text: str, **columns: Any) -> PollOrBox:
        if closes_at <= turn.now:
            raise Malformed.at("closes_at", message=f"This must be in the future, and it is now {stamp(turn.now)}.")
        if closes_at - turn.now > limits.LONGEST_DURATION:
            raise Malformed.at("closes_at", message="This can be ten years away at the most.")
        if self.open_in(turn.game).filter(author=turn.actor).count() >= limits.OPEN_QUESTIONS:
            detail = f"You have {limits.OPEN_QUESTIONS} of these open, which is the limit. Wait for one to close."
            raise turn.refusal(None, detail, "too_many_open")
        question = self.create(turn, author=turn.actor, title=title, closes_at=closes_at, **columns)
        self._start(turn, question, since=turn.now)
        turn.post.text = f"**{markup.literal(title)}**\n\n{text}".rstrip()
        turn.did(f"opened {question}, which closes at {stamp(closes_at)}")
        return question

    def _start(self, turn: Turn, question: PollOrBox, since: datetime) -> None:
        self.set_deadline(turn, question, f"{capitalised(str(question))} closes")
        self.ask_everyone(turn, question, f"{self.prompt} {question}", since)

    def _check_open(self, turn: Turn, question: PollOrBox) -> None:
        if not question.is_open:
            raise turn.refusal(None, f"{capitalised(str(question))} is {question.status}.", "closed")

    def answer(self, turn: Turn, question: PollOrBox, **columns: Any) -> bool:
        """Gives whether it replaces an earlier answer. If that one was sealed, it stays sealed for good."""
        self._check_open(turn, question)
        return self.record_answer(turn, question, **columns)

    def unseal(self, turn: Turn, question: PollOrBox) -> list[Post]:
        """Makes the answers' posts public, and gives them.

        A sealed post that was imported has neither its words nor its salt, so its answer is dropped.
        """
        numbers = list(question.answers.values_list("post", flat=True))
        posts = turn.game.posts.filter(number__in=numbers)
        in_order = list(posts.select_related("author").order_by("number"))
        lost = [post for post in in_order if not post.salt]
        if lost:
            turn.note(f"What {listed(post.author for post in lost)} sealed was left behind when the game was moved.")
            question.answers.filter(post__in=[post.number for post in lost]).delete()
        posts.exclude(salt="").update(sealed=False, changed_by=turn.post.number)
        return [post for post in in_order if post.salt]

    def cancel(self, turn: Turn, question: PollOrBox) -> None:
        self._check_open(turn, question)
        turn.did(f"cancelled {question}")
        turn.corrected(str(question), "open", "cancelled")
        self.end(turn, question, Openness.CANCELLED)

    def _restart_those_that_lost_answers(self, turn: Turn, _: object) -> None:
        """Sealed words do not come with a download or a practice copy, so everyone answers afresh."""
        wordless_posts = turn.game.posts.filter(sealed=True, salt="").values("number")
        for question in self.open_in(turn.game):
            question.answers.filter(post__in=wordless_posts).delete()
            due = self.due.rows(turn).filter(subject=str(question.number)).first()
            if due is None:
                continue
            answered_before = set(due.excused)
            answered_now = set(question.answers.values_list("member__name", flat=True))
            if answered_before - answered_now:
                self._restart(turn, question, due.since)

    def _restart(self, turn: Turn, question: PollOrBox, first_started: datetime) -> None:
        """It runs again for as long as it was first given."""
        game = turn.game
        length = game.pauses.to_play(question.closes_at) - game.pauses.to_play(first_started)
        start = game.paused_at or game.now()
        question.closes_at = start + length
        question.save(update_fields=["closes_at"])
        self._start(turn, question, since=start)
        when = "with its whole time, when play resumes" if game.paused_at else f"until {stamp(question.closes_at)}"
        turn.note(
            f"What was sealed in {question} was left behind. It starts again, {when}. Everyone must answer afresh."
        )
