"""Saving notices, in the transaction of whatever gave rise to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet

from games.engine.actions import seats
from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.notices.mail import wake_mailer
from games.notices.models import OF_APPLICANTS, Notice, NoticeKind

# A reminder has no turn to send an event in. A listener is given the new notices' time and subjects.
Listener = Callable[[Game, datetime, set[str]], None]
LISTENERS: Registry[Listener, Listener] = Registry("listener for notices")


@dataclass(frozen=True)
class News:
    kind: NoticeKind
    subject: str
    edition: object
    # In the clerk's words: it cannot be hidden later.
    headline: str
    page: Sequence[object]
    post: int | None = None


def tell(game: Game, news: Iterable[tuple[Member, News]]) -> None:
    if game.practice:
        return
    now = game.now()
    notices = [
        _notice(game, item, now, member.user_id)
        for member, item in news
        if member.user_id and not member.banned and (item.kind in OF_APPLICANTS or seats.may_read(game, member))
    ]
    if notices:
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        _pass_on(game, now, {each.subject for each in notices})


def tell_all(game: Game, members: QuerySet[Member], item: News) -> None:
    """The members must be current ones, and the game must not be a practice game."""
    now = game.now()
    accounts = members.filter(banned=False, user__isnull=False).values_list("user", flat=True)
    notices = [_notice(game, item, now, account) for account in accounts]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    _pass_on(game, now, {item.subject})


def _notice(game: Game, item: News, at: datetime, user: int) -> Notice:
    told = vars(item) | {"edition": str(item.edition), "user_id": user}
    return Notice(game=game, at=at, to_mail=settings.SENDS_MAIL, **told)


def _pass_on(game: Game, at: datetime, subjects: set[str]) -> None:
    wake_mailer.send_soon()
    for listener in LISTENERS:
        listener(game, at, subjects)
