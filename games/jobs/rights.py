"""Who may see a job, and who may cancel it."""

from django.db.models import Q, QuerySet
from django.http import Http404

from games.engine.actions import door, seats
from games.engine.actions.door import Caller
from games.engine.errors import Forbidden, Refusal
from games.engine.jobs import kinds
from games.engine.jobs.models import Job, JobStatus
from games.engine.models import Account, Game, Member
from games.engine.time.overdue import catching_up
from games.members.clock_corrections import pause


def job_for(user: "Account | None", key: str) -> Job:
    job = Job.objects.select_related("game").filter(key=key).first()
    if job is None or not (_is_own(job, user) or _may_read_its_game(job, user)):
        raise Http404
    return job


def _is_own(job: Job, user: "Account | None") -> bool:
    return user is not None and job.account_id == user.pk


def _may_read_its_game(job: Job, user: "Account | None") -> bool:
    """A job that an account began is shown to others only if it holds up the whole game."""
    if job.game is None or (job.account_id and job.scope != kinds.name_of(job.game)):
        return False
    own = seats.own_member(job.game, user) if user else None
    return seats.may_read(job.game, own)


def running_for(user: Account) -> QuerySet[Job]:
    """Their own, and those of the games that they keep."""
    kept = Member.objects.filter(user=user, keeper=True, banned=False).values("game")
    theirs = Q(account=user) | Q(account=None, game__in=kept)
    return Job.objects.filter(theirs, status=JobStatus.RUNNING).select_related("game").order_by("pk")


def pauses_the_game(job: Job) -> bool:
    """Deadlines cannot be left unsettled while a game's clocks run."""
    return job.kind == catching_up.name


def may_cancel(job: Job, user: "Account | None") -> bool:
    if user is None or not job.is_running:
        return False
    return _is_own(job, user) or (job.game is not None and _keeps(user, job.game))


def _keeps(user: Account, game: Game) -> bool:
    return game.members.filter(user=user, keeper=True, banned=False).exists()


def cancel(job: Job, caller: Caller) -> None:
    """One that has already ended is left as it is. Raises a DoorError."""
    if not job.is_running:
        return
    if not may_cancel(job, caller.user):
        raise Forbidden("Only whoever began this, or a keeper of its game, can stop it.")
    if job.game is None or not pauses_the_game(job):
        kinds.cancel(job)
        return
    try:
        door.act(job.game, caller, pause, {})
    except Refusal as refusal:
        # A second press, or another keeper's, has what it asked for.
        if refusal.code != "paused":
            raise
