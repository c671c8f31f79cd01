"""Django's sessions in the database. Each row names its account, so that one query reads both."""

from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import CreateError
from django.db import IntegrityError
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from games.notices.inbox import UNREAD
from nomicsite.accounts.models import Session, User


def _signed_in(key: str) -> QuerySet[Any]:
    """The masthead's count of unread notices comes too."""
    found = User.objects.filter(sessions__session_key=key, is_active=True)
    return found.annotate(unread=UNREAD, data=F("sessions__session_data"), expires=F("sessions__expire_date"))


class SessionStore(db.SessionStore):
    account: User | None = None

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row: Any = super().create_model_instance(data)
        row.user_id = data.get(auth.SESSION_KEY)
        return row

    def create(self) -> None:
        self.clear_expired()
        super().create()

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except (CreateError, IntegrityError):
            account = self.get(auth.SESSION_KEY)
            if account is None or User.objects.filter(pk=account).exists():
                raise
            # Its account was deleted meanwhile. Django would take that for a clash of keys, and try again for ever.
            self.clear()
            super().save(must_create)

    def load(self) -> dict[str, Any]:
        found = _signed_in(self.session_key or "").first()
        if found is None or found.expires <= timezone.now():
            return super().load()
        self.account = found
        return self.decode(found.data)


def _user_of(request: HttpRequest) -> Any:
    session: Any = request.session
    if (
        (key := session.get(auth.SESSION_KEY))
        and (account := session.account)
        and key == str(account.pk)
        and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), account.get_session_auth_hash())
    ):
        return account
    # Django deals with all else, such as a changed password.
    return auth.get_user(request)


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]
