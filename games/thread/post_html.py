"""Posts as the thread shows them. A template took a third of a millisecond for each, most of the page's time."""

from datetime import datetime
from html import escape
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe

from games.engine.actions.seats import Seat
from games.engine.models import Post
from games.engine.text.post_rendering import redacted_html
from games.pages.template_tags import avatar, badge
from games.pages.time_tags import Times

SEAL = '<span class="avatar seal" aria-hidden="true">§</span>'


class ShownPost(NamedTuple):
    author: str | None
    number: int
    at: datetime
    html: str
    headline_html: str
    notes_html: str
    reply_to: int | None
    via: str | None
    badge: str
    sealed: bool
    hidden: bool
    redacted: dict[str, Any] | None


def _rows(game: int) -> QuerySet[Post, Any]:
    return Post.objects.filter(game=game).order_by("number").values_list("author__name", *ShownPost._fields[1:])


def numbered(seat: Seat, first: int, last: int) -> list[ShownPost]:
    rows = _rows(seat.game.pk).filter(number__range=(first, last))
    return [ShownPost(*row) for row in rows]


def changed(seat: Seat, seen: int, last: int) -> list[ShownPost]:
    """Those up to `seen` that the later posts, up to `last`, have marked anew."""
    rows = _rows(seat.game.pk).filter(changed_by__gt=seen, changed_by__lte=last, number__lte=seen)
    return [ShownPost(*row) for row in rows]


def articles(seat: Seat, posts: list[ShownPost], *, unread: int | None = None, swap: bool = False) -> SafeString:
    root, times = seat.game.url("thread"), Times()
    return mark_safe("\n".join(_article(post, seat, root, times, post.number == unread, swap) for post in posts))  # noqa: S308


def _article(post: ShownPost, seat: Seat, root: str, times: Times, unread: bool, swap: bool) -> str:
    """All that a player can write is escaped here, or is HTML that `markup` made."""
    if post.redacted:
        post = post._replace(**redacted_html(post.redacted, seat.game))  # type: ignore[arg-type]
    number, speaks = post.number, bool(post.html) and not (post.sealed or post.hidden)
    look = ("said" if speaks else "brief") if post.author else "clerk"
    look += " marked" * bool(post.badge) + " unread" * unread
    swapped = ' hx-swap-oob="true"' * swap

    who = f"<strong>{escape(post.author or 'The clerk')}</strong>"
    if post.via:
        who += f' <span class="meta">via {escape(post.via)}</span>'
    who += f" {times.localised(post.headline_html)}"
    if post.reply_to:
        who += f' <a class="meta" href="{root}posts/{post.reply_to}/">in reply to post {post.reply_to}</a>'
    if post.badge:
        who += f" {badge(post.badge)}"
    link = f'<a href="{root}posts/{number}/" aria-label="Link to post {number}">#{number}</a>'

    body = '<p class="meta">A keeper has hidden this post.</p>' if post.hidden else ""
    if post.redacted and not post.hidden:
        body += '<p class="meta">A keeper has hidden words that this post quoted.</p>'
    if speaks:
        body += f'<div class="prose">{times.localised(post.html)}</div>'
    if post.notes_html:
        body += f'<ul class="notes">{times.localised(post.notes_html)}</ul>'
    if speaks and post.author:
        reply = f'<a href="{root}?reply={number}#composer">Reply</a>' if seat.member else ""
        body += f'<div class="tools">{reply}<a href="{root}posts/{number}/record/">Record</a></div>'

    return (
        f'<article id="post-{number}" class="post {look}"{swapped}>{avatar(post.author) if post.author else SEAL}\n'
        f'<div class="head"><span class="who">{who}</span> <span class="meta">{times.shown(post.at)} {link}</span></div>\n'
        f"{body}</article>"
    )
