"""Our own error pages, and the same errors as problems under the API."""

import re
import sys
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import (
    BadRequest,
    ObjectDoesNotExist,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
)
from django.db import DatabaseError
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
    QueryDict,
    UnreadablePostError,
)
from django.http.multipartparser import MultiPartParserError
from django.middleware.common import CommonMiddleware
from django.shortcuts import render
from django.template.loader import render_to_string

from games.engine import limits
from games.engine.errors import LAST_WAIT, AlreadyWorking, Busy, CatchingUp, DoorError, GameDeleted
from games.engine.infra import outages
from games.engine.jobs.models import Job
from games.engine.models import Game
from games.jobs.views import progress
from games.rest.problems import TOO_LARGE, problem
from nomicsite.accounts.deletion import is_deleted
from nomicsite.http import body_size

TITLES = {
    400: "That could not be read",
    403: "That is not yours to do",
    404: "There is no such page",
    413: "That is too large",
    414: "That is too long",
    429: "Not so fast",
    503: "One moment",
}
READING = ("GET", "HEAD", "OPTIONS")
DRAFT_CHARACTERS = 30
NOT_DRAFTS = ("password", "token", "key", "next")
# A button that moves the clock sends one, which nobody typed.
MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+-]+")


def explain(
    request: HttpRequest, status: int, code: str, detail: str, title: str = "", job: Job | None = None
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem(status, code, detail)
    context = {"title": title or TITLES.get(status, "That cannot be done"), "detail": detail, "status": status}
    return render(request, "error.html", context | {"drafts": _drafts(request), "job": job}, status=status)


def _drafts(request: HttpRequest) -> list[str]:
    try:
        sent = request.POST.dict()
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return []
    return [str(text) for name, text in sent.items() if _is_a_draft(name, str(text))]


def _is_a_draft(name: str, text: str) -> bool:
    if any(word in name for word in NOT_DRAFTS):
        return False
    return len(text) > DRAFT_CHARACTERS and not MOMENT.fullmatch(text)


def _without_the_database(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem(status, code, detail)
    context = {"title": title, "detail": detail, "status": status, "drafts": _drafts(request)}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return explain(request, 413, "too_large", TOO_LARGE)
    if isinstance(exception, TooManyFieldsSent):
        return explain(request, 400, "malformed", f"A form can have {limits.FORM_FIELDS:,} fields at the most.")
    return explain(
        request, 400, "malformed", "The request was malformed, or was sent to a name that this site does not answer to."
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "forbidden", "Your account does not have the right.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/") and request.resolver_match is None:
        return explain(request, 404, "not_found", "There is no such route or action. /api/v1/schema/ lists them.")
    return explain(
        request,
        404,
        "not_found",
        "The link may be wrong, or may lead to a deleted game, or to a private one that you are not part of.",
    )


def too_often(request: HttpRequest) -> HttpResponse:
    """For django-allauth's limits, which count by the minute."""
    response = explain(request, 429, "too_often", "That has been tried too often. Wait a minute, and try again.")
    response["Retry-After"] = 60
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "Nothing was done. You may have signed in or out since the page was loaded, or cookies are off. Load it again, and send it anew."
    return explain(request, 403, "stale_form", detail, "That form is out of date")


def database_away(request: HttpRequest) -> HttpResponse:
    detail = "The site's database is away, busy or full. Try again in a moment."
    if request.method not in READING:
        # A connection can be lost between a commit and its answer.
        again = "with the same Idempotency-Key" if request.path.startswith("/api/") else "by reloading this page"
        detail += f" An action is done whole or not at all, and one that is sent again {again} is done only once."
    response = _without_the_database(request, 503, "database_away", TITLES[503], detail)
    response["Retry-After"] = outages.RETRY_SECONDS
    return response


def _lost_its_account(request: HttpRequest, error: Exception) -> bool:
    user = request.user
    return isinstance(error, DatabaseError | ObjectDoesNotExist) and user.is_authenticated and is_deleted(user)


def _lost_its_game(request: HttpRequest, error: Exception) -> bool:
    """A game's rows can go from under a request that had found it, and that can fail in any way."""
    if isinstance(error, Game.DoesNotExist):
        return True
    slug = request.resolver_match.kwargs.get("slug") if request.resolver_match else None
    return (
        slug is not None and not isinstance(error, Http404 | DoorError) and not Game.objects.filter(slug=slug).exists()
    )


def account_deleted(request: HttpRequest) -> HttpResponse:
    detail = "This account has been deleted, so nothing was done."
    if not request.path.startswith("/api/"):
        return _without_the_database(request, 403, "forbidden", "Your account is deleted", detail)
    response = problem(401, "authentication_failed", detail)
    response["WWW-Authenticate"] = "Bearer"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    # Outside a view, as when a session is saved, an outage comes here.
    if outages.cause_of(sys.exception()):
        return database_away(request)
    detail = "The fault is the site's, and it has been logged. An action is done whole or not at all: the thread shows which."
    return _without_the_database(request, 500, "fault", "Something went wrong", detail)


def _asks_for_it_again(request: HttpRequest, job: Job) -> bool:
    """A job that carries out an action has that action's name, and may leave its game behind while it runs."""
    return request.method not in READING and job.game is not None and request.path == job.game.url("action", job.kind)


def _job_in_the_way(request: HttpRequest, error: Busy, job: Job) -> HttpResponse:
    if isinstance(error, AlreadyWorking) or (isinstance(error, CatchingUp) and _asks_for_it_again(request, job)):
        messages.warning(request, "This is still under way, so nothing new was begun.")
        return HttpResponseRedirect(job.get_absolute_url())
    if not isinstance(error, CatchingUp):
        return HttpResponseRedirect(job.get_absolute_url())
    if request.method in READING:
        return progress(request, job, error.status)
    detail = f"Nothing was done. {error.detail}"
    return explain(request, error.status, error.code, detail, job=job)


class SlashMiddleware(CommonMiddleware):
    """Adds a missing slash with a redirect that keeps the method. After a 301, a client would GET what it meant to POST."""

    class response_redirect_class(HttpResponsePermanentRedirect):
        status_code = 308


class ErrorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > (most := body_size.most_bytes(request.META)):
            request.POST = QueryDict()
            detail = f"This request can have {most:,} bytes at the most. Go back, and your draft should still be there."
            return explain(request, 413, "too_large", detail)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return explain(request, 400, "malformed", "An address cannot hold a NUL.")
        if len(request.path) + len(request.META.get("QUERY_STRING", "")) > limits.ADDRESS_CHARACTERS:
            detail = f"An address can have {limits.ADDRESS_CHARACTERS:,} characters at the most."
            return explain(request, 414, "too_long", detail)
        response = self.get_response(request)
        if response.status_code in (429, 503):
            response.headers.setdefault("Retry-After", LAST_WAIT.get())
        if request.method not in READING and response.status_code in (201, 302, 303):
            outages.record_recovery()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if outages.record_if_outage(error):
            return database_away(request)
        if _lost_its_account(request, error):
            return account_deleted(request)
        if _lost_its_game(request, error):
            error = GameDeleted()
        if not isinstance(error, DoorError):
            return None
        if isinstance(error, Busy) and error.job and not request.path.startswith("/api/"):
            return _job_in_the_way(request, error, error.job)
        detail = error.detail if request.path.startswith("/api/") else error.for_players
        response = explain(request, error.status, error.code, detail)
        if wait := getattr(error, "retry_after", None):
            response["Retry-After"] = wait
        return response
