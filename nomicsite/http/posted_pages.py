"""Lets Back return to a page that answered a form, such as a preview or a refusal."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse


class PostedPageMiddleware:
    """A browser cannot fetch such a page again, so Back shows its own copy, or else an error.

    Chromium passes over a copy that varies by cookie once any cookie has changed, as one does with every move.
    No cache gives the answer to a POST to anyone else, so nothing needs to be told that it varies.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.method == "POST" and response.get("Content-Type", "").startswith("text/html"):
            del response["Vary"]
        if request.method == "POST" and _signs_out(response):
            # Or Back would show those copies to whoever uses the browser next.
            response["Clear-Site-Data"] = '"cache"'
        return response


def _signs_out(response: HttpResponse) -> bool:
    session = response.cookies.get(settings.SESSION_COOKIE_NAME)
    return session is not None and not session.value
