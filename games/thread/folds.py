"""A run of votes or of joins, or a long part of a post, as one line that opens to show it."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.text.words import counted, listed
from games.pages.excerpts import as_text
from games.thread.post_rows import ShownPost

VOTES = "votes"
JOINS = "joins"
RUNS = dict.fromkeys(("vote", "vote-on-ballot", "vote-in-poll", "vote-in-election", "answer"), VOTES) | {"join": JOINS}
# Their notes are routine. Any other vote has a note only if something came of it.
ALWAYS_NOTED = ("vote-on-ballot", "join")
SHORTEST_RUN = 3
NAMED = 3
# About ten lines on a phone.
LONGEST_UNFOLDED = 400
HTML_TAG = re.compile("<[^>]*>")
OPENING = '<details class="fold" id="fold-{}"><summary><span>{}</span> <span class="meta">{} posts</span></summary>'


def _run_of(post: ShownPost) -> str | None:
    run = RUNS.get(post.action)
    if run is None or post.speaks or post.hidden or post.redacted or post.badge:
        return None
    return run if post.action in ALWAYS_NOTED or not post.notes_html else None


def folded(posts: Sequence[ShownPost], articles: Sequence[str], unread: int | None) -> Iterator[str]:
    """The posts' articles, with each run inside a fold. The first unread post stays in sight."""
    runs = [None if post.number == unread else _run_of(post) for post in posts]
    start = 0
    for run, members in itertools.groupby(runs):
        end = start + len(list(members))
        if run and end - start >= SHORTEST_RUN:
            yield _opening(run, tuple(posts[start:end]))
            yield from articles[start:end]
            yield "</details>"
        else:
            yield from articles[start:end]
        start = end


def folded_if_long(html: SafeString, summary: str) -> SafeString:
    if len(HTML_TAG.sub("", html)) <= LONGEST_UNFOLDED:
        return html
    return format_html('<details class="long"><summary>{}</summary>{}</details>', summary, html)


@functools.lru_cache(maxsize=256)
def _opening(run: str, posts: tuple[ShownPost, ...]) -> str:
    return format_html(OPENING, posts[0].number, _in_a_line(run, posts), len(posts))


def _in_a_line(run: str, posts: tuple[ShownPost, ...]) -> str:
    by_deed: dict[str, list[str | None]] = {}
    for post in posts:
        by_deed.setdefault(as_text(post.headline_html), []).append(post.author)
    # A line with both of a member's votes would not say which one stands.
    has_a_change = len({(post.author, post.about) for post in posts}) < len(posts)
    if len(by_deed) <= NAMED and not has_a_change:
        return "; ".join(f"{_a_few(authors)} {deed}" for deed, authors in by_deed.items())
    who = _a_few([post.author for post in posts])
    if run == JOINS:
        return f"{who} joined or asked to join"
    topics = [post.about for post in posts]
    return f"{who} voted on {_a_few(topics)}" if all(topics) else f"{who} voted"


def _a_few(names: list[str] | list[str | None]) -> str:
    distinct = list(dict.fromkeys(names))
    if len(distinct) > NAMED + 1:
        distinct[NAMED:] = [counted(len(distinct) - NAMED, "other")]
    return listed(distinct)
