"""Handing mail to the worker. No request and no game's lock ever waits for the mail server."""

from django.conf import settings

from games.engine.infra import task_queue
from games.engine.time import clock
from games.notices.models import QueuedMail


def send_soon() -> None:
    if settings.SENDS_MAIL:
        task_queue.run_at(clock.now(), "games.notices.mail.mailer.start")


def queue_mail(address: str, subject: str, body: str) -> None:
    if settings.SENDS_MAIL:
        QueuedMail.objects.create(address=address, subject=subject, body=body, at=clock.now())
        send_soon()
