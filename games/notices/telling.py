"""Saving notices, in the transaction of whatever gave rise to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.conf import settings

from games.engine import seats
from games.engine.models import Game, Member
from games.notices import outbox
from games.notices.models import Notice, Occasion

# A reminder has no turn to send an event in. Some of what a listener is given may have been told before.
LISTENERS: list[Callable[[Game, list[Notice]], None]] = []


@dataclass(frozen=True)
class News:
    kind: Occasion
    subject: str
    edition: object
    # In the clerk's words: it cannot be hidden later.
    headline: str
    page: Sequence[object]
    post: int | None = None


def tell(game: Game, news: Iterable[tuple[Member, News]]) -> None:
    if game.practice:
        return
    shared = {"game": game, "at": game.now(), "to_mail": settings.SENDS_MAIL}
    notices = [
        Notice(user_id=member.user_id, **vars(item) | {"edition": str(item.edition)}, **shared)
        for member, item in news
        if member.user_id and not member.banned and seats.may_read(game, member)
    ]
    if notices:
        Notice.objects.bulk_create(notices, ignore_conflicts=True)
        outbox.send_soon()
        for listener in LISTENERS:
            listener(game, notices)
