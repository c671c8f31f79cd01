"""What the jobs that import a game and copy one have in common. An account has one of each at a time."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.engine.actions import rate_limits
from games.engine.actions.door import Caller
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.jobs import spools, waiting
from games.engine.jobs.kinds import JobKind
from games.engine.jobs.models import Job
from games.engine.models import Game
from games.engine.record import staged_games

# A program that was told to ask again is given the game that was made for it, even if it sent no idempotency key.
ASKED_AGAIN_WITHIN = timedelta(minutes=10)


def spend(kind: JobKind, caller: Caller) -> None:
    """To ask again while a job runs begins nothing, and so does not count."""
    if not kind.running(caller.user):
        rate_limits.FOUNDINGS.spend(caller.user.pk)


def game_made(
    kind: JobKind,
    caller: Caller,
    once: IdempotentRequest,
    asked: dict[str, Any],
    *,
    title: str,
    source: Game | None = None,
    state: dict[str, Any] | None = None,
    prepare: Callable[[Job], None] | None = None,
) -> Game:
    """Starts the job or joins it, and waits. Raises a DoorError."""
    given = asked | {"key": once.key, "fingerprint": once.fingerprint}
    job = None if caller.in_browser else _uncollected(kind, caller, given)
    job = job or kind.start(
        title, scope=caller.user, game=source, account=caller.user, given=given, state=state, prepare=prepare
    )
    job = waiting.outcome_of(job, in_browser=caller.in_browser)
    Job.objects.filter(pk=job.pk).update(result=job.result | {"collected": True})
    return Game.objects.get(pk=job.result["game"])


def _uncollected(kind: JobKind, caller: Caller, given: dict[str, Any]) -> Job | None:
    job = kind.finished(caller.user).filter(ended_at__gt=timezone.now() - ASKED_AGAIN_WITHIN).last()
    if job is None or job.given != given or job.result.get("collected"):
        return None
    return job if Game.objects.filter(pk=job.result["game"]).exists() else None


def request_of(job: Job) -> IdempotentRequest:
    return IdempotentRequest(job.account, job.given["key"], job.given["fingerprint"])  # type: ignore[arg-type]


def tidy(job: Job) -> bool:
    return staged_games.discard_some(job) and spools.discard_some(job)
