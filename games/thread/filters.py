"""The thread with only some of its posts."""

import functools
from enum import Enum
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.engine.actions.definitions import COMMENT
from games.engine.actions.seats import Seat, member_called
from games.engine.models import SAY, Member, Post
from games.pages.navigation import Link
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit
from games.thread import post_html, post_rows
from games.thread.pagination import PAGE

TALK = Q(action=SAY, headline="")
EDITS = Q(edits__isnull=False)
# On a page, this choice asks which member is meant.
ONE_MEMBER = "member"
# A thread of fewer posts can be read at a glance, and a newcomer has enough to take in.
WORTH_FILTERING = 10


class Show(Enum):
    TALK = "talk"
    MOVES = "moves"
    MINE = "mine"


def filtered(seat: Seat, show: Show | None, by: Member | None) -> QuerySet[Post]:
    """A move with a comment counts as both talk and a move, and the clerk's posts count as moves."""
    posts = seat.game.posts.all()
    match show:
        case Show.TALK:
            posts = posts.filter(TALK | EDITS | Q(input__has_key=COMMENT))
        case Show.MOVES:
            posts = posts.exclude(TALK | EDITS)
        case Show.MINE:
            posts = posts.filter(author=seat.member) if seat.member and seat.member.pk else posts.none()
    return posts.filter(author=by) if by else posts


def choices(seat: Visit, chosen: str) -> tuple[Link, ...]:
    """It makes no query."""
    if not chosen and seat.game.last_post < WORTH_FILTERING:
        return ()
    return _choices(seat.game.url("thread"), chosen, is_signed_in=seat.member is not None)


@functools.lru_cache(maxsize=1024)
def _choices(root: str, chosen: str, *, is_signed_in: bool) -> tuple[Link, ...]:
    labels = {"": "All", "talk": "Talk", "moves": "Moves", "mine": "Mine", ONE_MEMBER: "One member"}
    if not is_signed_in:
        del labels["mine"]
    return tuple(
        Link(label, f"{root}?show={name}" if name else root, "true" if name == chosen else "")
        for name, label in labels.items()
    )


def chosen_in(request: HttpRequest) -> str:
    """Empty for the whole thread, which a mangled link shows too."""
    asked = request.GET.get("show", "")
    if request.GET.get("by"):
        return ONE_MEMBER
    return asked if asked in (ONE_MEMBER, *(each.value for each in Show)) else ""


def filtered_page(request: HttpRequest, seat: Visit, chosen: str) -> dict[str, Any]:
    """The context of `thread/filtered.html`."""
    context: dict[str, Any] = {"filter": chosen}
    if chosen == ONE_MEMBER:
        by = member_called(seat.game, request.GET.get("by", ""))
        names = seat.game.members.order_by("folded_name").values_list("name", flat=True)
        context |= {"by": by, "names": names}
        posts = filtered(seat, None, by) if by else seat.game.posts.none()
    else:
        posts = filtered(seat, Show(chosen), None)
    # An edit's words stand in the post that it edits.
    posts = posts.exclude(EDITS).only("game", "number")
    page, earlier = newest_first(request, posts, PAGE)
    if before := query_number(request, "before"):
        following = list(posts.filter(number__gte=before).order_by("number")[:PAGE])
        context["later"] = following[-1].number + 1 if following else None
    shown = post_rows.among(seat, [post.number for post in page])
    return context | {"articles": post_html.articles(seat, shown), "earlier": earlier}
