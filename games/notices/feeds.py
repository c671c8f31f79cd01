"""A game's thread as an Atom feed, and a reader's deadlines as a calendar."""

import hashlib
import re
from datetime import datetime, timedelta

import icalendar
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.engine.actions import costly_reads, seats
from games.engine.models import Account, Due, Game, Post
from games.engine.text.post_rendering import abridged_notes, as_shown
from games.engine.time import clock, overdue
from games.notices import inbox, links, reminders
from games.pages.excerpts import as_text, legible, one_line
from games.pages.visits import account_of
from games.thread.edits.versions import standing_html

LOCAL_ADDRESS = re.compile(r'(<(?:a|img) [^<>]*?\b(?:href|src)=")/')
ENTRIES = 50
TITLE = 100
REFRESH = timedelta(hours=1)


def _content(post: Post, root: str) -> str:
    words = post.html
    if post.hidden:
        words = "<p>A keeper has hidden this post.</p>"
    elif post.sealed:
        words = ""
    did = ""
    if post.headline:
        did = format_html("<p>{} {}</p>", post.author or "The clerk", SafeString(post.headline_html))
    notes = f"<ul>{abridged_notes(post.notes_html, post.game.url('record', post.number))}</ul>" if post.notes else ""
    return legible(LOCAL_ADDRESS.sub(lambda start: start[1] + root, f"{did}{words}{notes}"))


def _title(post: Post) -> str:
    who = post.author or "The clerk"
    said = "" if post.withheld else as_text(post.html)
    return Truncator(one_line(f"{who}: {said}" if said and not post.headline else f"{who} {post.headline}")).chars(
        TITLE
    )


def _atom(request: HttpRequest, game: Game) -> Atom1Feed:
    page, root = links.absolute(game.get_absolute_url(), request), links.absolute("/", request)
    feed = Atom1Feed(one_line(game.name), page, None, feed_url=links.absolute(request.get_full_path(), request))
    posts = []
    for row in game.posts.select_related("author").annotate(standing=standing_html()).order_by("-number")[:ENTRIES]:
        row.html = row.standing
        posts.append(as_shown(row))
    times = {post.number: post.at for post in posts}
    for post in posts:
        link = links.absolute(game.url("post", post.number), request)
        feed.add_item(
            _title(post),
            link,
            _content(post, root),
            author_name=one_line(str(post.author or "The clerk")),
            unique_id=link,
            pubdate=post.at,
            # So that a reader replaces its copy of a post that has been edited, hidden or unsealed.
            updateddate=times.get(post.changed_by or 0, post.at),
        )
    return feed


@require_safe
@cache_control(private=True, no_cache=True)
def game_feed(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    if not seats.may_read(game, None):
        reader = links.holder_of(request.GET.get("key", ""), game) or account_of(request)
        if not (reader and seats.may_read(game, seats.own_member(game, reader))):
            raise Http404
    game = overdue.up_to_date(game)
    costly_reads.meter(request, game)
    tag = f'"{game.last_hash}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        _atom(request, game).writeString("utf-8"), Atom1Feed.content_type
    )
    response["ETag"] = tag
    return response


def _event(request: HttpRequest, reader: Account, due: Due, until: datetime) -> icalendar.Event:
    link, summary = links.absolute(due.game.url(*due.page), request), one_line(f"{due.label} ({due.game})")
    # icalendar would write this pair as a line break, so an invisible joiner goes between them.
    summary = summary.replace("\\N", "\\\N{WORD JOINER}N")
    # It stays the same when the deadline moves, so that a calendar moves the event.
    identity = f"{reader.pk} {due.game.slug} {due.game.founded_at} {reminders.subject_of(due)}"
    event, alarm = icalendar.Event(), icalendar.Alarm()
    event.add("uid", hashlib.sha256(identity.encode()).hexdigest()[:32])
    event.add("sequence", due.game.last_post)
    event.add("dtstamp", clock.now())
    event.add("dtstart", until)
    event.add("summary", summary)
    event.add("description", link)
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    alarm.add("action", "DISPLAY")
    alarm.add("description", summary)
    alarm.add("trigger", reminders.reminder_time(due.since, until, due.game.pauses) - until)
    event.add_component(alarm)
    return event


def _utc() -> icalendar.Timezone:
    """RFC 5545 wants at least one component in a calendar, and a time zone is the one that shows nothing."""
    offset = icalendar.TimezoneStandard()
    offset.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001
    offset.add("tzoffsetfrom", timedelta(0))
    offset.add("tzoffsetto", timedelta(0))
    zone = icalendar.Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(offset)
    return zone


@require_safe
@cache_control(private=True, no_cache=True)
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    reader = links.holder_of(key)
    if reader is None:
        raise Http404
    costly_reads.meter(request, None)
    deadlines = icalendar.Calendar()
    deadlines.add("prodid", "-//Nomicsite//Deadlines//EN")
    deadlines.add("version", "2.0")
    deadlines.add("x-wr-calname", "Nomic deadlines")
    deadlines.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    deadlines.add_component(_utc())
    for due in inbox.dues_of(reader):
        # In a pause nobody knows when it will fall.
        if due.until and not due.game.paused_at:
            deadlines.add_component(_event(request, reader, due, due.until))
    return HttpResponse(deadlines.to_ical(), "text/calendar; charset=utf-8")
