"""Adding, testing and removing webhooks. They are no part of play, so these are not actions and make no post."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.conf import settings
from django.db.models import Q, QuerySet
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.game_lock import locked
from games.engine.actions.rate_limits import Rate
from games.engine.actions.seats import Seat
from games.engine.deletion.deletion import BEFORE_DELETION
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.models import Game
from games.engine.schema.annotations import Ask, serializer_of
from games.engine.time import clock
from games.webhooks import addresses
from games.webhooks.delivery_queue import take_note, wake_at
from games.webhooks.models import Delivery, DeliveryStatus, PayloadFormat, Subscription, Webhook

CHANGES = Rate("new webhooks and tests", 30, 3600, "an hour")


@dataclass(frozen=True)
class NewWebhook:
    url: Annotated[str, Ask(most=limits.URL_CHARACTERS, example="https://your-site.example/hook")]
    format: PayloadFormat = PayloadFormat.STANDARD
    for_game: Annotated[bool, Ask(help="The game's own, which only a keeper can add.")] = False
    sends: Annotated[
        Subscription | None, Ask(help="Absent, a member's sends both. The game's own sends only posts.")
    ] = None


def may_have(seat: Seat) -> bool:
    """Not a puppet, nor a bot in a member's seat, whose webhook would outlast its leave to act."""
    member = seat.member
    if member is None or member.user_id is None or member.banned or seat.mandate:
        return False
    return member.is_member or member.invited or seat.is_keeper


def in_care_of(seat: Seat) -> QuerySet[Webhook]:
    if seat.member is None or seat.member.user_id is None or seat.mandate:
        raise Forbidden("Only a player in their own seat can look after webhooks.")
    own = Q(user=seat.member.user_id)
    return seat.game.webhooks.filter(own | Q(for_game=True) if seat.is_keeper else own).order_by("pk")


def add(seat: Seat, data: Any) -> Webhook:
    if not (seat.member and seat.member.user_id and may_have(seat)):
        raise Forbidden("Only a member or a keeper, in their own seat, can add a webhook.")
    try:
        asked: NewWebhook = serializer_of(NewWebhook)().to_internal_value(data)
        addresses.check_url(asked.url, settings.WEBHOOK_NETWORKS)
    except ValidationError as error:
        raise Malformed.of(error) from None
    except ValueError as error:
        raise Malformed.at("url", message=str(error)) from None
    if asked.for_game and not seat.is_keeper:
        raise Forbidden("Only a keeper can add a webhook for the whole game.")
    sends = asked.sends or (Subscription.POSTS if asked.for_game else Subscription.BOTH)
    if asked.for_game and sends != Subscription.POSTS:
        raise Malformed.at("sends", message="The game's own webhook sends only posts. Your notices are yours alone.")
    user = seat.member.user_id
    CHANGES.spend(user)
    with locked(seat.game.pk) as game:
        alike = game.webhooks.filter(Q(for_game=True) if asked.for_game else Q(for_game=False, user=user))
        if alike.filter(url=asked.url).exists():
            raise Malformed.at("url", message="That address has a webhook already.")
        if alike.count() >= limits.WEBHOOKS:
            whose = "A game" if asked.for_game else "A member"
            raise Refusal(f"{whose} can have {limits.WEBHOOKS} webhooks at the most. Remove one.", "too_many_webhooks")
        hook = Webhook.objects.create(game=game, user_id=user, **vars(asked) | {"sends": sends})
        take_note(game)
    return hook


def try_now(seat: Seat, hook: Webhook) -> None:
    """Tries what is waiting at once, or else sends a test. A stopped webhook starts again, in this player's name."""
    if not (seat.member and seat.member.user_id and may_have(seat)):
        raise Forbidden("Only a member or a keeper can test a webhook.")
    CHANGES.spend(seat.member.user_id)
    with locked(seat.game.pk) as game:
        for held in game.webhooks.select_for_update(no_key=True).filter(pk=hook.pk):
            if held.stopped:
                held.stopped, held.user_id = "", seat.member.user_id
                held.save(update_fields=["stopped", "user"])
            if not held.deliveries.filter(progress=DeliveryStatus.WAITING).exists():
                Delivery.objects.create(webhook=held)
            wake_at(held, clock.now())
        take_note(game)


def remove(hook: Webhook) -> None:
    with locked(hook.game_id) as game:
        game.webhooks.select_for_update().filter(pk=hook.pk).first()
        hook.delete()
        take_note(game)


@BEFORE_DELETION.add
def stop_all(game: Game) -> None:
    """Their deliveries may be many, and are left to be erased with the game's other rows."""
    game.webhooks.update(user=None, stopped="Its game has been deleted.", next_try_at=None)
