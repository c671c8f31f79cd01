"""Open pages poll, and nearly always there is nothing new. That is said at once, before the rest of Django is asked.

A poll is a page's own address with `watch=KEY` added. The key is signed, so that it need not be looked up who is asking.
`static/js/live.js` is the other end.
"""

import functools
import re
from collections.abc import Callable

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse

from games.engine.actions.rate_limits import Rate
from games.engine.errors import TooOften
from games.engine.models import Game

WATCH = re.compile(r"(?:^|&)watch=([\w.-]+)", re.ASCII)
# The key of a page whose first poll is to be answered in full.
NO_KEY = "none"
# One post sends every open page of its game back to its view. Those past this number wait for a later poll.
REFRESHES = Rate("refreshes of open pages", 15, 1, "a second")
# Written out, since every open page asks one, and the ORM takes longer to build it than the database does to run it.
ONE_GAME = (
    "SELECT id, last_post, next_deadline_at, practice, clock FROM games_game WHERE id = %s AND deleted_at IS NULL"
)
ACCOUNTS_GAMES = """
    SELECT id, last_post, next_deadline_at, practice, clock FROM games_game
    WHERE id IN (SELECT game_id FROM games_member WHERE user_id = %s)
"""


def _signer() -> Signer:
    return Signer(salt="watch", sep=".")


@functools.lru_cache(maxsize=4096)
def _signed(text: str) -> str:
    return _signer().sign(text)


@functools.lru_cache(maxsize=4096)
def _unsigned(key: str) -> str:
    return _signer().unsign(key)


def watch_key(game: Game, seen: int | None = None) -> str:
    """For a page that shows the game as of that post, or else as of its latest."""
    return _signed(f"{game.pk}-{game.last_post if seen is None else seen}")


def account_watch_key(account_id: int) -> str:
    """For a page that shows all of an account's games. Take it before reading them, so that no post falls between."""
    posts = sum(game.last_post for game in Game.objects.raw(ACCOUNTS_GAMES, [account_id]))
    return _signed(f"a{account_id}-{posts}")


def _nothing_new(watched: str, seen: int) -> bool:
    query = ACCOUNTS_GAMES if watched.startswith("a") else ONE_GAME
    games = list(Game.objects.raw(query, [int(watched.removeprefix("a"))]))
    posts = sum(game.last_post for game in games)
    return posts == seen and not any(game.is_overdue(game.now()) for game in games)


def _short_answer(key: str) -> HttpResponse | None:
    """None if the page is to be sent."""
    try:
        watched, _, seen = _unsigned(key).partition("-")
    except BadSignature:
        return None
    if _nothing_new(watched, int(seen)):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    try:
        REFRESHES.spend(watched)
    except TooOften:
        return HttpResponse(status=429, headers={"Cache-Control": "no-store", "Retry-After": REFRESHES.seconds})
    return None


def is_poll(request: HttpRequest) -> bool:
    return "IS_POLL" in request.META


class PollMiddleware:
    """Any other poll goes on to its page, which checks the reader's right as usual."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = WATCH.search(request.META.get("QUERY_STRING", "")) if request.method == "GET" else None
        if asked and (answer := _short_answer(asked[1])):
            return answer
        if asked:
            # Otherwise the links that the page makes from its own query string would be polls too.
            request.META["QUERY_STRING"] = WATCH.sub("", request.META["QUERY_STRING"]).lstrip("&")
            request.META["IS_POLL"] = True
        return self.get_response(request)
