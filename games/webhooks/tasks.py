"""The worker's task: a webhook's deliveries go one at a time, in order, and at least once."""

from datetime import timedelta
from functools import partial

from django.db import transaction

from games.engine.actions import seats
from games.engine.infra import task_queue
from games.engine.time import clock
from games.webhooks import discord, payloads, retries
from games.webhooks.background_calls import BackgroundCalls, Call, Request
from games.webhooks.carriers import CARRIERS
from games.webhooks.delivery_queue import wake_at
from games.webhooks.models import Delivery, DeliveryStatus, Webhook
from games.webhooks.retries import LOST_AFTER, Answer, Step

LOGGED = 100
BUSY_WAIT = timedelta(seconds=2)
calls = BackgroundCalls("webhook")


@task_queue.waits_out_outages
def send(webhook_id: int) -> None:
    if not calls.start(partial(begin, webhook_id)):
        _put_off(webhook_id)


def _if_due(webhook_id: int) -> Webhook | None:
    return Webhook.objects.select_for_update(no_key=True).filter(pk=webhook_id, next_try_at__lte=clock.now()).first()


@transaction.atomic
def _put_off(webhook_id: int) -> None:
    if hook := _if_due(webhook_id):
        wake_at(hook, clock.now() + BUSY_WAIT)


def begin(webhook_id: int) -> Call | None:
    # Most tasks are there only in case a try was lost, and need not take SQLite's write lock to see that it was not.
    if not Webhook.objects.filter(pk=webhook_id, next_try_at__lte=clock.now()).exists():
        return None
    with transaction.atomic():
        hook, now = _if_due(webhook_id), clock.now()
        if hook is None or hook.user is None:
            return None
        own = seats.own_member(hook.game, hook.user)
        if not (hook.user.is_active and seats.may_read(hook.game, own)):
            stop(hook, f"{own} may no longer read this game.")
            return None
        carrier = CARRIERS.get(hook.carrier)
        if carrier and (why := carrier.why_it_cannot_send()):
            stop(hook, why)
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
    if carrier:
        request = carrier.request_for(hook, delivery)
    else:
        request = Request("POST", payloads.address_of(hook), *payloads.request_for(hook, delivery, own, now))
    return Call(f"webhook {hook.pk}", request, partial(end, delivery), wants_body=bool(carrier) or hook.is_discord)


@transaction.atomic
def end(delivery: Delivery, answer: Answer) -> None:
    hook, now = Webhook.objects.select_for_update(no_key=True).filter(pk=delivery.webhook_id).first(), clock.now()
    if hook is None or hook.user_id is None:
        return
    policy = retries.DISCORD if hook.is_discord else retries.WEBHOOK
    failing_for = now - (delivery.first_tried_at or now)
    step, wait = policy.next_step(answer, tries=delivery.tries, now=now, failing_for=failing_for)
    fault = answer.fault
    if hook.is_discord:
        if _follow_the_forum(hook, delivery, answer):
            wake_at(hook, now)
            return
        step, fault = discord.explained(answer, step)
    if carrier := CARRIERS.get(hook.carrier):
        step, fault = carrier.take_answer(delivery, answer) or (step, fault)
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
        stop(hook, f"It could not be delivered to. {fault or f'Its last answer was {answer.status}.'}")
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


def stop(hook: Webhook, why: str) -> None:
    hook.stopped = why
    hook.deliveries.filter(progress=DeliveryStatus.WAITING).update(progress=DeliveryStatus.FAILED)
    _rest(hook)


def _trim_log(hook: Webhook) -> None:
    over = hook.deliveries.filter(progress__in=[DeliveryStatus.DELIVERED, DeliveryStatus.FAILED])
    for last_to_go in over.order_by("-pk").values_list("pk", flat=True)[LOGGED : LOGGED + 1]:
        over.filter(pk__lte=last_to_go).delete()
