"""A game that arrives whole, as an import or a copy, written in short transactions so that no other game waits for it.

Until its last one it is a stand-in that nobody can reach: private, with no accounts, no clock and a random address.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, models, transaction

from games.engine.errors import Malformed
from games.engine.models import Game, Visibility
from games.engine.record.game_tables import game_tables, links
from games.engine.time import clock, overdue

BATCH = 500
DELETED_AT_ONCE = 2000
PREFIX = "arriving-"
ABANDONED_AFTER = timedelta(hours=6)


def _stand_ins() -> models.QuerySet[Game]:
    """Any real game has a post."""
    return Game.objects.filter(slug__startswith=PREFIX, last_post=0)


@contextmanager
def staged() -> Iterator[int]:
    """Gives a key for the new game. Unless the game has been saved under it by the end, all its rows are removed."""
    slug = PREFIX + secrets.token_hex(16)
    now = clock.now()
    key = Game.objects.create(slug=slug, visibility=Visibility.PRIVATE, practice=True, founded_at=now, clock=now).pk
    try:
        yield key
    finally:
        for stand_in in _stand_ins().filter(pk=key):
            _discard(stand_in)


def add(rows: Sequence[models.Model]) -> None:
    """A batch. Making the next one, outside the transaction, is the other writers' chance."""
    with transaction.atomic():
        type(rows[0])._default_manager.bulk_create(rows)


def reveal(game: Game) -> None:
    """Puts the game in its stand-in's place. Call it in the transaction that finishes the work."""
    try:
        with transaction.atomic():
            game.save(force_update=True)
    except IntegrityError:
        raise Malformed.at("slug", message=f'Another game has the address "{game.slug}".') from None


def _discard(stand_in: Game) -> None:
    cited = {link.related_model for table in game_tables() for link in links(table)}
    for table, path in game_tables().items():
        if table not in cited:
            _delete_in_batches(table._default_manager.filter(**{path: stand_in}))
    stand_in.delete()


def _delete_in_batches(rows: models.QuerySet[models.Model]) -> None:
    """The last few rows are left to go with their game."""
    while True:
        keys = list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE])
        if len(keys) < DELETED_AT_ONCE:
            return
        rows.model._default_manager.filter(pk__in=keys).delete()
        overdue.let_other_writers_in()


def discard_abandoned() -> None:
    """Those of a process that was killed."""
    for stand_in in _stand_ins().filter(founded_at__lt=clock.now() - ABANDONED_AFTER):
        _discard(stand_in)
