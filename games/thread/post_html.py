"""Posts as the thread shows them. A template took a third of a millisecond for each, most of the page's time."""

import functools
import json
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.actions.seats import Seat
from games.engine.text.post_rendering import redacted_html
from games.pages.template_tags import avatar, badge
from games.pages.time_tags import Times

SEAL = SafeString('<span class="avatar seal" aria-hidden="true">§</span>')
HIDDEN = SafeString('<p class="meta">A keeper has hidden this post.</p>')
QUOTE_HIDDEN = SafeString('<p class="meta">A keeper has hidden words that this post quoted.</p>')
SWAPPED = SafeString(' hx-swap-oob="true"')
NOTHING = SafeString("")
ARTICLE = """<article id="post-{number}" class="post {look}"{swapped}>{avatar}
<div class="head"><span class="who">{who}</span> <span class="meta">{time} \
<a href="{address}" aria-label="Link to post {number}">#{number}</a></span></div>
{body}</article>"""


# Written out, since the ORM takes longer to build this query and convert its rows than the database does to run it.
POSTS = """
    SELECT author.name, number, CAST(at AS TEXT), html, headline_html, notes_html, reply_to, via, badge, sealed, hidden,
        CAST(redacted AS TEXT)
    FROM games_post LEFT JOIN games_member AS author ON author.id = author_id
    WHERE games_post.game_id = %s AND {} ORDER BY number
"""
NUMBERED = POSTS.format("number BETWEEN %s AND %s")
CHANGED = POSTS.format("changed_by > %s AND changed_by <= %s AND number <= %s")
CACHED_POSTS = 2000
CACHED_CHARACTERS = 4000


class ShownPost(NamedTuple):
    """A row of that query. Its time, which is in UTC, and its JSON are still text."""

    author: str | None
    number: int
    at: str
    html: str
    headline_html: str
    notes_html: str
    reply_to: int | None
    via: str | None
    badge: str
    sealed: bool
    hidden: bool
    redacted: str | None

    @property
    def speaks(self) -> bool:
        """Whether it has a text that readers may see."""
        return bool(self.html) and not (self.sealed or self.hidden)


def _read(query: str, *values: int) -> list[ShownPost]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return [ShownPost(*row) for row in cursor.fetchall()]


def numbered(seat: Seat, first: int, last: int) -> list[ShownPost]:
    return _read(NUMBERED, seat.game.pk, first, last)


def changed(seat: Seat, seen: int, last: int) -> list[ShownPost]:
    """Those up to `seen` that the later posts, up to `last`, have marked anew."""
    return _read(CHANGED, seat.game.pk, seen, last, seen)


def articles(seat: Seat, posts: list[ShownPost], *, unread: int | None = None, swap: bool = False) -> SafeString:
    frame = PostFrame(seat.game.url("thread"), Times.here(), may_reply=seat.member is not None, swap=swap)
    framed = []
    for post in posts:
        if post.redacted:
            post = post._replace(**redacted_html(json.loads(post.redacted), seat.game))  # type: ignore[arg-type]
        is_short = len(post.html) + len(post.notes_html) < CACHED_CHARACTERS
        article = _cached_article if is_short else PostFrame.article
        framed.append(article(frame, post, post.number == unread))
    return mark_safe("\n".join(framed))  # noqa: S308


class PostFrame(NamedTuple):
    """What the posts of one page share. Only the HTML that `markup` made goes in unescaped."""

    thread: str
    times: Times
    may_reply: bool
    swap: bool

    def article(self, post: ShownPost, is_first_unread: bool) -> SafeString:
        look = self._look(post)
        if is_first_unread:
            look += " unread"
        return format_html(
            ARTICLE,
            number=post.number,
            look=look,
            swapped=SWAPPED if self.swap else NOTHING,
            avatar=avatar(post.author) if post.author else SEAL,
            who=self._who(post),
            time=self.times.shown(datetime.fromisoformat(post.at).replace(tzinfo=UTC)),
            address=self._address(post.number),
            body=self._body(post),
        )

    def _address(self, number: int) -> str:
        return f"{self.thread}posts/{number}/"

    def _look(self, post: ShownPost) -> str:
        if not post.author:
            look = "clerk"
        elif post.speaks:
            look = "said"
        else:
            look = "brief"
        if post.badge:
            look += " marked"
        return look

    def _who(self, post: ShownPost) -> SafeString:
        who = format_html("<strong>{}</strong> ", post.author or "The clerk")
        if post.via:
            who += format_html('<span class="meta">via {}</span> ', post.via)
        who += self.times.localised(post.headline_html)
        if post.reply_to:
            link = ' <a class="meta" href="{}">in reply to post {}</a>'
            who += format_html(link, self._address(post.reply_to), post.reply_to)
        if post.badge:
            who += format_html(" {}", badge(post.badge))
        return who

    def _body(self, post: ShownPost) -> SafeString:
        body = NOTHING
        if post.hidden:
            body += HIDDEN
        elif post.redacted:
            body += QUOTE_HIDDEN
        if post.speaks:
            body += format_html('<div class="prose">{}</div>', self.times.localised(post.html))
        if post.notes_html:
            body += format_html('<ul class="notes">{}</ul>', self.times.localised(post.notes_html))
        if post.speaks and post.author:
            body += self._tools(post)
        return body

    def _tools(self, post: ShownPost) -> SafeString:
        reply = NOTHING
        if self.may_reply:
            reply = format_html('<a href="{}?reply={}#composer">Reply</a>', self.thread, post.number)
        address = self._address(post.number)
        return format_html('<div class="tools">{}<a href="{}record/">Record</a></div>', reply, address)


# An article depends on nothing but these arguments, so a post that has changed is simply another entry.
_cached_article = functools.lru_cache(maxsize=CACHED_POSTS)(PostFrame.article)
