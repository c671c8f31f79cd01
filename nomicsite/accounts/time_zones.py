"""Times show in the zone of the reader's profile, or else in their browser's."""

import contextlib
import functools
import zoneinfo
from collections.abc import Callable
from datetime import datetime, timedelta, tzinfo
from urllib.parse import unquote

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


@functools.cache
def zone_names() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def _zone_of_browser(request: HttpRequest) -> str:
    name = unquote(request.COOKIES.get("zone", ""))
    return name if name in zone_names() else ""


def _remember_zone(request: HttpRequest) -> None:
    """Mail is written when no browser is there to ask."""
    zone = _zone_of_browser(request)
    # A page that has not read the session has not read the account either, and should not pay two queries for this.
    if not zone or not request.session.accessed:
        return
    user = request.user
    if user.is_authenticated and user.browser_zone != zone:
        user.browser_zone = zone
        # A database that cannot be written to should not stop anyone from reading.
        with contextlib.suppress(DatabaseError):
            user.save(update_fields=["browser_zone"])


class ReadersZone(tzinfo):
    """Found only when a time is shown, since looking the reader up takes a query."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @functools.cached_property
    def zone(self) -> zoneinfo.ZoneInfo:
        name = getattr(self.request.user, "time_zone", "") or _zone_of_browser(self.request)
        return zoneinfo.ZoneInfo(name if name in zone_names() else "UTC")

    def utcoffset(self, moment: datetime | None) -> timedelta | None:
        return self.zone.utcoffset(moment)

    def dst(self, moment: datetime | None) -> timedelta | None:
        return self.zone.dst(moment)

    def tzname(self, moment: datetime | None) -> str | None:
        return self.zone.tzname(moment) if moment else self.zone.key

    def fromutc(self, moment: datetime) -> datetime:
        return self.zone.fromutc(moment.replace(tzinfo=self.zone))


class ZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return self.get_response(request)
        vars(request)["browser_zone"] = _zone_of_browser(request)
        with timezone.override(ReadersZone(request)):
            response = self.get_response(request)
        _remember_zone(request)
        return response
