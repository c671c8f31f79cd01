"""Django's sessions in the database, read with a statement that is written once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.statements import one_row


@one_row
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        session = _session(self.session_key or "")
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        # As Django does, so that a key that a visitor chose is never taken up.
        self._session_key = None
        return {}
