"""For a step that cannot be short."""

import time

from django.utils import timezone

from games.engine.jobs.kinds import JOB_KINDS
from games.engine.jobs.models import Job, JobLost, JobStatus

BEAT_SECONDS = 2.0
# Of the processor's time, so that a busy machine takes no less than an idle one does.
MOST_WORK_SECONDS = 40.0


class TooMuchWork(Exception):
    pass


class Pulse:
    """Call it often. It renews the step's lease. It raises JobLost if the job has been cancelled, and TooMuchWork."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.began = time.thread_time()
        self.last_beat = time.monotonic()

    def __call__(self) -> None:
        if time.thread_time() - self.began > MOST_WORK_SECONDS:
            raise TooMuchWork
        if time.monotonic() - self.last_beat < BEAT_SECONDS:
            return
        self.last_beat = time.monotonic()
        held = Job.objects.filter(pk=self.job.pk, lease=self.job.lease, status=JobStatus.RUNNING)
        if not held.update(leased_until=timezone.now() + JOB_KINDS[self.job.kind].lease):
            raise JobLost
