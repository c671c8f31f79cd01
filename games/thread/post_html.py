"""Posts as the thread shows them. A template took a third of a millisecond for each, most of the page's time."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.actions.seats import Seat
from games.engine.models import Post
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

    @property
    def speaks(self) -> bool:
        """Whether it has a text that readers may see."""
        return bool(self.html) and not (self.sealed or self.hidden)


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
    frame = PostFrame(seat, unread, swap)
    return mark_safe("\n".join(frame.article(post) for post in posts))  # noqa: S308


class PostFrame:
    """What the posts of one page share. Only the HTML that `markup` made goes in unescaped."""

    def __init__(self, seat: Seat, first_unread: int | None, swap: bool) -> None:
        self.seat = seat
        self.first_unread = first_unread
        self.swapped = SWAPPED if swap else NOTHING
        self.thread = seat.game.url("thread")
        self.times = Times()

    def article(self, post: ShownPost) -> SafeString:
        if post.redacted:
            post = post._replace(**redacted_html(post.redacted, self.seat.game))  # type: ignore[arg-type]
        return format_html(
            ARTICLE,
            number=post.number,
            look=self._look(post),
            swapped=self.swapped,
            avatar=avatar(post.author) if post.author else SEAL,
            who=self._who(post),
            time=self.times.shown(post.at),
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
        if post.number == self.first_unread:
            look += " unread"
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
        if self.seat.member:
            reply = format_html('<a href="{}?reply={}#composer">Reply</a>', self.thread, post.number)
        address = self._address(post.number)
        return format_html('<div class="tools">{}<a href="{}record/">Record</a></div>', reply, address)
