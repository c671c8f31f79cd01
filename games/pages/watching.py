"""A page that keeps itself up to date, by holding `pages/watch.html`."""

import functools
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.pages.queries import number_in
from games.pages.visiting import Visit

Page = Callable[..., HttpResponse]


def watched(view: Page) -> Page:
    """Answers the page's own poll with 204 until there is a new post."""

    @functools.wraps(view)
    def polled(request: HttpRequest, seat: Visit, **parts: object) -> HttpResponse:
        nothing_new = "HX-Request" in request.headers and number_in(request, "seen") == seat.game.last_post
        return HttpResponse(status=204) if nothing_new else view(request, seat, **parts)

    return polled
