from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from games.engine import limits
from games.engine.errors import DoorError, Malformed
from games.pages.visits import Visit, game_page, show
from games.webhooks import management
from games.webhooks.carriers import destination_of
from games.webhooks.models import DeliveryStatus, PayloadFormat, Subscription
from games.webhooks.tasks import LOGGED


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="The address",
        max_length=limits.URL_CHARACTERS,
        widget=forms.URLInput({"placeholder": "https://", "autocomplete": "off"}),
        help_text="For Discord, copy the webhook's address from the channel's Integrations.",
    )
    sends = forms.ChoiceField(label="Send it", choices=Subscription.choices, required=False)
    format = forms.ChoiceField(label="As", choices=PayloadFormat.choices)
    for_game = forms.BooleanField(
        label="It is the game's own, for every keeper to look after, and sends only posts", required=False
    )

    def clean(self) -> dict[str, Any]:
        asked = self.cleaned_data
        # The choice that the form opens with stands for whatever that kind of webhook can send.
        return asked | {"sends": None} if asked.get("sends") in ("", Subscription.BOTH) else asked


@never_cache
@login_required
@game_page
def webhooks(request: HttpRequest, seat: Visit) -> HttpResponse:
    own, form, made, status = seat.as_self, WebhookForm(request.POST or None), None, 200
    if form.is_valid():
        try:
            made, form = management.add(own, form.cleaned_data), WebhookForm()
        except DoorError as error:
            form.add_error(None, ValidationError(error.errors if isinstance(error, Malformed) else error.detail))
            status = error.status
    if not own.is_keeper:
        del form.fields["for_game"]
    hooks = [(hook, destination_of(hook)) for hook in management.in_care_of(own)]
    context = {"hooks": hooks, "form": form, "made": made, "may_add": management.may_have(own)}
    return show(request, seat, "webhooks/webhooks.html", context, tab="members", status=status)


@login_required
@game_page
def webhook(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    hook = get_object_or_404(management.in_care_of(seat.as_self), pk=number)
    if "remove" in request.POST:
        management.remove(hook)
        messages.success(request, "The channel is untied." if hook.carrier else "The webhook is removed.")
        return redirect(seat.game.url("webhooks"))
    if "test" in request.POST:
        management.try_now(seat.as_self, hook)
        messages.success(request, "It is being sent. Load this page again to see the answer.")
        return redirect(hook)
    waiting = hook.deliveries.filter(progress=DeliveryStatus.WAITING)
    log = (
        hook.deliveries.exclude(progress=DeliveryStatus.WAITING, tries=0)
        .select_related("notice")
        .order_by("-pk")[:LOGGED]
    )
    context = {"hook": hook, "destination": destination_of(hook), "log": log, "waiting": waiting.count()}
    return show(request, seat, "webhooks/webhook.html", context, tab="members")
