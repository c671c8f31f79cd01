"""Taking a job's steps: in the worker, or in a waiting request while the worker is stopped."""

import logging
import time
from datetime import datetime

from django.core.cache import cache
from django.db.models import F
from django.utils import timezone

from games.engine import errors
from games.engine.infra import outages, task_queue
from games.engine.infra.writers import let_other_writers_in
from games.engine.jobs.kinds import JOB_KINDS, hand_to_the_worker
from games.engine.jobs.models import Job, JobLost, JobStatus, new_key
from games.engine.models import Game

logger = logging.getLogger(__name__)

# How long the worker keeps to one job before the rest of its queue has a turn.
TURN_SECONDS = 0.5
MOST_TRIES = 5
WORKER_SEEN = "a worker is taking jobs"
WORKER_SEEN_SECONDS = 10
FAULT = "It failed through a fault in the site, which has been logged."


def worker_is_taking_jobs() -> bool:
    return bool(cache.get(WORKER_SEEN))


@task_queue.waits_out_outages
def work_on(job_id: int) -> None:
    cache.set(WORKER_SEEN, True, WORKER_SEEN_SECONDS)
    stops = time.monotonic() + TURN_SECONDS
    while take_a_step(job_id):
        let_other_writers_in()
        if time.monotonic() >= stops:
            hand_to_the_worker(job_id)
            return


def take_a_step(job_id: int) -> bool:
    """Whether there is more to do. If another process is taking a step, what follows is left to that one."""
    job = _lease(job_id)
    if job is None:
        return False
    try:
        if job.is_running:
            _step(job)
        elif _wants_tidying(job):
            _tidy(job)
    except Exception:
        # Not django-q2's timeout, which is no Exception. That leaves the lease and the count of tries, as a kill does.
        _release(job)
        raise
    _release(job)
    after = Job.objects.filter(pk=job_id).first()
    return after is not None and (after.is_running or _wants_tidying(after))


def _free_at(job: Job) -> datetime:
    now = timezone.now()
    has_clock_gone_back = job.leased_until > now + 2 * JOB_KINDS[job.kind].lease
    return now if has_clock_gone_back else job.leased_until


def _lease(job_id: int) -> Job | None:
    job = Job.objects.filter(pk=job_id).first()
    if job is None or _free_at(job) > timezone.now():
        return None
    lease = new_key()
    until = timezone.now() + JOB_KINDS[job.kind].lease
    Job.objects.filter(pk=job_id, lease=job.lease).update(lease=lease, leased_until=until, tries=F("tries") + 1)
    return Job.objects.filter(pk=job_id, lease=lease).first()


def _release(job: Job) -> None:
    Job.objects.filter(pk=job.pk, lease=job.lease).update(leased_until=timezone.now(), tries=0)


def _step(job: Job) -> None:
    if job.tries > MOST_TRIES:
        logger.error("Job %s %s was cut off %d times in one step", job.kind, job.key, MOST_TRIES)
        _fail(job, errors.JobFailed(FAULT))
        return
    try:
        JOB_KINDS[job.kind].step(job)
        if job.is_running:
            job.keep()
    except JobLost:
        return
    except errors.DoorError as error:
        _fail(job, error)
    except Game.DoesNotExist:
        _fail(job, errors.GameDeleted())
    except Exception as error:
        if outages.cause_of(error):
            raise
        if Job.objects.filter(pk=job.pk, status=JobStatus.RUNNING).exists():
            logger.exception("Job %s %s failed", job.kind, job.key)
            _fail(job, errors.JobFailed(FAULT))


def _fail(job: Job, error: errors.DoorError) -> None:
    Job.objects.filter(pk=job.pk, lease=job.lease, status=JobStatus.RUNNING).update(
        status=JobStatus.FAILED, error=errors.stored(error), ended_at=timezone.now(), doing=""
    )


def _has_expired(job: Job) -> bool:
    return job.ended_at is not None and job.ended_at + JOB_KINDS[job.kind].kept_for <= timezone.now()


def _wants_tidying(job: Job) -> bool:
    """The file with which a job has ended is kept for as long as the job is."""
    if job.is_running or job.tidied or JOB_KINDS[job.kind].tidy is None:
        return False
    return not job.result.get("download") or _has_expired(job)


def _tidy(job: Job) -> None:
    tidy = JOB_KINDS[job.kind].tidy
    if tidy and tidy(job):
        Job.objects.filter(pk=job.pk).update(tidied=True)


def sweep() -> None:
    """Hands out again the jobs whose process was killed, and forgets those that ended long ago."""
    for job in Job.objects.filter(kind__in=list(JOB_KINDS)).defer("given", "state"):
        if job.is_running or _wants_tidying(job):
            hand_to_the_worker(job.pk, max(_free_at(job), timezone.now()))
        elif _has_expired(job):
            job.delete()
