"""Signing in with Discord or GitHub. A new account is made by `adapter.py`, as any other is."""

from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialApp
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import Http404


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": "That is your only way to sign in. Set a password first.",
    }

    def get_app(self, request: Any, provider: str, client_id: str | None = None) -> Any:
        """A provider whose keys are not set has no pages."""
        try:
            return super().get_app(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise Http404 from None

    def get_requests_session(self) -> Any:
        """allauth would read Discord's refusal as if it were a profile."""
        session = super().get_requests_session()
        session.hooks["response"].append(lambda response, **_: response.raise_for_status())
        return session

    def pre_social_login(self, request: Any, sociallogin: Any) -> None:
        """GitHub gives a public mail address without being asked."""
        sociallogin.email_addresses = []

    def populate_user(self, request: Any, sociallogin: Any, data: dict[str, Any]) -> Any:
        """The site has no use for a real name, and a mail address is the player's to give."""
        return super().populate_user(request, sociallogin, {"username": data.get("username")})


@receiver(pre_save, sender=SocialAccount)
def keep_only_the_name(instance: Any, **_: Any) -> None:
    """allauth would store the whole profile, at each sign-in."""
    profile = instance.extra_data
    instance.extra_data = {"username": profile.get("username") or profile.get("login")}
