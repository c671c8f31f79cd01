"""The form for talk, which asks before it posts what may be a move."""

from dataclasses import dataclass

from django.core import signing
from django.http import HttpRequest

from games.engine.actions import rate_limits
from games.engine.actions.definitions import ACTIONS
from games.engine.errors import DoorError, Refusal
from games.engine.models import Post
from games.pages.forms import ActionForm
from games.thread.near_moves import moves_meant, saying_and_playing
from games.thread.talk import Move, moves_in, plain_lines, say


@dataclass(frozen=True)
class Question:
    """Either the post as playing the moves would make it, with the answer that plays them, or why they cannot be played."""

    rehearsed: Post | None = None
    answer: str = ""
    refusal: str = ""


class TalkForm(ActionForm):
    question: Question | None = None

    def submit(self, request: HttpRequest) -> Post | None:
        if self.previewing or self.values.get("plain") or not self._is_sound():
            return super().submit(request)
        text, answer = self.values["text"], request.POST.get("play")
        if answer and (moves := self._confirmed(answer)):
            self.action = saying_and_playing(moves)
            post = super().submit(request)
            if self.error and self.error.code == "stale_form":
                # The draft may still mean a move, and sending it again asks about that one.
                self.error.code = "typed_move"
            return post
        if moves := moves_meant(self.seat, text):
            self._ask(request, moves)
            return None
        if answer and not moves_in(self.seat, plain_lines(text)):
            self.error = Refusal("As you have changed it, this does not read as a move.", "typed_move")
            return None
        return super().submit(request)

    def _is_sound(self) -> bool:
        try:
            say.check_right(self.seat)
            say.checked(self.seat.game, self.values)
        except DoorError:
            return False
        return True

    @property
    def _salt(self) -> str:
        """An answer holds only for the words that were asked about."""
        return f"near moves in {self.values['text'].split()}"

    def _confirmed(self, answer: str) -> list[Move]:
        try:
            return [(ACTIONS[name], data) for name, data in signing.loads(answer, salt=self._salt)]
        except signing.BadSignature:
            return []

    def _ask(self, request: HttpRequest, moves: list[Move]) -> None:
        try:
            rate_limits.PREVIEWS.spend(request.user.pk)
        except DoorError as error:
            self.error = error
            return
        self.action = saying_and_playing(moves)
        if posts := self.rehearse(request):
            answer = signing.dumps([(move.name, data) for move, data in moves], salt=self._salt)
            self.question = Question(posts[0], answer)
        elif self.error and self.error.code == "typed_move":
            self.question = Question(refusal=self.error.detail)
