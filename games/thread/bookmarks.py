"""How far each reader has got, and whether they have just come back from an absence."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef, QuerySet

from games.engine.infra.writers import write_in_passing
from games.engine.models import Account, Member, Post
from games.engine.time import clock
from games.pages.visits import Visit
from games.thread.models import Bookmark

# A reader has been away if a post has waited this long for them.
ABSENCE = timedelta(hours=8)
# How long the thread goes on showing what its reader missed, unless they dismiss it.
WELCOME = timedelta(hours=1)
OWN = "game_id = %(game)s AND user_id = %(user)s"
FIND = f"SELECT post, CASE WHEN away_until > %(now)s THEN away_after END FROM games_bookmark WHERE {OWN}"  # noqa: S608
IS_BACK = "post < %(waiting)s AND (away_until IS NULL OR away_until <= %(now)s)"
# Two tabs may race, so it only moves forwards.
MOVE_ON = f"""
    UPDATE games_bookmark SET post = %(number)s,
        away_after = CASE WHEN {IS_BACK} THEN post ELSE away_after END,
        away_until = CASE WHEN {IS_BACK} THEN %(until)s ELSE away_until END
    WHERE {OWN} AND post < %(number)s
"""  # noqa: S608
# The SELECT sees the row as it was. The setting spares this one statement the wait for the disk.
MOVE_ON_AND_FIND = f"WITH moved AS ({MOVE_ON} AND set_config('synchronous_commit', 'off', true) = 'off') {FIND}"


class Place(NamedTuple):
    first_unread: int | None = None
    # For a reader who has lately come back: the last post that they had seen.
    away_after: int | None = None


def _run(sql: str, values: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def _move_on(game: int, user: int, number: int, waiting: int) -> tuple[int, int | None] | None:
    """Gives the bookmark's `post` and `away_after` as they were, or None if the reader had no bookmark."""
    now = clock.now()
    as_stored = connection.ops.adapt_datetimefield_value
    values = {
        "game": game,
        "user": user,
        "number": number,
        "waiting": waiting,
        "now": as_stored(now),
        "until": as_stored(now + WELCOME),
    }
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(MOVE_ON_AND_FIND, values)
            found = cursor.fetchone()
        else:
            cursor.execute(FIND, values)
            found = cursor.fetchone()
            # Even an update that changes nothing would wait for SQLite's one writer.
            if found and found[0] < number:
                write_in_passing(lambda: _run(MOVE_ON, values))
    if found is None:
        write_in_passing(lambda: Bookmark.objects.create(game_id=game, user_id=user, post=number))
        return None
    return found[0], found[1]


def read_up_to(seat: Visit, number: int, waiting: int = 0) -> Place:
    """Moves the reader's bookmark on. They have been away if they had not read the post `waiting`."""
    if seat.own is None or seat.own.user_id is None:
        return Place()
    try:
        found = _move_on(seat.game.pk, seat.own.user_id, number, waiting)
    except DatabaseError:
        # A full disk should not stop anyone from reading.
        return Place()
    if found is None:
        return Place()
    was, away_after = found
    if away_after is None and was < waiting:
        away_after = was
    return Place(was + 1 if was < seat.game.last_post else None, away_after)


def end_the_welcome(seat: Visit) -> None:
    if seat.own:
        Bookmark.objects.filter(game=seat.game, user=seat.own.user_id).update(away_after=None, away_until=None)


def last_read(member: Member) -> int:
    """One who has never opened the thread is taken to have read up to their joining."""
    marked = Bookmark.objects.filter(game=member.game_id, user=member.user_id).values_list("post", flat=True).first()
    return marked or member.joined_post or 0


def absences_of(user: Account) -> QuerySet[Bookmark]:
    """Their bookmarks in the games where a post has long waited for them."""
    next_post = Post.objects.filter(game=OuterRef("game"), number=OuterRef("post") + 1)
    return Bookmark.objects.filter(Exists(next_post.filter(at__lte=clock.now() - ABSENCE)), user=user)
