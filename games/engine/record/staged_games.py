"""A game that arrives whole, as an import or a copy, written in short transactions so that no other game waits for it.

Until its last one it is a stand-in that nobody can reach: private, with no accounts, no clock and a random address.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import IntegrityError, models, transaction

from games.engine.deletion import erasure
from games.engine.errors import Malformed
from games.engine.jobs.models import Job
from games.engine.models import Game, Visibility
from games.engine.time import clock

T = TypeVar("T")

BATCH = 200
BATCH_CHARACTERS = 300_000
PREFIX = "arriving-"
# Then comes the job's key. Any other stand-in is a command's.
OF_A_JOB = f"{PREFIX}job-"
ABANDONED_AFTER = timedelta(hours=6)


def _stand_ins() -> models.QuerySet[Game]:
    """Any real game has a post."""
    return Game.objects.filter(slug__startswith=PREFIX, last_post=0)


def _stand_in(slug: str) -> int:
    now = clock.now()
    unreachable = {"visibility": Visibility.PRIVATE, "practice": True, "founded_at": now, "clock": now}
    return _stand_ins().get_or_create(slug=slug, defaults=unreachable)[0].pk


def key_for(job: Job) -> int:
    """The key of the game that the job is making."""
    return _stand_in(OF_A_JOB + job.key)


@contextmanager
def staged() -> Iterator[int]:
    """A key for a game that is made with no job. Unless it has been revealed by the end, all its rows are removed."""
    slug = PREFIX + secrets.token_hex(16)
    try:
        yield _stand_in(slug)
    finally:
        _discard(slug)


def in_batches(rows: Iterable[T], characters_in: Callable[[T], int]) -> Iterator[list[T]]:
    """A batch ends sooner if its rows are long."""
    batch: list[T] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += characters_in(row)
        if len(batch) == BATCH or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def add(rows: Sequence[models.Model]) -> None:
    type(rows[0])._default_manager.bulk_create(rows)


def reveal(game: Game) -> None:
    """Puts the game in its stand-in's place. Call it in the transaction that finishes the work."""
    try:
        with transaction.atomic():
            game.save(force_update=True)
    except IntegrityError:
        raise Malformed.at("slug", message=f'Another game has the address "{game.slug}".') from None


def discard_some(job: Job) -> bool:
    """Says whether all of what the job had stored has gone. A game that it has revealed is left alone."""
    return _discard_some(OF_A_JOB + job.key)


def _discard_some(slug: str) -> bool:
    stand_in = _stand_ins().filter(slug=slug).first()
    return stand_in is None or erasure.erase_some(stand_in.pk)


def _discard(slug: str) -> None:
    while not _discard_some(slug):
        pass


def discard_abandoned() -> None:
    """Those of a command that was killed, or of a job that was deleted with its game or its account."""
    for slug, founded_at in _stand_ins().values_list("slug", "founded_at"):
        if slug.startswith(OF_A_JOB):
            is_abandoned = not Job.objects.filter(key=slug.removeprefix(OF_A_JOB)).exists()
        else:
            is_abandoned = founded_at < clock.now() - ABANDONED_AFTER
        if is_abandoned:
            _discard(slug)
