"""Tying a channel to a game. Like a webhook, it is no part of play, so this is no action and makes no post."""

from django.db import IntegrityError
from django.db.models import QuerySet

from games.discord.models import DiscordChannel
from games.discord.wire.interactions import Permission, Place
from games.engine import limits
from games.engine.actions import seats
from games.engine.actions.game_lock import locked
from games.engine.deletion.deletion import BEFORE_DELETION
from games.engine.errors import Forbidden, Refusal
from games.engine.models import Account, Game, Visibility
from games.webhooks import delivery_queue, management
from games.webhooks.models import Delivery, PayloadFormat, Subscription, Webhook

CARRIER = "discord-bot"
TIED_ALREADY = "This channel is tied to a game already. Use /untie first."


def channels_of(game: Game) -> QuerySet[DiscordChannel]:
    return DiscordChannel.objects.filter(webhook__game=game).select_related("webhook").order_by("pk")


def check_manages(place: Place) -> None:
    """A server's owner can show the command to anyone, so Discord's own check is not enough."""
    if not place.permissions.allows(Permission.MANAGE_CHANNELS):
        raise Forbidden("This needs Discord's Manage Channels permission here.")


def check_can_be_tied(place: Place) -> None:
    check_manages(place)
    if DiscordChannel.objects.filter(discord_id=place.id).exists():
        raise Refusal(TIED_ALREADY, "tied")
    sending = Permission.SEND_MESSAGES_IN_THREADS if place.parent else Permission.SEND_MESSAGES
    if not place.bots_permissions.allows(Permission.VIEW_CHANNEL | sending):
        raise Forbidden("The bot cannot post here. Let it view this channel and send messages in it, and try again.")


def tie(game_id: int, keeper: Account, place: Place, *, warned: bool) -> None:
    check_can_be_tied(place)
    management.CHANGES.spend(keeper.pk)
    try:
        with locked(game_id) as game:
            _check_game(game, keeper, warned=warned)
            hook = Webhook.objects.create(
                game=game,
                user=keeper,
                for_game=True,
                url=f"https://discord.com/channels/{place.guild}/{place.id}",
                format=PayloadFormat.DISCORD,
                sends=Subscription.POSTS,
                carrier=CARRIER,
            )
            name = place.name[:100] or place.id
            DiscordChannel.objects.create(webhook=hook, discord_id=place.id, name=name, warned=warned)
            # One with no post is the greeting.
            delivery_queue.queue([Delivery(webhook=hook)])
            delivery_queue.take_note(game)
    except IntegrityError:
        raise Refusal(TIED_ALREADY, "tied") from None


def _check_game(game: Game, keeper: Account, *, warned: bool) -> None:
    if not seats.seat_of(game, keeper).is_keeper:
        raise Forbidden("Only a keeper of the game can tie a channel to it.")
    if game.visibility == Visibility.PRIVATE and not warned:
        raise Refusal("The game has just become private. Use /tie again, and read the warning.", "private")
    if game.webhooks.filter(for_game=True).count() >= limits.WEBHOOKS:
        detail = f"A game can have {limits.WEBHOOKS} channels and webhooks at the most. Remove one."
        raise Refusal(detail, "too_many_webhooks")


@BEFORE_DELETION.add
def free_its_channels(game: Game) -> None:
    """Each has a row for every post, so it is left to be erased with the game, under an id that no channel has."""
    for channel in channels_of(game):
        DiscordChannel.objects.filter(pk=channel.pk).update(discord_id=f"gone {channel.pk}")
