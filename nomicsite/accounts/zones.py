"""Times show in the zone of the reader's profile, or else in their browser's."""

import functools
import zoneinfo
from collections.abc import Callable
from datetime import datetime, timedelta, tzinfo
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.utils import timezone


@functools.cache
def zone_names() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


class ReadersZone(tzinfo):
    """Found only when a time is shown, since looking the reader up takes a query."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @functools.cached_property
    def zone(self) -> zoneinfo.ZoneInfo:
        name = getattr(self.request.user, "time_zone", "") or unquote(self.request.COOKIES.get("zone", ""))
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
        with timezone.override(ReadersZone(request)):
            return self.get_response(request)
