"""Posts as the thread shows them. A template took a third of a millisecond for each, most of the page's time."""

import functools
import json
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine import limits, player_names
from games.engine.actions.seats import Seat
from games.engine.text.post_rendering import abridged_notes, redacted_html
from games.engine.text.words import counted
from games.pages.template_tags import avatar, badge
from games.pages.time_tags import Times
from games.thread import mentions
from games.thread.discussions.topics import Topic
from games.thread.folds import folded, folded_if_long
from games.thread.post_rows import ShownPost

SEAL = SafeString('<span class="avatar seal" aria-hidden="true">§</span>')
HIDDEN = SafeString('<p class="meta">A keeper has hidden this post.</p>')
QUOTE_HIDDEN = SafeString('<p class="meta">A keeper has hidden words that this post quoted.</p>')
NOTHING = SafeString("")
ARTICLE = """<article id="post-{number}" class="post {look}">{avatar}
<div class="head"><span class="who">{who}</span> <span class="meta">{time} \
<a href="{address}" aria-label="Link to post {number}">#{number}</a></span></div>
{body}</article>"""
CACHED_POSTS = 2000
CACHED_CHARACTERS = 4000
CACHED_LISTS = 64
CACHED_LIST_CHARACTERS = 60_000


def articles(seat: Seat, posts: list[ShownPost], *, unread: int | None = None, topic: str = "") -> SafeString:
    """With a `topic`, they are framed for its discussion."""
    frame = PostFrame(seat.game.url("thread"), Times.here(), seat.member is not None, topic)
    reader = None if seat.game.archived else seat.name
    editable_since = seat.now - limits.EDITING_PERIOD
    own = [post for post in posts if post.author == reader and post.is_talk]
    editable = frozenset(post.number for post in own if post.moment > editable_since)
    shown = _with_mentions([_redacted(post, seat) if post.redacted else post for post in posts], seat)
    is_short = sum([len(post.html) + len(post.notes_html) for post in shown]) < CACHED_LIST_CHARACTERS
    listed = _cached_list if is_short else PostFrame.listed
    return listed(frame, shown, unread, editable)


def _redacted(post: ShownPost, seat: Seat) -> ShownPost:
    return post._replace(**redacted_html(json.loads(post.redacted or "{}"), seat.game))  # type: ignore[arg-type]


def _with_mentions(posts: list[ShownPost], seat: Seat) -> tuple[ShownPost, ...]:
    """It makes one query, and none unless some post has an @."""
    naming = {post.number for post in posts if "@" in post.html and post.speaks}
    if not naming:
        return tuple(posts)
    known = set(seat.game.members.values_list("folded_name", flat=True))
    own = player_names.folded(seat.member.name) if seat.member else ""
    return tuple(
        post._replace(html=mentions.highlighted(post.html, known, own)) if post.number in naming else post
        for post in posts
    )


class PostFrame(NamedTuple):
    """What the posts of one page share. Only the HTML that `markup` made goes in unescaped."""

    thread: str
    times: Times
    may_reply: bool
    topic: str

    def listed(self, posts: tuple[ShownPost, ...], unread: int | None, editable: frozenset[int]) -> SafeString:
        framed = []
        for post in posts:
            is_short = len(post.html) + len(post.notes_html) < CACHED_CHARACTERS
            article = _cached_article if is_short else PostFrame.article
            framed.append(article(self, post, post.number == unread, post.number in editable))
        return mark_safe("\n".join(folded(posts, framed, unread)))  # noqa: S308

    def article(self, post: ShownPost, is_first_unread: bool, may_edit: bool) -> SafeString:
        look = self._look(post)
        if is_first_unread:
            look += " unread"
        return format_html(
            ARTICLE,
            number=post.number,
            look=look,
            avatar=avatar(post.author) if post.author else SEAL,
            who=self._who(post),
            time=self.times.shown(post.moment),
            address=self._address(post.number),
            body=self._body(post, may_edit),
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
        if post.is_talk and post.about not in ("", self.topic):
            link = ' <a class="meta" href="{}discussions/{}/{}/?post={}">on {}</a>'
            who += format_html(link, self.thread, *Topic.parse(post.about).page, post.number, post.about)
        if post.edited_by and not (post.edits or post.hidden):
            who += format_html(
                ' <span class="meta">(<a href="{}history/">edited</a>)</span>', self._address(post.number)
            )
        if post.badge:
            who += format_html(" {}", badge(post.badge))
        return who

    def _body(self, post: ShownPost, may_edit: bool) -> SafeString:
        body = NOTHING
        if post.hidden:
            body += HIDDEN
        elif post.redacted:
            body += QUOTE_HIDDEN
        if post.speaks:
            body += self._text(post)
        if post.notes_html:
            body += self._notes(post)
        if post.speaks and post.author:
            body += self._tools(post, may_edit)
        return body

    def _text(self, post: ShownPost) -> SafeString:
        text = format_html('<div class="prose">{}</div>', self.times.localised(post.html))
        # A ballot's results are in the discussion of each of its proposals.
        if self.topic and not post.author and post.about != self.topic:
            return folded_if_long(text, "Read the whole announcement")
        return text

    def _notes(self, post: ShownPost) -> SafeString:
        abridged = abridged_notes(post.notes_html, f"{self._address(post.number)}record/")
        notes = format_html('<ul class="notes">{}</ul>', self.times.localised(abridged))
        # One correction can have notes on dozens of rules, and is in the discussion of each.
        if self.topic:
            return folded_if_long(notes, f"Read the clerk’s {counted(post.notes_html.count('<li>'), 'note')}")
        return notes

    def _tools(self, post: ShownPost, may_edit: bool) -> SafeString:
        address = self._address(post.number)
        tools = NOTHING
        if self.may_reply:
            tools += format_html(
                '<a href="{}?reply={}#composer">Reply</a>', "" if self.topic else self.thread, post.number
            )
        if may_edit:
            tools += format_html('<a href="{}edit/{}">Edit</a>', address, "?from=discussion" if self.topic else "")
        return format_html('<div class="tools">{}<a href="{}record/">Record</a></div>', tools, address)


# An article or a list depends on nothing but its arguments, so a post that has changed is simply another entry.
_cached_article = functools.lru_cache(maxsize=CACHED_POSTS)(PostFrame.article)
_cached_list = functools.lru_cache(maxsize=CACHED_LISTS)(PostFrame.listed)
