"""How far each reader has got."""

from django.db import DatabaseError, connection
from django.db.models import QuerySet

from games.engine import statements
from games.pages.visiting import Visit
from games.thread.models import Bookmark

# Two tabs may race, so it only moves forwards.
MOVE_ON = "UPDATE games_bookmark SET post = %s WHERE id = %s AND post < %s"
# No page should wait for the disk on its account. The setting lasts for this statement's own transaction.
WITHOUT_WAITING = f"{MOVE_ON} AND set_config('synchronous_commit', 'off', true) = 'off'"


@statements.one_row
def _bookmark(game: int, user: int) -> QuerySet[Bookmark, tuple[int, int]]:
    return Bookmark.objects.filter(game=game, user=user).values_list("pk", "post")


def read_up_to(seat: Visit, number: int) -> int | None:
    """Moves the reader's bookmark on, and gives the first post that they had not read."""
    if seat.own is None or seat.own.user_id is None:
        return None
    key, was = _bookmark(seat.game.pk, seat.own.user_id) or (None, None)
    try:
        if was is None:
            Bookmark.objects.create(game=seat.game, user_id=seat.own.user_id, post=number)
        elif was < number:
            statements.run(WITHOUT_WAITING if connection.vendor == "postgresql" else MOVE_ON, [number, key, number])
    except DatabaseError:
        # Another tab got there first, or the disk is full. Neither should stop anyone from reading.
        pass
    return was + 1 if was is not None and was < seat.game.last_post else None
