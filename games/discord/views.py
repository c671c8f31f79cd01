from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt

from games.discord import deferring, registration
from games.discord.channels import tying
from games.discord.wire import interactions, signatures
from games.discord.wire.replies import Callback
from games.engine.errors import Forbidden
from games.engine.time import clock
from games.pages.visits import Visit, account_of, game_page, show
from games.webhooks import management


@csrf_exempt
def receive(request: HttpRequest) -> HttpResponse:
    """Discord's signature stands in for the CSRF token. Nothing is parsed or looked up until it has been checked."""
    application = settings.DISCORD
    if application is None:
        raise Http404
    signature = request.headers.get("X-Signature-Ed25519", "")
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    if not signatures.is_genuine(application.public_key, signature, timestamp, request.body, clock.now()):
        return JsonResponse({"detail": "Discord has not signed this in the last five minutes."}, status=401)
    try:
        interaction = interactions.read(request.body)
    except ValueError:
        return JsonResponse({"detail": "This is not an interaction that the site knows."}, status=400)
    if interaction.kind is interactions.Kind.PING:
        return JsonResponse({"type": Callback.PONG})
    return JsonResponse(deferring.response_to(interaction, application.id))


@game_page
def channels_page(request: HttpRequest, seat: Visit) -> HttpResponse:
    if settings.DISCORD is None:
        raise Http404
    channels = tying.channels_of(seat.game)
    if "untie" in request.POST:
        if not seat.as_self.is_keeper:
            raise Forbidden("Only a keeper of this game can untie a channel.")
        channel = get_object_or_404(channels, discord_id=request.POST["untie"].replace("\0", ""))
        management.remove(channel.webhook)
        messages.success(request, f"{channel} is untied. What was sent to it stays there.")
        return redirect(seat.game.url("discord"))
    account = account_of(request)
    context = {
        "channels": channels,
        "is_linked": account is not None and account.socialaccount_set.filter(provider="discord").exists(),  # type: ignore[attr-defined]
        "install_url": registration.install_url(settings.DISCORD.id),
    }
    return show(request, seat, "discord/channels.html", context, tab="members")
