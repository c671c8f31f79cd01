"""The base of every route under a game."""

from functools import cached_property
from typing import Any

from django.http import Http404
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.actions import costly_reads, seats
from games.engine.actions.door import Caller
from games.engine.actions.idempotency import HEADER
from games.engine.actions.seats import Seat
from games.engine.models import Account, Game
from games.engine.time import overdue
from games.rest.pagination import WholeList


def account_of(request: Request) -> "Account | None":
    return request.user if request.user.is_authenticated else None


def name_in(request: Request, header: str) -> str | None:
    """WSGI reads a header as Latin-1, and most clients write it as UTF-8."""
    name = request.headers.get(header)
    try:
        return name and name.encode("latin-1").decode()
    except UnicodeError:
        return name


def caller_of(request: Request) -> Caller:
    key = request.headers.get(HEADER, "")
    return Caller(request.user, name_in(request, "Play-As"), key, name_in(request, "Act-For"))  # type: ignore[arg-type]


class GameView(generics.GenericAPIView[Any]):
    pagination_class: Any = WholeList

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # First, so that no route can tell an outsider anything of a private game, even by finding fault with their input.
        costly_reads.meter(request, self.found)

    @cached_property
    def found(self) -> Game:
        """The game, if the caller may know of it."""
        game = seats.game_called(self.kwargs["slug"])
        if game is None or not (seats.may_read(game, None) or self._is_let_into(game)):
            raise Http404
        return game

    def _is_let_into(self, game: Game) -> bool:
        user, act_for = account_of(self.request), name_in(self.request, "Act-For")
        if act_for and (mandate := seats.mandate_of(game, user, act_for)):
            return seats.may_read(game, mandate.member)
        return user is not None and seats.may_read(game, seats.own_member(game, user))

    def _seat_in(self, game: Game) -> Seat:
        request = self.request
        return seats.seat_of(game, account_of(request), name_in(request, "Play-As"), name_in(request, "Act-For"))

    @cached_property
    def game(self) -> Game:
        """As of now, whether or not the worker has run."""
        game = overdue.up_to_date(self.found)
        if "Play-As" in self.request.headers or "Act-For" in self.request.headers:
            self._seat_in(game)
        return game

    @cached_property
    def seat(self) -> Seat:
        return self._seat_in(self.game)


class ReadOne(GameView):
    """Serializes what `read` gives, or answers 404 for None."""

    def read(self, **parts: Any) -> object:
        return self.game

    def get(self, request: Request, slug: str, **parts: Any) -> Response:
        found = self.read(**parts)
        if found is None:
            raise Http404
        return Response(self.get_serializer(found).data)


class ReadMany(GameView, generics.ListAPIView[Any]):
    """Lists what `read` gives."""

    def read(self) -> Any:
        return []

    def get_queryset(self) -> Any:
        return Game.objects.none() if getattr(self, "swagger_fake_view", False) else self.read()
