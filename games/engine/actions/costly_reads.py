"""A rate for reading, which goes by the processor's time and so needs no list of the costly pages.

Most reads are quick, and are neither counted nor ever refused. A slow one is charged to its reader, and marks its route
in its game as costly for a while. A reader who has used up their share is refused the costly routes until it has come
back. Each web process keeps its own accounts, since it is that process's time which is being shared out.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from games.engine.errors import TooOften
from games.engine.models import Game

T = TypeVar("T")

COSTLY_SECONDS = 0.2
# Of a process's time: the share that one reader may have, and how much of it they may have at once.
SHARE = 0.2
BURST_SECONDS = 3.0
LONGEST_WAIT_SECONDS = 60
MARKED_SECONDS = 600
KEY = "READ_METER"

_guard = threading.Lock()
# By the game's key and the route's name, until when it counts as costly.
_marked_until: dict[tuple[int | None, str], float] = {}
# By payer, when all that they have had will have been made up for.
_paid_up_at: dict[str, float] = {}


class _Excused(threading.local):
    seconds = 0.0


_excused = _Excused()


def _own_time() -> float:
    return time.thread_time() - _excused.seconds


@contextmanager
def not_charged() -> Iterator[None]:
    """For the time that a reader spends in waiting for the worker, or in working in its place."""
    began = _own_time()
    try:
        yield
    finally:
        _excused.seconds += _own_time() - began


def _forget_the_past(times: dict[T, float], now: float) -> None:
    for key in [key for key, until in times.items() if until <= now]:
        del times[key]


class Meter:
    """For one request, whose account is known. Making it raises TooOften."""

    def __init__(self, request: HttpRequest, game: Game | None) -> None:
        self.request = request
        self.game = game
        self.route = (game.pk if game else None, request.resolver_match.view_name if request.resolver_match else "")
        self.is_on = settings.RATE_LIMITS and request.method in ("GET", "HEAD")
        self._spent = 0.0
        self._charged = 0.0
        if self.is_on and _marked_until.get(self.route, 0) > time.monotonic():
            self._check()
        self._began = _own_time()

    @cached_property
    def _payers(self) -> list[str]:
        """All who are not playing in a game share one account there, so that a crowd of them cannot add up."""
        user = self.request.user
        is_playing = False
        if user.is_authenticated:
            payers = [f"account {user.pk}"]
            own = self.game.members.filter(user=user).first() if self.game else None
            is_playing = own is not None and (own.is_member or own.keeper)
        else:
            payers = [f"address {self.request.META.get('REMOTE_ADDR', '')}"]
        if self.game and not is_playing:
            payers.append(f"onlookers of game {self.game.pk}")
        return payers

    def _check(self) -> None:
        owing = max(_paid_up_at.get(payer, 0) for payer in self._payers) - time.monotonic()
        wait = math.ceil(owing - BURST_SECONDS / SHARE)
        if wait > 0:
            when = "a second" if wait == 1 else f"{wait} seconds"
            raise TooOften(
                f"This takes the site a lot of work, and has been asked for often. Try again in {when}.", wait
            )

    def stop(self, response: HttpResponseBase) -> None:
        """A streamed answer goes on being charged for as it is made."""
        if not self.is_on:
            return
        self._add(_own_time() - self._began)
        # A file that is made already costs nothing to send.
        if type(response) is StreamingHttpResponse:
            response.streaming_content = self._metered(iter(response.streaming_content))  # type: ignore[arg-type]

    def _metered(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        while True:
            began = _own_time()
            piece = next(pieces, None)
            self._add(_own_time() - began)
            if piece is None:
                return
            yield piece

    def _add(self, seconds: float) -> None:
        self._spent += seconds
        if self._spent < COSTLY_SECONDS:
            return
        payers = self._payers
        now = time.monotonic()
        latest = now + BURST_SECONDS / SHARE + LONGEST_WAIT_SECONDS
        with _guard:
            _forget_the_past(_marked_until, now)
            _forget_the_past(_paid_up_at, now)
            _marked_until[self.route] = now + MARKED_SECONDS
            for payer in payers:
                _paid_up_at[payer] = min(_paid_up_at.get(payer, now) + (self._spent - self._charged) / SHARE, latest)
        self._charged = self._spent


def meter(request: HttpRequest, game: Game | None) -> None:
    """For once the reader is known to have the right to read the game. Raises TooOften."""
    if KEY not in request.META:
        request.META[KEY] = Meter(request, game)


class CostlyReadMiddleware:
    """Stops a request's meter once its answer has been rendered, or has failed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if running := request.META.pop(KEY, None):
            running.stop(response)
        return response
