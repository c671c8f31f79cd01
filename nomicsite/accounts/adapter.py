from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError

from games.notices import links
from games.notices.mail import wake_mailer
from nomicsite.accounts import lock_outs, sign_up_links

QUIET = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That name and password do not match an account.",
        "username_taken": "Someone has that name already.",
    }

    def is_open_for_signup(self, request: Any) -> bool:
        return sign_up_links.may_sign_up(request)

    def save_user(self, request: Any, user: Any, form: Any, commit: bool = True) -> Any:
        with sign_up_links.spent(request):
            return super().save_user(request, user, form, commit)

    def set_password(self, user: Any, password: str) -> None:
        """Saving the whole row would bring back an account that was shut or deleted meanwhile."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def pre_authenticate(self, request: Any, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise lock_outs.LockedOut from None
        lock_outs.count_a_try(request, credentials.get("username", ""))

    def authenticate(self, request: Any, **credentials: Any) -> Any:
        user = super().authenticate(request, **credentials)
        if user:
            lock_outs.lift(request, user.username)
        return user

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """The header shows who is signed in."""
        if message_template not in QUIET:
            super().add_message(request, level, message_template, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail = self.render_mail(template_prefix, email, context)
        wake_mailer.queue_mail(email, mail.subject, mail.body)

    # These two would go by the request's Host header, which whoever asks for the mail can choose.
    def get_email_confirmation_url(self, request: Any, emailconfirmation: Any) -> str:
        return links.absolute(urlsplit(super().get_email_confirmation_url(request, emailconfirmation)).path)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return links.absolute(urlsplit(super().get_reset_password_from_key_url(key)).path)
