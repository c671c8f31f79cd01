"""The posts of the thread's page, and the reader's place among them."""

import bisect
from typing import Any

from django.http import HttpRequest

from games.pages.poll_middleware import is_poll
from games.pages.query_strings import as_number, query_number
from games.pages.visits import Visit
from games.thread import filters, post_html, post_rows
from games.thread.bookmarks import ABSENCE, read_up_to
from games.thread.pagination import Window
from games.thread.post_rows import ShownPost


def post_list(request: HttpRequest, seat: Visit) -> dict[str, Any]:
    chosen = filters.chosen_in(request)
    context = filters.filtered_page(request, seat, chosen) if chosen else _every_post(request, seat)
    return context | {"filters": filters.choices(seat, chosen)}


def _every_post(request: HttpRequest, seat: Visit) -> dict[str, Any]:
    window = Window.starting(query_number(request, "from"), seat.game.last_post)
    if first := as_number(request.headers.get("First-Post", "")):
        window = Window.grown(first, seat.game.last_post)
    posts = post_rows.numbered(seat, window.first, window.last)
    unread, away_after = read_up_to(seat, window.last, _long_waiting(seat, window, posts))
    if is_poll(request):
        # Its reader is here, and keeps the mark that the page came with.
        unread = None
    for post in posts if unread else ():
        if post.number == unread and (seat.pulls_strings or (seat.own and post.author == seat.own.name)):
            unread = unread + 1 if unread < window.newest else None
    return {
        "articles": post_html.articles(seat, posts, unread=unread),
        "window": window,
        "unread": unread,
        "away_url": seat.game.url("away", away_after) if away_after and window.is_latest else None,
    }


def _long_waiting(seat: Visit, window: Window, posts: list[ShownPost]) -> int:
    """A reader who has not read this post has been away: they have missed a move and many hours, or a whole page."""
    if seat.pulls_strings or not window.is_latest:
        # A practice game's keeper has moved its clock themselves.
        return 0
    # The posts are in order of time, so only a few of their times need to be read.
    old = bisect.bisect_right(posts, seat.now - ABSENCE, key=lambda post: post.moment)
    last_move = next((post.number for post in reversed(posts) if not (post.is_talk or post.edits)), 0)
    return max(window.first - 1, min(window.first - 1 + old, last_move))
