"""The limit on guesses at one name's password.

django-allauth's own counts by the Host header too, which would give a guesser more tries for each name that the site answers to.
"""

from allauth.core import ratelimit
from django.http import HttpRequest

from games.engine.errors import TooOften
from nomicsite.accounts.rate_limits import LOCKED_MINUTES, PASSWORD_TRIES


class LockedOut(TooOften):
    def __init__(self) -> None:
        detail = f"Too many wrong passwords have been tried. Wait {LOCKED_MINUTES} minutes, and try again."
        super().__init__(detail, 60 * LOCKED_MINUTES)


def count_a_try(request: HttpRequest, name: str) -> None:
    """Before the password is checked, so that guesses which come at once cannot all pass."""
    if not ratelimit.consume(request, action=PASSWORD_TRIES, key=name.casefold()):
        raise LockedOut


def lift(request: HttpRequest, name: str) -> None:
    ratelimit.clear(request, action=PASSWORD_TRIES, key=name.casefold())
