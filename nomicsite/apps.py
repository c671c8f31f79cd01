from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created
from django.http import HttpRequest

from nomicsite import postgresql


def clear_expired_sessions(request: HttpRequest, **_: Any) -> None:
    """Django leaves this to a cron job, which an operator would otherwise have to set up."""
    request.session.clear_expired()


class SiteConfig(AppConfig):
    name = "nomicsite"

    def ready(self) -> None:
        from games.engine.deletion.deletion import BEFORE_DELETION  # noqa: PLC0415
        from nomicsite.accounts.tokens import revoke_tokens_for  # noqa: PLC0415

        BEFORE_DELETION.add(revoke_tokens_for)
        connection_created.connect(postgresql.set_up_session)
        user_logged_in.connect(clear_expired_sessions)
