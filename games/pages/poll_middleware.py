"""Open pages poll, and nearly always there is nothing new. That is said at once, before the rest of Django is asked.

A poll has `watch=KEY` in its address. The key is signed, so that it need not be looked up who is asking.
"""

import functools
import re
from collections.abc import Callable

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse

from games.engine.models import Game

WATCH = re.compile(r"(?:^|&)watch=([\w.-]+)", re.ASCII)
# Written out, since every open page asks it, and the ORM takes longer to build it than the database does to run it.
WATCHED_GAME = "SELECT id, last_post, next_deadline_at, practice, clock FROM games_game WHERE id = %s"


def _signer() -> Signer:
    return Signer(salt="watch", sep=".")


def watch_key(game: Game, seen: int | None = None) -> str:
    """For a page that shows the game as of that post, or else as of its latest."""
    return _signer().sign(f"{game.pk}-{game.last_post if seen is None else seen}")


@functools.lru_cache(maxsize=4096)
def _unsigned(key: str) -> tuple[int, ...]:
    return tuple(map(int, _signer().unsign(key).split("-")))


def nothing_new(key: str) -> bool:
    try:
        game_id, seen = _unsigned(key)
    except BadSignature:
        return False
    game = next(iter(Game.objects.raw(WATCHED_GAME, [game_id])), None)
    return game is not None and game.last_post == seen and not game.is_overdue(game.now())


class PollMiddleware:
    """Any other poll goes on to its page, which checks the reader's right as usual."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = WATCH.search(request.META.get("QUERY_STRING", "")) if request.method == "GET" else None
        if asked and nothing_new(asked[1]):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        if asked:
            # Otherwise the links that the page makes from its own query string would be polls too.
            request.META["QUERY_STRING"] = WATCH.sub("", request.META["QUERY_STRING"]).lstrip("&")
        return self.get_response(request)
