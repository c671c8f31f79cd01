"""Tells the browser which form the clerk has taken, so that its draft is forgotten then and only then."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

COOKIE = "sent"
KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
TAKEN = "nomicsite.form_taken"


def mark_taken(request: HttpRequest) -> None:
    key = request.POST.get("key", "")
    if KEY.fullmatch(key):
        request.META[TAKEN] = key


class SentFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := request.META.get(TAKEN):
            response.set_cookie(COOKIE, key, secure=request.is_secure(), samesite="Lax")
        return response
