"""An action's form: drawn from its signature, sent through the door, and handed back whole if that says no."""

import itertools
import secrets
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from games.engine import limits
from games.engine.actions import door, idempotency, rate_limits, seats
from games.engine.actions.definitions import COMMENT, Action, Role
from games.engine.actions.door import Caller
from games.engine.actions.seats import may_read
from games.engine.actions.turn import CLERK, SCRIPT
from games.engine.errors import (
    AlreadyWorking,
    DoorError,
    Forbidden,
    Malformed,
    Refusal,
    StillWorking,
    TooOften,
    error_messages,
)
from games.engine.models import Post
from games.engine.text import markup
from games.engine.text.words import one_stop
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.pages.excerpts import as_text
from games.pages.query_strings import as_number
from games.pages.sent_forms import mark_taken
from games.pages.visits import Visit, account_of

POSTS_SEARCHED_FOR_NEWS = 5


def new_key() -> str:
    return secrets.token_urlsafe(16)


def caller_of(request: HttpRequest, play_as: str | None, *sent: Any) -> Caller:
    """The key covers what was sent, so a double click acts once, and going back to change a form acts again."""
    user = account_of(request)
    if user is None:
        raise Forbidden("You are signed out. Sign in, in another tab, and then send this again.")
    nonce = request.POST.get("key")
    key = idempotency.fingerprint(nonce, play_as, *sent) if nonce else ""
    return Caller(user, play_as, key, seen=as_number(request.POST.get("seen", "")), in_browser=True)


class ActionForm:
    def __init__(self, seat: Visit, action: Action, values: dict[str, Any] | None = None) -> None:
        # A puppet is no keeper, but whoever pulls its strings is.
        self.seat = seat.as_self if action.by in (Role.KEEPER, Role.PUPPETEER) else seat
        self.action, self.values, self.key = action, values or {}, new_key()
        self.error: DoorError | None = None
        self.previewing = False
        # The last post as of which its values were filled in, if that was on an earlier page.
        self.seen: int | None = None

    @classmethod
    def sent(cls, request: HttpRequest, seat: Visit, action: Action) -> "ActionForm":
        form = cls(seat, action, form_data.read_form(action.fields, request.POST))
        form.previewing = "preview" in request.POST
        return form

    def submit(self, request: HttpRequest) -> Post | None:
        """None if it was only a preview, or if `error` says why not."""
        if self.previewing:
            return None
        try:
            self._check_files()
            caller, last_seen = caller_of(request, self.seat.play_as, self.url, self.values), self.seat.game.last_post
            post = door.act(self.seat.game, caller, self.action, self.values)
        except (StillWorking, AlreadyWorking):
            # The answer is the job's own page.
            raise
        except DoorError as error:
            self.error = error
            return None
        # Without scripts, a page that Back brings up still has its used key. The form goes back with a new one.
        if post.number <= last_seen and not idempotency.is_a_double_click(caller.user, caller.key):
            detail = f"You sent this before, as post {post.number}, so nothing was done. To do it again, send it again."
            self.error = Refusal(detail, "sent_already")
            return None
        mark_taken(request)
        return post

    def rehearse(self, request: HttpRequest) -> list[Post]:
        try:
            self._check_files()
            return door.rehearse(self.seat.game, caller_of(request, self.seat.play_as), self.action, self.values)
        except DoorError as error:
            self.error = error
            return []

    def _check_files(self) -> None:
        if self.seat.refused_files:
            # Each control says for itself what was wrong with its file.
            raise Malformed({})

    @property
    def url(self) -> str:
        return self.seat.game.url("action", self.action.name)

    @property
    def preview_url(self) -> str:
        return self.seat.game.url("preview")

    @cached_property
    def check_url(self) -> str:
        """Someone who asks to join a private game is not to learn its address."""
        return self.seat.game.url("check-draft") if may_read(self.seat.game, self.seat.own) else ""

    @property
    def status(self) -> int:
        return self.error.status if self.error else 200

    @cached_property
    def _drawn(self) -> tuple[list[Control], list[tuple[str, str]]]:
        maker = Controls(self.seat, error_messages(self.error.errors) if isinstance(self.error, Malformed) else None)
        return maker.all(self.action.fields, self.values), maker.errors

    @property
    def controls(self) -> list[Control]:
        return [each for each in self._drawn[0] if each.widget != "hidden" or each.value]

    @property
    def controls_with_reason_last(self) -> list[Control]:
        """A correction requires a reason, so its function has to list that before its optional inputs."""
        if self.action.by is not Role.KEEPER:
            return self.controls
        return sorted(self.controls, key=lambda control: control.name == "reason")

    @property
    def named(self) -> dict[str, Control]:
        return {control.name: control for control in self._drawn[0]}

    @property
    def comment(self) -> Control:
        """By itself, since drawing the form's other controls can take queries."""
        maker = Controls(self.seat, error_messages(self.error.errors) if isinstance(self.error, Malformed) else None)
        return maker.one(self.action.fields[COMMENT], self.values.get(COMMENT), COMMENT)

    @property
    def problem(self) -> str:
        """What is wrong, as HTML, but for what stands beside its own field."""
        if isinstance(self.error, Malformed):
            words = (
                " ".join(message for _, message in self._drawn[1])
                or "Nothing was sent. Please mend what is marked below."
            )
        else:
            words = self.error.detail if self.error else ""
        return markup.linked(words, self.seat.game)

    @property
    def preview(self) -> str:
        return preview_of(self.values.get(self.action.body or "", ""), self.seat) if self.previewing else ""


def preview_of(text: str, seat: Visit) -> str:
    if len(text) > limits.POST_CHARACTERS:
        return f"<p>This has {len(text):,} characters, and can have {limits.POST_CHARACTERS:,} at the most.</p>"
    if seat.own is None:
        return "<p>Sign in to see a preview.</p>"
    try:
        rate_limits.PREVIEWS.spend(seat.own.user_id)
    except TooOften as error:
        return f"<p>{error.detail}</p>"
    return markup.rendered(text, seat.game) or "<p>There is nothing to preview yet.</p>"


def next_of(request: HttpRequest) -> str:
    asked = request.POST.get("next") or request.GET.get("next") or ""
    return (
        asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) and asked.isprintable() else ""
    )


def what_came_of(post: Post) -> list[str]:
    return [*_answer_to(post), *_news_after(post)]


def _news_after(post: Post) -> list[str]:
    """What the clerk announced with a badge in the same turn, such as that the move has won."""
    if post.game.last_post == post.number:
        return []
    later = post.game.posts.filter(number__gt=post.number, at=post.at).order_by("number")[:POSTS_SEARCHED_FOR_NEWS]
    same_turn = itertools.takewhile(lambda each: each.action in (CLERK, SCRIPT), later)
    return [as_text(each.html.partition("</p>")[0]) for each in same_turn if each.badge and not each.redacted]


def _answer_to(post: Post) -> list[str]:
    if post.action != "perform":
        return list(post.notes)
    # A house action's text is what its script said, which may be the whole answer to pressing its button.
    if COMMENT not in post.input:
        return [as_text(post.html), *post.notes] if post.html else list(post.notes)
    # The text is a comment, so the script spoke in the next post, if at all.
    spoken = post.game.posts.filter(number=post.number + 1, at=post.at, action=SCRIPT).first()
    return [*post.notes, as_text(spoken.html), *spoken.notes] if spoken else list(post.notes)


def redirect_after(request: HttpRequest, post: Post, back: str = "") -> HttpResponse:
    """Goes to the new post, or back to where the form came from with word of what was done."""
    back = next_of(request) or back
    if post.author and post.author.user_id == request.user.pk and not seats.may_read(post.game, post.author):
        messages.success(request, f"You have left {post.game}. It is private, so you can no longer read it.")
        return HttpResponseRedirect(reverse("front"))
    if not back:
        return HttpResponseRedirect(f"{post.game.url('thread')}#post-{post.number}")
    lines = [f"{post.author} {post.headline or 'posted'}.", *what_came_of(post)]
    messages.success(request, one_stop(" ".join(lines))[:600])
    return HttpResponseRedirect(back)
