from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine import limits
from games.engine.errors import TooOften
from games.engine.models import Game
from games.pages.query_strings import query_number
from games.pages.visits import Visit, account_of, game_page, show
from games.thread.search.query import PAGE, Search, ration
from games.thread.search.sources import SOURCES, SearchSource
from games.thread.search.terms import Terms

# Of each kind, when all are shown together.
FEW = 5


def _results(request: HttpRequest, game: Game | None) -> dict[str, Any]:
    typed, source = request.GET.get("q", "").strip(), SOURCES.get(request.GET.get("kind", ""))
    context: dict[str, Any] = {
        "typed": typed,
        "kind": source and source.kind,
        "longest": limits.LINE_CHARACTERS,
    }
    if len(typed) > limits.LINE_CHARACTERS:
        return context | {
            "problem": f"A search can have {limits.LINE_CHARACTERS} characters at the most.",
            "status": 400,
        }
    search = Search(Terms.read(typed), game, account_of(request))
    if not search.terms.wanted:
        return context | {"problem": "Give at least one word to look for.", "status": 400} if typed else context
    try:
        ration(search.reader, request.META.get("REMOTE_ADDR", ""))
    except TooOften as error:
        return context | {"problem": error.detail, "status": error.status, "wait": error.retry_after}
    found = (
        [search.of(source, PAGE, query_number(request, "before"))]
        if source
        else [search.of(each, FEW) for each in SOURCES.values()]
    )
    context["kinds"] = [each.kind for each in SOURCES.values() if each is source or _has_any(game, each)]
    return context | {"found": [each for each in found if each.hits or each.before]}


def _has_any(game: Game | None, source: SearchSource) -> bool:
    """A game with no court or things is not offered a search of them."""
    return game is None or source.model._default_manager.filter(source.shown, game=game).exists()


def _with_wait(response: HttpResponse, context: dict[str, Any]) -> HttpResponse:
    if "wait" in context:
        response["Retry-After"] = context["wait"]
    return response


def whole_site(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = _results(request, None) | {"frame": "base.html"}
    return _with_wait(render(request, "thread/search.html", context, status=context.get("status", 200)), context)


@game_page
def one_game(request: HttpRequest, seat: Visit) -> HttpResponse:
    context: dict[str, Any] = _results(request, seat.game) | {"frame": "pages/game.html"}
    return _with_wait(show(request, seat, "thread/search.html", context, status=context.get("status", 200)), context)
