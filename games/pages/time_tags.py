"""Template tags for times, in the reader's zone."""

import calendar
import functools
import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.deletion import expiry
from games.engine.models import Game
from games.engine.time import clock, durations

register = template.Library()

# A whole one only, since a marked change can cut one into pieces.
STAMP = re.compile(r'<time datetime="([^"]+)">\d{4}-\d\d-\d\d \d\d:\d\d (?i:UTC)</time>')
DAYS, MONTHS = list(calendar.day_abbr), list(calendar.month_abbr)[1:]


@functools.lru_cache(maxsize=4096)
def _shown(moment: datetime, zone: tzinfo | None, this_year: int) -> SafeString:
    local = moment.astimezone(zone)
    stamp = local.isoformat(timespec="seconds")
    year = "" if local.year == this_year else f" {local.year}"
    words = f"{DAYS[local.weekday()]} {local.day} {MONTHS[local.month - 1]}{year}, {stamp[11:16]}"
    title = f"{stamp[:10]} {stamp[11:19]} {local.tzname()}"
    return format_html('<time datetime="{}" title="{}">{}</time>', stamp, title, words)


class Times(NamedTuple):
    """For showing many, since finding the zone and the year takes longer than showing one."""

    zone: tzinfo | None
    year: int

    @classmethod
    def here(cls) -> "Times":
        now = timezone.localtime(clock.now())
        return cls(now.tzinfo, now.year)

    def shown(self, moment: datetime) -> SafeString:
        return _shown(moment.astimezone(UTC), self.zone, self.year)

    def localised(self, html: str) -> SafeString:
        """For HTML that `markup` made, and nothing else."""
        if "<time" in html:
            html = STAMP.sub(self._stamp, html)
        return SafeString(html)

    def _stamp(self, match: re.Match[str]) -> str:
        try:
            return self.shown(datetime.fromisoformat(match[1]))
        except (ValueError, OverflowError):
            # A player can type what looks like a time and is none.
            return match[0]


@register.filter
def when(moment: datetime | None) -> SafeString:
    return Times.here().shown(moment) if moment else SafeString()


@register.filter
def day(moment: datetime) -> str:
    """With its year, since a practice game's own clock may be in any."""
    local = timezone.localtime(moment)
    return f"{local.day} {local:%B %Y}"


@register.filter
def imminent_expiry(game: Game) -> datetime | None:
    return expiry.expires_at(game) if expiry.expires_soon(game) else None


@register.filter
def stored_html(html: str) -> SafeString:
    """For HTML that `markup` made, and nothing else."""
    return mark_safe(Times.here().localised(html) if "<time" in html else html)  # noqa: S308


@register.filter
def time_left(moment: datetime | None, game: Any) -> str:
    if moment is None:
        return ""
    left = moment - (game.paused_at or game.now())
    if left <= timedelta(0):
        return "over"
    # The page counts down by itself only where the clock is running.
    ticks = "" if game.practice or game.paused_at else int(left.total_seconds())
    urgent = " urgent" if left < timedelta(hours=12) else ""
    return format_html('<span class="left{}" data-seconds="{}">{} left</span>', urgent, ticks, durations.roughly(left))


@register.filter
def later_by(moment: datetime, period: str) -> str:
    return (moment + durations.parse(period)).isoformat()
