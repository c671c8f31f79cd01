"""The worker's task: a webhook's deliveries go one at a time, in order, and at least once.

The task only starts a try. A thread waits for the receiver, with no lock and no connection to the database, so that
django-q2's few workers stay free for deadlines.
"""

import logging
import threading
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction

from games.engine.actions import seats
from games.engine.infra import task_queue
from games.engine.time import clock
from games.webhooks import discord, http_client, payloads, retries
from games.webhooks.delivery_queue import LOST_AFTER, wake_at
from games.webhooks.models import Delivery, DeliveryStatus, Webhook
from games.webhooks.retries import Answer, Step

logger = logging.getLogger(__name__)

LOGGED = 100
BUSY_WAIT = timedelta(seconds=2)
_lines = threading.BoundedSemaphore(100)
# The threads share one turn at the database, or each would open a connection of its own at once.
_recording = threading.Lock()


@dataclass(frozen=True)
class Try:
    delivery: Delivery
    url: str
    headers: dict[str, str]
    body: bytes
    wants_body: bool

    def make(self) -> Answer:
        return http_client.post(
            self.url, self.headers, self.body, settings.WEBHOOK_NETWORKS, wants_body=self.wants_body
        )


@task_queue.waits_out_outages
def send(webhook_id: int) -> None:
    if not _lines.acquire(blocking=False):
        _put_off(webhook_id)
        return
    started = False
    try:
        if attempt := begin(webhook_id):
            threading.Thread(target=_see_through, args=[attempt], name="webhook", daemon=True).start()
            started = True
    finally:
        if not started:
            _lines.release()


def _see_through(attempt: Try) -> None:
    try:
        answer = attempt.make()
        with _recording:
            try:
                end(attempt.delivery, answer)
            finally:
                connection.close()
    except Exception:
        logger.exception("A try at webhook %s was lost, and will be made again", attempt.delivery.webhook_id)
    finally:
        _lines.release()


def _if_due(webhook_id: int) -> Webhook | None:
    return Webhook.objects.select_for_update(no_key=True).filter(pk=webhook_id, next_try_at__lte=clock.now()).first()


@transaction.atomic
def _put_off(webhook_id: int) -> None:
    if hook := _if_due(webhook_id):
        wake_at(hook, clock.now() + BUSY_WAIT)


def begin(webhook_id: int) -> Try | None:
    # Most tasks are there only in case a try was lost, and need not take SQLite's write lock to see that it was not.
    if not Webhook.objects.filter(pk=webhook_id, next_try_at__lte=clock.now()).exists():
        return None
    with transaction.atomic():
        hook, now = _if_due(webhook_id), clock.now()
        if hook is None or hook.user is None:
            return None
        own = seats.own_member(hook.game, hook.user)
        if not (hook.user.is_active and seats.may_read(hook.game, own)):
            _stop(hook, f"{own} may no longer read this game.")
            return None
        delivery = (
            hook.deliveries.filter(progress=DeliveryStatus.WAITING).select_related("notice").order_by("pk").first()
        )
        if delivery is None:
            _rest(hook)
            return None
        delivery.tries += 1
        delivery.first_tried_at, delivery.last_tried_at = delivery.first_tried_at or now, now
        delivery.save()
        wake_at(hook, now + LOST_AFTER)
    headers, body = payloads.request_for(hook, delivery, own, now)
    return Try(delivery, payloads.address_of(hook), headers, body, wants_body=hook.is_discord)


@transaction.atomic
def end(delivery: Delivery, answer: Answer) -> None:
    hook, now = Webhook.objects.select_for_update(no_key=True).filter(pk=delivery.webhook_id).first(), clock.now()
    if hook is None:
        return
    since = delivery.first_tried_at or now
    step, wait = retries.next_step(answer, discord=hook.is_discord, tries=delivery.tries, since=since, now=now)
    fault = answer.fault
    if hook.is_discord:
        if _follow_the_forum(hook, delivery, answer):
            wake_at(hook, now)
            return
        step, fault = discord.explained(answer, step)
    progress = {Step.DONE: DeliveryStatus.DELIVERED, Step.RETRY: DeliveryStatus.WAITING}.get(
        step, DeliveryStatus.FAILED
    )
    waiting = hook.deliveries.filter(progress=DeliveryStatus.WAITING)
    if not waiting.filter(pk=delivery.pk).update(progress=progress, status=answer.status, fault=fault):
        if not hook.deliveries.filter(pk=delivery.pk).exists():
            # Its notice was taken back meanwhile.
            wake_at(hook, now + wait)
        return
    if step is Step.STOP:
        _stop(hook, f"It could not be delivered to. {fault or f'Its last answer was {answer.status}.'}")
    elif wait or waiting.exists():
        wake_at(hook, now + wait)
    else:
        _rest(hook)
    _trim_log(hook)


def _follow_the_forum(hook: Webhook, delivery: Delivery, answer: Answer) -> bool:
    """In a forum the first message starts a post, and the rest go under it. True if this one must go again to start it."""
    if delivery.starts_a_forum_post:
        hook.forum_post = discord.forum_post_in(answer)
        hook.save(update_fields=["forum_post"])
        return False
    if not discord.needs_a_forum_post(answer, has_one=bool(hook.forum_post)):
        return False
    hook.forum_post = ""
    hook.save(update_fields=["forum_post"])
    return bool(
        hook.deliveries.filter(pk=delivery.pk, progress=DeliveryStatus.WAITING).update(starts_a_forum_post=True)
    )


def _rest(hook: Webhook) -> None:
    hook.next_try_at = None
    hook.save(update_fields=["next_try_at", "stopped"])


def _stop(hook: Webhook, why: str) -> None:
    hook.stopped = why
    hook.deliveries.filter(progress=DeliveryStatus.WAITING).update(progress=DeliveryStatus.FAILED)
    _rest(hook)


def _trim_log(hook: Webhook) -> None:
    over = hook.deliveries.filter(progress__in=[DeliveryStatus.DELIVERED, DeliveryStatus.FAILED])
    for last_to_go in over.order_by("-pk").values_list("pk", flat=True)[LOGGED : LOGGED + 1]:
        over.filter(pk__lte=last_to_go).delete()
