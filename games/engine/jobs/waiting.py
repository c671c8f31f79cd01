"""How a request waits for a job. Only a few may do so at once, so that most of the server's threads stay free."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from games.engine import errors
from games.engine.actions import costly_reads
from games.engine.infra.writers import let_other_writers_in
from games.engine.jobs import steps
from games.engine.jobs.kinds import hand_to_the_worker
from games.engine.jobs.models import Job, JobStatus

# A person is then shown the job's progress. A program waits for nearly as long as a proxy will.
BROWSER_SECONDS = 3.0
PROGRAM_SECONDS = 240.0
# Any number of requests may wait for a job that is younger than this.
YOUNG_SECONDS = 2.0
# A worker that has not begun by then is taken to be stopped.
WORKER_STARTS_SECONDS = 1.0
LOOK_SECONDS = 0.1
TIDYING_SECONDS = 1.0
MOST_WAITING = 3

_waiting: set[str] = set()
_guard = threading.Lock()


def age_of(job: Job) -> float:
    return max(0.0, (timezone.now() - job.started_at).total_seconds())


@contextmanager
def _a_place(job: Job) -> Iterator[bool]:
    """Whether there is room in this process to wait. One game has at most one place."""
    owner = f"game {job.game_id}" if job.game_id else job.scope
    with _guard:
        has_room = owner not in _waiting and len(_waiting) < MOST_WAITING
        if has_room:
            _waiting.add(owner)
    try:
        yield has_room
    finally:
        if has_room:
            _waiting.discard(owner)


def wait_for(job: Job, seconds: float) -> Job:
    """The job when it ends, or as it is when the time is up. One that has been deleted counts as cancelled."""
    with _a_place(job) as has_room, costly_reads.not_charged():
        if not has_room:
            seconds = min(seconds, YOUNG_SECONDS - age_of(job))
        began = time.monotonic() - age_of(job)
        gives_up = time.monotonic() + seconds
        has_helped = False
        while job.is_running and time.monotonic() < gives_up:
            if has_room and _is_left_to_us(time.monotonic() - began):
                has_helped = True
                _help(job)
            else:
                time.sleep(LOOK_SECONDS)
            job = _as_it_is_now(job)
        if has_helped:
            _leave(job)
    return job


def _leave(job: Job) -> None:
    """Tidies up after a job that has ended, if that is quick."""
    stops = time.monotonic() + TIDYING_SECONDS
    while not job.is_running and time.monotonic() < stops:
        if not steps.take_a_step(job.pk):
            return
    # A worker that came back and found the job taken has left it to us.
    hand_to_the_worker(job.pk)


def _is_left_to_us(age: float) -> bool:
    """No worker can see a job that is not yet committed."""
    return connection.in_atomic_block or (age > WORKER_STARTS_SECONDS and not steps.worker_is_taking_jobs())


def _help(job: Job) -> None:
    if steps.take_a_step(job.pk):
        let_other_writers_in()
    elif _as_it_is_now(job).is_running:
        time.sleep(LOOK_SECONDS)


def _as_it_is_now(job: Job) -> Job:
    if found := Job.objects.filter(pk=job.pk).first():
        return found
    job.status = JobStatus.CANCELLED
    return job


def outcome_of(job: Job, *, in_browser: bool) -> Job:
    """The job, done. Raises the DoorError with which it failed, or StillWorking, which sends a browser to its progress."""
    job = wait_for(job, BROWSER_SECONDS if in_browser else PROGRAM_SECONDS)
    match job.status:
        case JobStatus.RUNNING:
            raise errors.StillWorking(job)
        case JobStatus.CANCELLED if not job.error:
            raise errors.Refusal("That was cancelled before it was done.", "cancelled")
        case JobStatus.CANCELLED | JobStatus.FAILED:
            raise errors.restored(job.error)
    return job
