"""Reading the posts that a page shows."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection

from games.engine.actions.seats import Seat
from games.engine.models import SAY

# Written out, since the ORM takes longer to build this query and convert its rows than the database does to run it.
POSTS = """
    SELECT author.name, number, CAST(at AS TEXT),
        CASE WHEN edited_by IS NULL THEN html ELSE (
            SELECT edit.html FROM games_post AS edit WHERE edit.game_id = post.game_id AND edit.number = post.edited_by
        ) END,
        headline_html, notes_html, reply_to, via, badge, sealed, hidden, CAST(redacted AS TEXT), action, about, edits, edited_by
    FROM games_post AS post LEFT JOIN games_member AS author ON author.id = author_id
    WHERE post.game_id = %s AND {} ORDER BY number
"""
NUMBERED = POSTS.format("number BETWEEN %s AND %s")


class ShownPost(NamedTuple):
    """A row of that query. Its time, which is in UTC, and its JSON are still text."""

    author: str | None
    number: int
    at: str
    html: str
    headline_html: str
    notes_html: str
    reply_to: int | None
    via: str | None
    badge: str
    sealed: bool
    hidden: bool
    redacted: str | None
    action: str
    about: str
    edits: int | None
    edited_by: int | None

    @property
    def speaks(self) -> bool:
        """Whether it has a text that readers may see. That of an edit is shown in the post that it edits."""
        return bool(self.html) and not (self.sealed or self.hidden or self.edits)

    @property
    def is_talk(self) -> bool:
        return self.action == SAY and not self.headline_html

    @property
    def moment(self) -> datetime:
        return datetime.fromisoformat(self.at).replace(tzinfo=UTC)


def _read(query: str, *values: int) -> list[ShownPost]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(map(ShownPost._make, cursor.fetchall()))


def numbered(seat: Seat, first: int, last: int) -> list[ShownPost]:
    return _read(NUMBERED, seat.game.pk, first, last)


def among(seat: Seat, numbers: list[int]) -> list[ShownPost]:
    if not numbers:
        return []
    return _read(POSTS.format(f"number IN ({', '.join(['%s'] * len(numbers))})"), seat.game.pk, *numbers)
