"""How far each reader has got."""

from django.db import DatabaseError, connection

from games.engine.infra import statements
from games.pages.visits import Visit
from games.thread.models import Bookmark

FIND = "SELECT post FROM games_bookmark WHERE game_id = %s AND user_id = %s"
# Two tabs may race, so it only moves forwards.
MOVE_ON = "UPDATE games_bookmark SET post = %s WHERE game_id = %s AND user_id = %s AND post < %s"
# The SELECT sees the row as it was. The setting spares this one statement the wait for the disk.
MOVE_ON_AND_FIND = f"WITH moved AS ({MOVE_ON} AND set_config('synchronous_commit', 'off', true) = 'off') {FIND}"


def _moved_from(game: int, user: int, number: int) -> int | None:
    finding, moving = [game, user], [number, game, user, number]
    if connection.vendor == "postgresql":
        found = statements.run(MOVE_ON_AND_FIND, moving + finding)
    # Even an update that changes nothing would wait for SQLite's one writer.
    elif (found := statements.run(FIND, finding)) and found[0][0] < number:
        statements.run(MOVE_ON, moving)
    if not found:
        Bookmark.objects.create(game_id=game, user_id=user, post=number)
    return found[0][0] if found else None


def read_up_to(seat: Visit, number: int) -> int | None:
    """Moves the reader's bookmark on, and gives the first post that they had not read."""
    if seat.own is None or seat.own.user_id is None:
        return None
    try:
        was = _moved_from(seat.game.pk, seat.own.user_id, number)
    except DatabaseError:
        # Another tab got there first, or the disk is full. Neither should stop anyone from reading.
        return None
    return was + 1 if was is not None and was < seat.game.last_post else None
