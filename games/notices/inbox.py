"""One reader's dues and notices, across their games. What they may see is decided each time that they look."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.text import Truncator

from games.engine.actions import seats
from games.engine.models import Account, Due, Game, Member, Post, Standing, Visibility
from games.engine.time import overdue
from games.engine.time.dues import due_from
from games.notices.models import OF_APPLICANTS, OF_DUES, Notice
from games.notices.reminders import edition_of, subject_of
from games.pages import excerpts
from games.thread import bookmarks
from games.thread.edits.versions import standing_html

EXCERPT = 280
ABSENCES_SHOWN = 5


def seats_of(user: Account) -> QuerySet[Member]:
    """In the real games that they can still read, and are not banned from."""
    readable = seats.LET_IN | (Q(banned=False) & ~Q(game__visibility=Visibility.PRIVATE))
    return Member.objects.filter(readable, user=user, game__practice=False)


def dues_of(user: Account) -> list[Due]:
    """As of now, most urgent first."""
    playing = seats_of(user).filter(game__archived=False).select_related("game")
    members = list(playing)
    for member in members:
        member.game = overdue.without_waiting(member.game)
    return due_from(members)


def absences_of(user: Account) -> list[tuple[Game, str]]:
    """The games that they play and have not looked at lately, each with the address of what they missed."""
    playing = seats_of(user).filter(standing=Standing.MEMBER).values("game")
    marks = bookmarks.absences_of(user).filter(game__in=playing).select_related("game").order_by("-game__clock", "pk")
    return [(mark.game, mark.game.url("away", mark.post)) for mark in marks[:ABSENCES_SHOWN]]


def _visible_to(user: Account) -> Q:
    unbanned = Member.objects.filter(user=user, banned=False)
    return Q(game__in=seats_of(user).values("game")) | Q(kind__in=OF_APPLICANTS, game__in=unbanned.values("game"))


def notices_of(user: Account) -> QuerySet[Notice]:
    """Newest first."""
    return user.notices.filter(_visible_to(user)).prefetch_related("game").order_by("-pk")


def mark_read(user: Account, which: Q) -> None:
    """And those that they can no longer see, which would otherwise be counted for ever."""
    unread = user.notices.filter(which | ~_visible_to(user), read=False)
    if unread.exists():
        unread.update(read=True, to_mail=False)


@dataclass(frozen=True)
class Item:
    """A notice as things now stand."""

    notice: Notice
    excerpt: str
    # What it tells of, while that is still owed.
    due: Due | None
    # False for an applicant who cannot read the game, and so is shown nothing from inside it.
    may_read: bool = True

    @property
    def url(self) -> str:
        return self.notice.game.url(*self.notice.page) if self.may_read else reverse("inbox")

    @property
    def is_past(self) -> bool:
        return self.notice.kind in OF_DUES and self.due is None


def _is_shut_out(notice: Notice) -> bool:
    if notice.kind not in OF_APPLICANTS or seats.may_read(notice.game, None):
        return False
    return not notice.game.members.filter(seats.LET_IN, user=notice.user_id).exists()


def opened(notices: Sequence[Notice], dues: Sequence[Due]) -> list[Item]:
    cited = [Q(game=notice.game_id, number=notice.post) for notice in notices if notice.post]
    posts = Post.objects.filter(
        functools.reduce(operator.or_, cited, Q(pk__in=[])), hidden=False, sealed=False, redacted__isnull=True
    )
    words = {(game, number): html for game, number, html in posts.values_list("game", "number", standing_html())}
    owed = {(due.game_id, subject_of(due)): due for due in dues}
    items = []
    for notice in notices:
        if _is_shut_out(notice):
            items.append(Item(notice, "", None, may_read=False))
            continue
        excerpt = Truncator(excerpts.as_text(words.get((notice.game_id, notice.post or 0), ""))).chars(EXCERPT)
        due = owed.get((notice.game_id, notice.subject))
        # A due that began after the notice may be another of the same name, such as a later turn.
        same = due and (due.since <= notice.at or edition_of(due) == notice.edition)
        items.append(Item(notice, excerpt, due if same else None))
    return items
