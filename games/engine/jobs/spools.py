"""What a job keeps between its steps that is too large for its `state`.

It is in the database, since a site's machines share nothing else.
"""

import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from games.engine.infra.writers import transaction_in_turn
from games.engine.jobs.models import Job, SpooledValue

# Either is as much as one transaction writes.
BYTES_AT_ONCE = 500_000
VALUES_AT_ONCE = 200
DISCARDED_AT_ONCE = 50


@dataclass(frozen=True)
class Spool:
    """A job's numbered values, which can be anything that pickles."""

    job_id: int
    name: str

    def write(self, values: Iterable[Any], start: int = 0) -> int:
        """Gives the number after the last. What a step that was cut off had written is replaced."""
        rows: list[SpooledValue] = []
        number = start
        for value in values:
            packed = zlib.compress(pickle.dumps(value), level=1)
            rows.append(SpooledValue(job_id=self.job_id, spool=self.name, number=number, packed=packed))
            number += 1
            if len(rows) == VALUES_AT_ONCE or sum(len(row.packed) for row in rows) >= BYTES_AT_ONCE:
                _store(rows)
                rows = []
        if rows:
            _store(rows)
        return number

    def __getitem__(self, number: int) -> Any:
        return _unpacked(self.packed(number))

    def packed(self, number: int) -> bytes:
        """Raises SpooledValue.DoesNotExist once it has been discarded."""
        own = SpooledValue.objects.filter(job=self.job_id, spool=self.name)
        return bytes(own.values_list("packed", flat=True).get(number=number))


class LocalCopy:
    """A spool's first values, still packed, in a temporary file. It outlasts the job, for a reader who may be slow."""

    def __init__(self, spool: Spool, count: int) -> None:
        with ExitStack() as stack:
            self._file = stack.enter_context(tempfile.TemporaryFile())
            self._sizes = [self._file.write(spool.packed(number)) for number in range(count)]
            self.close = stack.pop_all().close

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (_unpacked(self._file.read(size)) for size in self._sizes)


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))  # noqa: S301


def _store(rows: list[SpooledValue]) -> None:
    with transaction_in_turn():
        SpooledValue.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["job", "spool", "number"], update_fields=["packed"]
        )


def discard_some(job: Job) -> bool:
    """Says whether all of the job's spools have gone."""
    keys = list(SpooledValue.objects.filter(job=job).values_list("pk", flat=True)[:DISCARDED_AT_ONCE])
    if keys:
        with transaction_in_turn():
            SpooledValue.objects.filter(pk__in=keys).delete()
    return len(keys) < DISCARDED_AT_ONCE
