"""Deliveries are saved in their post's or notice's own transaction, so there is never one without the other."""

from datetime import datetime

from django.db.models import QuerySet

from games.engine import summaries
from games.engine.actions.game_lock import Posted
from games.engine.actions.turn import Turn
from games.engine.infra import task_queue
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.time import clock
from games.notices import notify
from games.notices.models import Notice
from games.webhooks.models import Delivery, Subscription, Webhook
from games.webhooks.retries import LOST_AFTER


@summaries.summary
def webhooks(game: Game) -> summaries.Facts:
    carriers = set(game.webhooks.filter(stopped="").values_list("carrier", flat=True))
    if any(carriers):
        return {"running": True, "carried": True}
    return {"running": True} if carriers else {}


def take_note(game: Game) -> None:
    """For a locked game."""
    game.summaries = summaries.recomputed(game, {webhooks.name})


def wake_at(hook: Webhook, at: datetime) -> None:
    """For a locked webhook. Any task queued for it before will find that its time has changed, and do nothing."""
    hook.next_try_at = at
    hook.save(update_fields=["next_try_at"])
    task_queue.run_at(at, "games.webhooks.tasks.send", hook.pk)


def _running(game: Game) -> QuerySet[Webhook]:
    """Locked, or a sender could find nothing waiting and go to sleep just as more is added."""
    return game.webhooks.filter(stopped="").select_for_update(no_key=True).order_by("pk")


def queue(deliveries: list[Delivery]) -> None:
    """For locked webhooks."""
    Delivery.objects.bulk_create(deliveries)
    now = clock.now()
    for hook in dict.fromkeys(delivery.webhook for delivery in deliveries):
        if hook.next_try_at is None or hook.next_try_at < now - LOST_AFTER:
            wake_at(hook, now)


@on(Posted)
def pass_posts_on(turn: Turn, _: Posted) -> None:
    """A game with no webhook pays no query."""
    if turn.rehearsal or not webhooks.of(turn.game):
        return
    hooks = list(_running(turn.game))
    if not hooks:
        take_note(turn.game)
    wanting = [hook for hook in hooks if hook.sends != Subscription.NOTICES]
    queue([Delivery(webhook=hook, post=post.number) for hook in wanting for post in turn.posts])


def pass_notices_on(game: Game, at: datetime, subjects: set[str]) -> None:
    if not webhooks.of(game):
        return
    if hooks := list(_running(game).exclude(sends=Subscription.POSTS)):
        # One that was told before has kept its first time.
        new = Notice.objects.filter(game=game, at=at, subject__in=subjects)
        notices = list(new.filter(user__in=[hook.user_id for hook in hooks], deliveries=None).order_by("pk"))
        queue(
            [Delivery(webhook=hook, notice=each) for each in notices for hook in hooks if hook.user_id == each.user_id]
        )


notify.LISTENERS.add(pass_notices_on)
