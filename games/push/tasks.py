"""The worker's tasks. A device has one message on its way at a time, so a slow push service holds up no other."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django_q.models import Schedule

from games.engine.infra import task_queue
from games.engine.time import clock
from games.push import devices, encryption, payloads
from games.push.models import Device, Push
from games.push.push_queue import send_at
from games.webhooks import retries
from games.webhooks.background_calls import BackgroundCalls, Call, Request
from games.webhooks.retries import LOST_AFTER, Answer, Step

DEVICES_AT_ONCE = 20
PUSHES_AT_ONCE = 200
calls = BackgroundCalls("push")


def ready() -> QuerySet[Device]:
    """Those with something waiting, the longest rested first."""
    waiting = Push.objects.filter(waiting=True).values("device")
    return Device.objects.filter(pk__in=waiting, next_try_at__lte=clock.now()).order_by("next_try_at", "pk")


@task_queue.waits_out_outages
def send() -> None:
    if not settings.SENDS_PUSH:
        return
    for device in ready().select_related("user")[:DEVICES_AT_ONCE]:
        if not calls.start(partial(begin, device)):
            # Each thread calls for this task again as it ends.
            return
    _go_on()


def _go_on() -> None:
    if ready().exists():
        send_at(clock.now())


def begin(device: Device) -> Call | None:
    now, row = clock.now(), Device.objects.filter(pk=device.pk)
    if not row.filter(next_try_at__lte=now).update(next_try_at=now + LOST_AFTER):
        # Another worker has it.
        return None
    if not devices.is_signed_in(device):
        row.delete()
        return None
    pushes = list(device.pushes.filter(waiting=True).order_by("-pk")[:PUSHES_AT_ONCE])
    keys = [push.pk for push in pushes]
    message = payloads.message_for(device.user, pushes)
    if message is None:
        Push.objects.filter(pk__in=keys).update(waiting=False)
        row.update(next_try_at=now)
        return None
    headers = message.headers(now) | {
        "Authorization": encryption.authorization(device.endpoint, _contact(device), now),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }
    body = encryption.encrypted(message.as_json(), bytes(device.p256dh), bytes(device.auth))
    return Call(f"device {device.pk}", Request("POST", device.endpoint, headers, body), partial(end, device, keys))


def _contact(device: Device) -> str:
    """RFC 8292 has it an https address or a mail address, and Apple's service refuses a token with neither."""
    if settings.SITE_URL.startswith("https://"):
        return str(settings.SITE_URL)
    return f"https://{device.site_host}"


@transaction.atomic
def end(device: Device, pushes: list[int], answer: Answer) -> None:
    now, row = clock.now(), Device.objects.filter(pk=device.pk)
    failures = device.failures + 1
    step, wait = retries.PUSH.next_step(answer, tries=failures, now=now)
    if step is Step.STOP:
        row.delete()
    elif step is Step.DONE:
        row.update(next_try_at=now + wait, failures=0, fault="", reached_at=now)
    else:
        row.update(next_try_at=now + wait, failures=failures, fault=answer.fault or f"Its answer was {answer.status}.")
    if step is not Step.RETRY:
        Push.objects.filter(pk__in=pushes).update(waiting=False)
    if timedelta(0) < wait < LOST_AFTER:
        # The sweep sees to a longer wait.
        send_at(now + wait)
    _go_on()


@task_queue.waits_out_outages
def sweep() -> None:
    """Gives up what is stale, and catches any push whose task or thread was lost."""
    stale = Push.objects.filter(at__lt=clock.now() - payloads.KEPT)
    if stale.exists():
        stale.delete()
    _go_on()


def schedule_sweep(**_: object) -> None:
    Schedule.objects.update_or_create(
        name="push", defaults={"func": f"{__name__}.sweep", "schedule_type": Schedule.MINUTES, "minutes": 1}
    )
