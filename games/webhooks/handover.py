"""What becomes of an account's webhooks when it is deleted. Its own go, and a game's stay with the game."""

from games.engine.actions import seats
from games.engine.actions.game_lock import locked
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Account, Game, Member
from games.members.events import KeepersChanged
from games.notices.models import NoticeKind
from games.notices.notify import News, tell
from games.webhooks import management
from games.webhooks.delivery_queue import take_note
from games.webhooks.models import DeliveryStatus, Webhook


def release_webhooks(user: Account) -> None:
    for hook in Webhook.objects.filter(user=user).order_by("game", "pk"):
        if hook.for_game:
            _hand_over(hook, user)
        else:
            management.remove(hook)


def _hand_over(hook: Webhook, leaver: Account) -> None:
    """A private game's stops, since it goes where someone chose who can no longer read the game."""
    with locked(hook.game_id) as game:
        hook = game.webhooks.select_for_update(no_key=True).get(pk=hook.pk)
        keepers = list(game.members.filter(keeper=True, user__is_active=True).exclude(user=leaver).order_by("pk"))
        why = f"{seats.own_member(game, leaver)}, who looked after it, has deleted their account."
        if keepers and not hook.stopped and seats.may_read(game, None):
            hook.user_id = keepers[0].user_id
            headline = f"The game's webhook to {hook.host} now runs in the name of {keepers[0]}. {why}"
        else:
            hook.user, hook.stopped, hook.next_try_at = None, hook.stopped or why, None
            hook.deliveries.filter(progress=DeliveryStatus.WAITING).update(progress=DeliveryStatus.FAILED)
            headline = _stopped(hook)
        hook.save(update_fields=["user", "stopped", "next_try_at"])
        take_note(game)
        tell_keepers(game, keepers, hook, headline)


@on(KeepersChanged)
def tell_a_new_keeper_what_has_stopped(turn: Turn, change: KeepersChanged) -> None:
    if change.member.keeper:
        for hook in turn.game.webhooks.filter(user=None).order_by("pk"):
            tell_keepers(turn.game, [change.member], hook, _stopped(hook))


def _stopped(hook: Webhook) -> str:
    return f"The game's webhook to {hook.host} is stopped until a keeper starts it again. {hook.stopped}"


def tell_keepers(game: Game, keepers: list[Member], hook: Webhook, headline: str) -> None:
    news = News(NoticeKind.WEBHOOK, str(hook.pk), game.now().timestamp(), headline, ("webhook", hook.pk))
    tell(game, ((keeper, news) for keeper in keepers))
