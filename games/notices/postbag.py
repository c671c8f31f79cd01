"""The right to send mail, which one worker has at a time, in however many clusters."""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from games.engine import clock
from games.notices.models import Postbag

HELD = timedelta(minutes=1)


class Lost(Exception):
    """The hold ran out, and another worker has taken the bag."""


@dataclass(frozen=True)
class Hold:
    """It runs out by itself, so a worker that dies keeps the bag for no longer."""

    holder: uuid.UUID

    @staticmethod
    def is_taken() -> bool:
        return Postbag.objects.filter(held_until__gt=clock.now()).exists()

    @classmethod
    def taken(cls) -> "Hold | None":
        hold, now = cls(uuid.uuid4()), clock.now()
        Postbag.objects.get_or_create(pk=1, defaults={"held_until": now})
        free = Postbag.objects.filter(held_until__lte=now)
        return hold if free.update(holder=hold.holder, held_until=now + HELD) else None

    def renew(self) -> None:
        if not Postbag.objects.filter(holder=self.holder).update(held_until=clock.now() + HELD):
            raise Lost

    def release(self) -> None:
        Postbag.objects.filter(holder=self.holder).update(holder=None, held_until=clock.now())
