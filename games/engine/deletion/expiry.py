"""A practice game that nobody posts in is deleted in the end."""

import contextlib
from datetime import datetime, timedelta

from django.conf import settings

from games.engine.deletion.deletion import delete_game
from games.engine.models import Game
from games.engine.time import clock

LONGEST_WARNING = timedelta(days=14)
# The sweep comes back in a minute for any more.
EXPIRED_AT_ONCE = 50


def lifetime() -> timedelta | None:
    return timedelta(days=settings.PRACTICE_DAYS) if settings.PRACTICE_DAYS else None


def expires_at(game: Game) -> datetime | None:
    """By the real clock, and not the game's."""
    lasts = lifetime()
    return game.practised_at + lasts if game.practice and lasts else None


def expires_soon(game: Game) -> bool:
    ends = expires_at(game)
    return ends is not None and ends - clock.now() <= min(LONGEST_WARNING, (ends - game.practised_at) / 2)


def _has_expired(game: Game) -> bool:
    ends = expires_at(game)
    return ends is not None and ends <= clock.now()


def delete_expired() -> None:
    lasts = lifetime()
    if lasts is None:
        return
    # One with no post is an import or a copy on its way in.
    old = Game.objects.filter(practice=True, last_post__gt=0, practised_at__lte=clock.now() - lasts)
    for key in list(old.order_by("practised_at").values_list("pk", flat=True)[:EXPIRED_AT_ONCE]):
        with contextlib.suppress(Game.DoesNotExist):
            # Someone may have posted since.
            delete_game(key, only_if=_has_expired)
