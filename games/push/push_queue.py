"""Pushes are saved in their notice's own transaction. No request and no game's lock waits for a push service."""

from datetime import datetime

from django.conf import settings

from games.engine.infra import task_queue
from games.engine.models import Game
from games.engine.time import clock
from games.notices import notify
from games.notices.models import Notice
from games.push.models import Push, PushKind


def send_at(at: datetime) -> None:
    task_queue.run_at(at, "games.push.tasks.send")


def queue_notices(game: Game, at: datetime, subjects: set[str]) -> None:
    if not settings.SENDS_PUSH:
        return
    # One that was told before has kept its first time.
    new = Notice.objects.filter(game=game, at=at, subject__in=subjects, user__devices__isnull=False)
    now, pushes = clock.now(), []
    for notice, kind, device, chosen in new.values_list("pk", "kind", "user__devices", "user__devices__kinds"):
        if PushKind.of(kind) in chosen:
            pushes.append(Push(device_id=device, notice_id=notice, at=now))
    if not pushes:
        return
    # A device that has something waiting has a task to come, so a lively game does not fill the worker's queue.
    devices = {push.device_id for push in pushes}
    attended = set(Push.objects.filter(device__in=devices, waiting=True).values_list("device", flat=True).distinct())
    Push.objects.bulk_create(pushes, ignore_conflicts=True)
    if devices - attended:
        send_at(now)


notify.LISTENERS.add(queue_notices)
