"""One-time links that let someone sign up while sign-up is closed."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.engine.time import clock
from nomicsite.accounts.models import Welcome
from nomicsite.http.errors import explain

SESSION_KEY = "welcome"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _good(digest: str) -> QuerySet[Welcome]:
    return Welcome.objects.filter(digest=digest, expires_at__gt=clock.now())


def new_path(good_for: timedelta) -> str:
    secret = secrets.token_urlsafe(24)
    Welcome.objects.filter(expires_at__lte=clock.now()).delete()
    Welcome.objects.create(digest=_digest(secret), expires_at=clock.now() + good_for)
    return reverse("welcome", args=[secret])


def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link does not spend it, since chat programs open links to preview them."""
    if not _good(_digest(secret)).exists():
        detail = "It has been used, or it has expired. Ask the site's operator for a new one."
        return explain(request, 404, "not_found", detail, "That invitation is no longer good")
    request.session[SESSION_KEY] = _digest(secret)
    return redirect("account_signup")


def may_sign_up(request: HttpRequest) -> bool:
    return settings.SIGN_UP_IS_OPEN or _good(request.session.get(SESSION_KEY, "")).exists()


@contextmanager
def spent(request: HttpRequest) -> Iterator[None]:
    """Around the making of an account. Of two who send the form at once with one link, one gets in."""
    digest = request.session.pop(SESSION_KEY, None)
    if digest is None and settings.SIGN_UP_IS_OPEN:
        yield
        return
    with transaction.atomic():
        if not _good(digest or "").delete()[0] and not settings.SIGN_UP_IS_OPEN:
            raise PermissionDenied
        yield
