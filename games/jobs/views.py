from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.engine import errors
from games.engine.jobs import waiting
from games.engine.jobs.kinds import JOB_KINDS
from games.engine.jobs.models import Job, JobStatus
from games.jobs import rights
from games.pages.forms import caller_of
from games.pages.poll_middleware import NO_KEY, is_poll
from games.pages.visits import account_of

# It is long enough for a request to find that the worker is stopped, and to take some steps itself.
WAIT_SECONDS = 1.5
REFRESH_SECONDS = 2


def progress(request: HttpRequest, job: Job, status: int = 200) -> HttpResponse:
    """It loads itself again for as long as the job runs."""
    pauses_the_game = rights.pauses_the_game(job)
    context: dict[str, Any] = {
        "job": job,
        "may_cancel": rights.may_cancel(job, account_of(request)),
        "pauses_the_game": pauses_the_game,
        "is_paused": pauses_the_game and job.game and job.game.paused_at,
        "problem": job.error and errors.restored(job.error).for_players,
        "has_lost_its_game": job.error and job.error["code"] == errors.GameDeleted.code,
        "if_stopped": JOB_KINDS[job.kind].if_stopped,
    }
    if job.is_running:
        context["refresh_seconds"] = REFRESH_SECONDS
        # As a poll, it leaves alone any message that is waiting for another tab.
        context["poll_address"] = f"{job.get_absolute_url()}?watch={NO_KEY}"
    return render(request, "jobs/progress.html", context, status=status)


@never_cache
def job_page(request: HttpRequest, key: str) -> HttpResponse:
    job = waiting.wait_for(rights.job_for(account_of(request), key), WAIT_SECONDS)
    if job.status == JobStatus.DONE and not job.result.get("download"):
        if (words := JOB_KINDS[job.kind].if_done) and not is_poll(request):
            messages.info(request, words)
        return redirect(job.leads_to)
    return progress(request, job)


@require_POST
def cancel(request: HttpRequest, key: str) -> HttpResponse:
    job = rights.job_for(account_of(request), key)
    rights.cancel(job, caller_of(request, None, key))
    if job.game and job.is_running and rights.pauses_the_game(job):
        messages.success(request, "The game is paused where the clerk had got to.")
        return redirect(job.game)
    return redirect(job)
