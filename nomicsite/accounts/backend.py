from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet

from games.engine.statements import one_row
from games.notices.inbox import UNREAD
from nomicsite.accounts.models import User


@one_row
def _account(user: int) -> QuerySet[User]:
    return User.objects.annotate(unread=UNREAD).filter(pk=user, is_active=True)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        """The masthead's count of unread notices comes with the account, and so costs no query."""
        return _account(user_id)
