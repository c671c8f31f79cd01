from typing import Any, cast

from allauth.account.views import email, password_reset
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.engine import limits
from games.engine.actions import seats
from games.engine.errors import Malformed
from games.engine.models import Game, Member
from games.ledger.life_cycle.forfeits import warning_for
from games.pages.forms import next_of
from nomicsite.accounts.deletion import check_confirmation, delete_account
from nomicsite.accounts.models import Token, User
from nomicsite.accounts.time_zones import zone_names
from nomicsite.accounts.tokens import token_asked_for


def _zones() -> list[tuple[str, str]]:
    return [("", "Follow my browser"), *((name, name.replace("_", " ")) for name in sorted(zone_names()))]


class ZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=_zones, required=False, help_text="Every time on the site and in your mail is shown in it."
    )


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=limits.NAME_CHARACTERS)
    game = forms.SlugField(
        label="Only for this game",
        required=False,
        max_length=80,
        widget=forms.TextInput({"list": "own-games", "autocomplete": "off"}),
        help_text="The last part of its address, such as example-aptomic. Leave it empty for every game.",
    )
    read_only = forms.BooleanField(label="It can only read", required=False)


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    zone_form = ZoneForm(request.POST if "time_zone" in request.POST else None, initial={"time_zone": user.time_zone})
    if user.browser_zone and not user.time_zone:
        zone_form.fields["time_zone"].help_text += f" Your browser says {user.browser_zone.replace('_', ' ')}."
    token_form = TokenForm(request.POST if "name" in request.POST else None)
    tokens, made = Token.objects.filter(user=user).order_by("created"), None
    if zone_form.is_valid():
        user.time_zone = zone_form.cleaned_data["time_zone"]
        user.save(update_fields=["time_zone"])
        messages.success(request, "Your time zone is saved.")
        return redirect("profile")
    if "revoke" in request.POST:
        for token in tokens:
            if token.token_key == request.POST["revoke"]:
                token.delete()
        messages.success(request, "The token is revoked.")
        return redirect("profile")
    if token_form.is_valid():
        try:
            made, token_form = token_asked_for(user, **token_form.cleaned_data), TokenForm()
        except Malformed as error:
            token_form.add_error(None, ValidationError(error.errors))
    own_games = user.seats.filter(seats.LET_IN).order_by("game__name").values_list("game__slug", "game__name")
    context = {"zone_form": zone_form, "token_form": token_form, "tokens": tokens, "made": made, "own_games": own_games}
    return render(request, "account/profile.html", context | {"can_link": bool(settings.SOCIALACCOUNT_PROVIDERS)})


def forgotten_password(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = password_reset(request) if settings.SENDS_MAIL else render(request, "account/no_mail.html")
    return response


def mail_address(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = email(request) if settings.SENDS_MAIL else redirect("mail-and-feeds")
    return response


def operator_login(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied
    return redirect_to_login(next_of(request) or reverse("admin:index"))


class DeletionForm(forms.Form):
    name = forms.CharField(label="Your account's name", widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(
        label="Your password",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


@sensitive_post_parameters()
@login_required
def deletion_page(request: HttpRequest) -> HttpResponse:
    user, form = cast("User", request.user), DeletionForm(request.POST or None)
    if form.is_valid():
        try:
            check_confirmation(user, **form.cleaned_data)
        except Malformed as error:
            form.add_error(None, ValidationError(error.errors))
        else:
            delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("front")
    running = user.seats.filter(game__archived=False, game__practice=False).select_related("game")
    seats = [member for member in running.order_by("game__name") if member.is_member or member.keeper]
    leaving = [(member, warning_for(member.game, member)) for member in seats]
    context = {"form": form, "seats": leaving, "kept_alone": _kept_alone(user)}
    return render(request, "account/delete.html", context)


def _kept_alone(user: User) -> QuerySet[Game]:
    others = Member.objects.filter(game=OuterRef("pk"), keeper=True, user__is_active=True).exclude(user=user)
    kept = Game.objects.filter(members__user=user, members__keeper=True, practice=False)
    return kept.exclude(Exists(others)).order_by("name")
