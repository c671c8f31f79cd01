"""A kind of job is the function that takes its next step."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.errors import AlreadyWorking
from games.engine.infra import task_queue
from games.engine.jobs.models import Job, JobLost, JobStatus, new_key
from games.engine.models import Account, Game
from games.engine.registry import Registry

Step = Callable[[Job], None]
# Removes a little of what the job has left, and says whether all of it has gone.
Tidy = Callable[[Job], bool]
# Longer than django-q2 lets a task run. A kind whose steps can safely overlap may have less.
LEASE = timedelta(seconds=60)


@dataclass(frozen=True)
class JobKind:
    name: str
    step: Step
    tidy: Tidy | None
    # How long it is remembered once it has ended.
    kept_for: timedelta
    # How long a step is left to a process that may have been killed.
    lease: timedelta
    # In seconds, in place of the worker's own, for a kind that has long steps. Those must keep a `Pulse`.
    timeout: int | None = None
    # What its page says has come of it, if it fails or is cancelled.
    if_stopped: str = ""
    # What is said on the page to which it leads.
    if_done: str = ""

    def running(self, scope: "Game | Account") -> Job | None:
        return Job.objects.filter(kind=self.name, scope=name_of(scope), status=JobStatus.RUNNING).first()

    def finished(self, scope: "Game | Account") -> QuerySet[Job]:
        """Those that are done and have not expired, oldest first."""
        done = Job.objects.filter(kind=self.name, scope=name_of(scope), status=JobStatus.DONE)
        return done.filter(ended_at__gt=timezone.now() - self.kept_for).order_by("pk")

    def expire(self, job: Job) -> None:
        """Ahead of its time, so that what it made is tidied away."""
        with transaction.atomic():
            Job.objects.filter(pk=job.pk).update(ended_at=timezone.now() - self.kept_for)
            hand_to_the_worker(job.pk)

    def start(
        self,
        title: str,
        *,
        scope: "Game | Account",
        game: Game | None = None,
        account: "Account | None" = None,
        given: dict[str, Any] | None = None,
        state: dict[str, Any] | None = None,
        prepare: Step | None = None,
    ) -> Job:
        """Starts a job, or gives the same one if that is running. Raises AlreadyWorking if another has its scope.

        `prepare` is run here, before any step, to hand a new job what only this process has, such as an upload.
        """
        wanted = Job(
            kind=self.name,
            scope=name_of(scope),
            title=title,
            game_id=game.pk if game else None,
            account_id=account.pk if account else None,
            given=given or {},
            state=state or {},
        )
        if prepare:
            wanted.lease = new_key()
            wanted.leased_until = timezone.now() + self.lease
        job = self.running(scope) or self._add(wanted, scope)
        if prepare and job is wanted:
            _prepare(job, prepare)
        if (job.account_id, job.game_id, job.given) != (wanted.account_id, wanted.game_id, wanted.given):
            raise AlreadyWorking(job)
        return job

    def _add(self, job: Job, scope: "Game | Account") -> Job:
        try:
            with transaction.atomic():
                job.save()
                hand_to_the_worker(job.pk)
        except IntegrityError:
            if rival := Job.objects.filter(kind=self.name, scope=name_of(scope)).order_by("pk").last():
                return rival
            raise
        return job


def _prepare(job: Job, prepare: Step) -> None:
    try:
        prepare(job)
        job.keep()
    except JobLost:
        pass
    except Exception:
        cancel(job)
        raise
    finally:
        Job.objects.filter(pk=job.pk, lease=job.lease).update(leased_until=timezone.now())
        hand_to_the_worker(job.pk)


JOB_KINDS: Registry[str, JobKind] = Registry("job")


def name_of(scope: "Game | Account") -> str:
    return f"{'game' if isinstance(scope, Game) else 'account'} {scope.pk}"


def hand_to_the_worker(job_id: int, at: datetime | None = None) -> None:
    """At the back of the queue, so that jobs take turns with each other and with every game's deadlines."""
    kind = JOB_KINDS.get(Job.objects.filter(pk=job_id).values_list("kind", flat=True).first() or "")
    timeout = kind.timeout if kind else None
    task_queue.run_at(at or timezone.now(), "games.engine.jobs.steps.work_on", job_id, timeout=timeout)


def job(
    name: str,
    *,
    tidy: Tidy | None = None,
    kept_for: timedelta = timedelta(hours=1),
    lease: timedelta = LEASE,
    timeout: int | None = None,
    if_stopped: str = "",
    if_done: str = "",
) -> Callable[[Step], JobKind]:
    """Registers a kind of job. The function does about a tenth of a second's work, and the last time calls `Job.finish`.

    It goes by `given` and `state` alone, since the next step may be taken on another machine. A step that was cut off is
    taken again. One that raises a DoorError fails the job with that error.
    """

    def register(step: Step) -> JobKind:
        JOB_KINDS[name] = JobKind(name, step, tidy, kept_for, lease, timeout, if_stopped, if_done)
        return JOB_KINDS[name]

    return register


def cancel(job: Job) -> None:
    """What has been committed of it stays, unless its kind tidies that away."""
    with transaction.atomic():
        running = Job.objects.filter(pk=job.pk, status=JobStatus.RUNNING)
        if running.update(status=JobStatus.CANCELLED, ended_at=timezone.now(), doing=""):
            hand_to_the_worker(job.pk)
