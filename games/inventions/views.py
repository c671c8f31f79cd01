"""The House tab, with the offices, polls, boxes, dice and pages, and its lists of what has finished."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from games.engine.models import Game
from games.inventions.house_actions.availability import house_actions_in
from games.inventions.models import RUNNING, Openness
from games.inventions.offices.holders import office_holdings
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show

RECENT_ROWS = 5
ROWS_PER_PAGE = 50


def _finished(game: Game) -> dict[str, QuerySet[Any]]:
    return {
        "elections": game.elections.exclude(status__in=RUNNING).select_related("winner").order_by("-number"),
        "polls": game.polls.exclude(status=Openness.OPEN).order_by("-number"),
        "boxes": game.boxes.exclude(status=Openness.OPEN).order_by("-number"),
    }


@game_page
def house(request: HttpRequest, seat: Visit) -> HttpResponse:
    game = seat.game
    running = [*game.polls.filter(status=Openness.OPEN), *game.boxes.filter(status=Openness.OPEN)]
    context = {
        "has_actions": bool(house_actions_in(seat.settings)),
        "offices": office_holdings(game),
        "running": sorted(running, key=lambda question: question.closes_at),
        "finished": {kind: list(rows[:RECENT_ROWS]) for kind, rows in _finished(game).items()},
        "pages": game.pages.filter(removed=False).defer("text", "html").order_by("title"),
    }
    return show(request, seat, "inventions/house.html", context, tab="house")


@game_page
def past(request: HttpRequest, seat: Visit, kind: str) -> HttpResponse:
    rows = _finished(seat.game).get(kind)
    if rows is None:
        raise Http404
    if before := query_number(request, "before"):
        rows = rows.filter(number__lt=before)
    # One row more than is shown tells whether there is another page.
    found = list(rows[: ROWS_PER_PAGE + 1])
    shown = found[:ROWS_PER_PAGE]
    has_more = len(found) > len(shown)
    context = {"kind": kind, "rows": shown, "before": shown[-1].number if has_more else None}
    return show(request, seat, "inventions/past.html", context, tab="house")
