"""The right to send mail, which one worker has at a time, in however many clusters."""

import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from games.engine.time import clock
from games.notices.models import MailLock

HELD = timedelta(minutes=1)


class LockLost(Exception):
    """The hold ran out, and another worker has taken the bag."""


def _held(now: datetime) -> Q:
    """A hold that ends much later than any could was taken by a clock that has since gone back."""
    return Q(held_until__gt=now, held_until__lt=now + 2 * HELD)


@dataclass(frozen=True)
class HeldLock:
    """It runs out by itself, so a worker that dies keeps the bag for no longer."""

    holder: uuid.UUID

    @staticmethod
    def is_taken() -> bool:
        return MailLock.objects.filter(_held(clock.now())).exists()

    @classmethod
    def taken(cls) -> "HeldLock | None":
        hold, now = cls(uuid.uuid4()), clock.now()
        MailLock.objects.get_or_create(pk=1, defaults={"held_until": now})
        free = MailLock.objects.exclude(_held(now))
        return hold if free.update(holder=hold.holder, held_until=now + HELD) else None

    def renew(self) -> None:
        if not MailLock.objects.filter(holder=self.holder).update(held_until=clock.now() + HELD):
            raise LockLost

    def release(self) -> None:
        MailLock.objects.filter(holder=self.holder).update(holder=None, held_until=clock.now())
