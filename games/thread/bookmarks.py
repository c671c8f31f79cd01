"""How far each reader has got."""

from django.db import DatabaseError, connection

from games.pages.visits import Visit
from games.thread.models import Bookmark

FIND = "SELECT post FROM games_bookmark WHERE game_id = %s AND user_id = %s"
# Two tabs may race, so it only moves forwards.
MOVE_ON = "UPDATE games_bookmark SET post = %s WHERE game_id = %s AND user_id = %s AND post < %s"
# The SELECT sees the row as it was. The setting spares this one statement the wait for the disk.
MOVE_ON_AND_FIND = f"WITH moved AS ({MOVE_ON} AND set_config('synchronous_commit', 'off', true) = 'off') {FIND}"


def _move_on(game: int, user: int, number: int) -> int | None:
    """Gives the post that the bookmark was at, or None if the reader had no bookmark."""
    finding = [game, user]
    moving = [number, game, user, number]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(MOVE_ON_AND_FIND, moving + finding)
            found = cursor.fetchone()
        else:
            cursor.execute(FIND, finding)
            found = cursor.fetchone()
            # Even an update that changes nothing would wait for SQLite's one writer.
            if found and found[0] < number:
                cursor.execute(MOVE_ON, moving)
    if found is None:
        Bookmark.objects.create(game_id=game, user_id=user, post=number)
        return None
    return int(found[0])


def read_up_to(seat: Visit, number: int) -> int | None:
    """Moves the reader's bookmark on, and gives the first post that they had not read."""
    if seat.own is None or seat.own.user_id is None:
        return None
    try:
        was = _move_on(seat.game.pk, seat.own.user_id, number)
    except DatabaseError:
        # Another tab got there first, or the disk is full. Neither should stop anyone from reading.
        return None
    return was + 1 if was is not None and was < seat.game.last_post else None
