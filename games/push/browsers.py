"""Which device a browser is, and what becomes of it as people sign in and out there."""

from datetime import timedelta
from typing import Any

from allauth.account.signals import password_changed, password_set
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from games.engine.models import Account
from games.push.models import Device

COOKIE = "device"
# The longest that Chromium keeps one.
COOKIE_LASTS = timedelta(days=400)
# In this order, since each browser also claims to be those after it.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "SamsungBrowser": "Samsung Internet",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def cookie_of(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(COOKIE, "")
    return cookie if cookie.isascii() and cookie.isalnum() else ""


def remember(response: HttpResponse, device: Device) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, device.cookie, COOKIE_LASTS, secure=secure, httponly=True, samesite="Lax")


def name_of(request: HttpRequest) -> str:
    """Enough for a player to tell their devices apart, such as "Firefox on Android"."""
    agent = request.headers.get("User-Agent", "")
    browser = _first_in(agent, BROWSERS) or "A browser"
    system = _first_in(agent, SYSTEMS)
    return f"{browser} on {system}" if system else browser


def _first_in(agent: str, names: dict[str, str]) -> str:
    for mark, name in names.items():
        if mark in agent:
            return name
    return ""


def _this_device(request: HttpRequest) -> QuerySet[Device]:
    cookie = cookie_of(request)
    return Device.objects.filter(cookie=cookie) if cookie else Device.objects.none()


@receiver(user_logged_out)
def stop_on_signing_out(request: HttpRequest, **_: Any) -> None:
    _this_device(request).delete()


@receiver(user_logged_in)
def stop_when_another_signs_in(request: HttpRequest, user: Account, **_: Any) -> None:
    """A session can run out with nobody signing out."""
    _this_device(request).exclude(user=user).delete()


@receiver([password_changed, password_set])
def keep_where_the_password_was_changed(request: HttpRequest, user: Account, **_: Any) -> None:
    """As its session is kept. The account's other devices stop, as their sessions do."""
    _this_device(request).filter(user=user).update(session_hash=user.get_session_auth_hash())
