from typing import Any

from allauth.account.forms import BaseSignupForm, ChangePasswordForm, ResetPasswordForm, ResetPasswordKeyForm
from allauth.core import context
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.contrib import messages

from games.engine.text.words import counted, listed
from games.notices.mail.mailer import address_of
from nomicsite.accounts import lock_outs
from nomicsite.accounts.models import Token, User
from nomicsite.applications import PROVIDER_NAMES


class SocialSignUpForm(BaseSignupForm):  # type: ignore[misc]
    """allauth's own fails on a site that asks for no mail address."""

    def __init__(self, *args: Any, sociallogin: Any, **kwargs: Any) -> None:
        self.sociallogin = sociallogin
        super().__init__(*args, **kwargs | {"initial": {"username": sociallogin.user.username}})

    def save(self, request: Any) -> Any:
        return get_adapter().save_user(request, self.sociallogin, form=self)


class ResetForm(ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """Only to a confirmed address: one that was mistyped may be a stranger's."""
        address: str = super().clean_email()
        self.users: list[User] = [user for user in self.users if address_of(user) == address.lower()]
        return address


class ResetFromLinkForm(ResetPasswordKeyForm):  # type: ignore[misc]
    """Whoever had the old password may have made a token or linked an account, so those go unless their owner keeps them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = field.label.capitalize()
        if tokens := _tokens_in_words(self.user):
            self.fields["keep_tokens"] = forms.BooleanField(
                label="Keep my API tokens",
                required=False,
                help_text=f"{tokens} Unless you tick this, each is revoked, and a program that uses one stops working.",
            )
        if links := _links_in_words(self.user):
            self.fields["keep_links"] = forms.BooleanField(
                label="Keep my linked accounts",
                required=False,
                help_text=f"{links} Unless you tick this, each is unlinked, and can no longer sign in or play as you.",
            )

    def save(self) -> None:
        super().save()
        lock_outs.lift(context.request, self.user.username)
        if not self.cleaned_data.get("keep_tokens"):
            _revoke_tokens(self.user)
        if not self.cleaned_data.get("keep_links"):
            SocialAccount.objects.filter(user=self.user).delete()


class PasswordChangeForm(ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = field.label.capitalize()
        if tokens := _tokens_in_words(self.user):
            self.fields["revoke_tokens"] = forms.BooleanField(
                label="Revoke my API tokens too",
                required=False,
                help_text=f"{tokens} A token needs no password, so each goes on working unless you tick this.",
            )

    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            _revoke_tokens(self.user)


def _tokens_in_words(user: User | None) -> str:
    names = [f'"{token.name}"' for token in Token.objects.filter(user=user).order_by("created")]
    return f"You have {counted(len(names), 'token')}: {listed(names)}." if names else ""


def _links_in_words(user: User | None) -> str:
    links = SocialAccount.objects.filter(user=user).order_by("pk")
    names = [f"{link.extra_data.get('username') or link.uid} on {PROVIDER_NAMES[link.provider]}" for link in links]
    return f"You have linked {listed(names)}." if names else ""


def _revoke_tokens(user: User) -> None:
    if Token.objects.filter(user=user).delete()[0]:
        messages.success(context.request, "Your API tokens are revoked. You can make new ones on your profile.")
