import secrets
from typing import Any

from django.conf import settings as site
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.models import Game


def new_key() -> str:
    return secrets.token_hex(16)


class JobStatus(models.TextChoices):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class JobLost(Exception):
    """The job has been cancelled, or another process has taken it over, so this step must be rolled back."""


class Job(models.Model):
    private = True

    key = models.CharField(max_length=32, unique=True, default=new_key)
    kind = models.CharField(max_length=40)
    # Only one job of a kind runs for each scope, such as "game 12" or "account 7".
    scope = models.CharField(max_length=80)
    title = models.TextField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="jobs")
    # Whoever began it. With none, it is done for any reader of the game.
    account = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    given = models.JSONField(default=dict)

    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.RUNNING)
    # Where the next step takes up.
    state = models.JSONField(default=dict)
    percent = models.PositiveSmallIntegerField(default=0)
    doing = models.TextField(default="")
    result = models.JSONField(default=dict)
    # The page that shows what came of it.
    leads_to = models.TextField(default="")
    # Why it failed or was called off, as `errors.stored` gives it.
    error = models.JSONField(default=dict)
    tidied = models.BooleanField(default=False)

    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # Whoever is taking a step holds the lease, which runs out if they are killed.
    lease = models.CharField(max_length=32, default="")
    leased_until = models.DateTimeField(default=timezone.now)
    # The steps that have been begun since one last ended.
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["kind", "scope"], condition=models.Q(status="running"), name="one_job_to_a_scope"
            ),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.key])

    @property
    def is_running(self) -> bool:
        return self.status == JobStatus.RUNNING

    def report(self, done: float, total: float, doing: str = "") -> None:
        """For the progress bar, which is full only when the job is done."""
        self.percent = max(0, min(99, int(100 * done / total))) if total else 0
        self.doing = doing

    def finish(self, leads_to: str, **result: Any) -> None:
        self.status = JobStatus.DONE
        self.ended_at = timezone.now()
        self.percent = 100
        self.doing = ""
        self.leads_to = leads_to
        self.result = result
        self.keep()

    def keep(self) -> None:
        """Saves its progress. A step whose writes must not be repeated calls this in their transaction."""
        columns = ("status", "state", "percent", "doing", "result", "leads_to", "error", "ended_at")
        held = Job.objects.filter(pk=self.pk, lease=self.lease, status=JobStatus.RUNNING)
        if not held.update(**{name: getattr(self, name) for name in columns}):
            raise JobLost


class SpooledValue(models.Model):
    """See `spools`."""

    private = True

    job = models.ForeignKey(Job, models.CASCADE, related_name="+", db_index=False)
    spool = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["job", "spool", "number"], name="one_value_to_a_number"),)

    def __str__(self) -> str:
        return f"{self.spool} {self.number}"
