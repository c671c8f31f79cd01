"""Opening a game's page: who is reading, in which seat, and the game as of now."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from games.engine.actions import costly_reads, seats
from games.engine.actions.seats import Seat
from games.engine.models import Account, Game, Member
from games.engine.registry import Registry
from games.engine.time import overdue
from games.pages.poll_middleware import watch_key

Response = TypeVar("Response", bound=HttpResponseBase)


@dataclass
class Visit(Seat):
    # The reader as themselves, where `member` may be a puppet.
    own: Member | None = None
    # For the keeper of a practice game, every seat that they can play.
    puppets: list[Member] = field(default_factory=list)
    # For each file that came with a form and was not taken: its control's name, and why.
    refused_files: list[tuple[str, str]] = field(default_factory=list)

    @property
    def pulls_strings(self) -> bool:
        return self.game.practice and self.own is not None and self.own.keeper

    @property
    def play_as(self) -> str | None:
        return None if self.member is self.own else self.name

    @property
    def as_self(self) -> "Visit":
        return Visit(self.game, self.now, self.own, self.own, self.puppets, self.refused_files)


FileReader = Callable[[HttpRequest, Visit], None]
# Each is handed any form that was sent with files, before its view is.
FILE_READERS: Registry[FileReader, FileReader] = Registry("reader of a form's files")


def account_of(request: HttpRequest) -> "Account | None":
    return request.user if request.user.is_authenticated else None


def seat_key(game: Game) -> str:
    return f"seat-{game.pk}"


def _own_seat(request: HttpRequest, slug: str) -> tuple[Game, Member | None]:
    user = account_of(request)
    if user:
        if found := seats.game_and_member(slug, user):
            return found
    elif game := seats.game_called(slug):
        return game, None
    raise Http404


def visit(request: HttpRequest, slug: str, *, as_of_now: bool = True) -> Visit:
    game, own = _own_seat(request, slug)
    if not seats.may_read(game, own):
        raise Http404
    if as_of_now and game.is_overdue(game.now()):
        overdue.catch_up(game.pk)
        return visit(request, slug)
    costly_reads.meter(request, game)
    seen = Visit(game, game.now(), own, own)
    if seen.pulls_strings:
        seen.puppets = list(game.members.filter(user=None).order_by("pk"))
        chosen = request.POST.get("play_as", request.session.get(seat_key(game)))
        seen.member = next((member for member in seen.puppets if member.name == chosen), own)
    if request.method == "POST" and request.FILES:
        for read in FILE_READERS:
            read(request, seen)
    return seen


def game_page(view: Callable[..., Response]) -> Callable[..., Response]:
    """The view is handed the visit in place of the slug."""

    @functools.wraps(view)
    def opened(request: HttpRequest, slug: str, **parts: Any) -> Response:
        return view(request, visit(request, slug), **parts)

    return opened


def show(
    request: HttpRequest, seat: Visit, template: str, context: dict[str, Any], *, tab: str = "", status: int = 200
) -> HttpResponse:
    """Renders a page of a game, which keeps itself up to date. `tab` is the page of the tab that is marked as open."""
    frame = {"seat": seat, "game": seat.game, "tabs": True, "open_tab": tab, "watch": watch_key(seat.game)}
    return render(request, template, frame | context, status=status)
