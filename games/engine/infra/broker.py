"""django-q2's queue in the database, made to hand tasks out on time and to outlast an outage."""

import logging
import time
from datetime import datetime, timedelta

from django.db import close_old_connections, connection, transaction
from django.db.models import Manager, Max
from django_q.brokers.orm import ORM
from django_q.conf import Conf
from django_q.models import OrmQ, Schedule
from django_q.scheduler import scheduler

from games.engine.infra import outages
from games.engine.time import clock, durations

logger = logging.getLogger(__name__)

# The sweeps are a minute apart, so one that is further off than this was planned by a clock that has since gone back.
FURTHEST_SWEEP = timedelta(seconds=90)
CLOCK_CHECK_SECONDS = 5
FAR_BEHIND = timedelta(minutes=2)


class Broker(ORM):  # type: ignore[misc]
    """The scheduler ticks only twice a minute, but the queue hands a row out as soon as its `lock` has passed."""

    def __init__(self, list_key: str | None = None, at: datetime | None = None) -> None:
        super().__init__(list_key=list_key)
        self.at = at
        # What a killed cluster had taken stays locked for a minute, and a sweep finds the same work sooner.
        self.must_sweep = True
        self.clock_checked = time.monotonic()

    @staticmethod
    def get_connection(list_key: str | None = None) -> "Manager[OrmQ]":
        """The original connects, so a cluster could not start in an outage."""
        return OrmQ.objects  # type: ignore[no-any-return]

    def enqueue(self, task: str) -> int:
        return int(OrmQ.objects.create(key=self.list_key, payload=task, lock=self.at or clock.now()).pk)

    def dequeue(self) -> list[tuple[int, str]]:
        try:
            _drop_a_broken_connection()
            self._sweep_if_need_be()
            taken = self._take()
        except Exception as error:
            if not outages.record_if_outage(error):
                raise
            self.must_sweep = True
            taken = []
            time.sleep(outages.RETRY_SECONDS / 2)
        if not taken:
            time.sleep(Conf.POLL)
        return taken

    def _take(self) -> list[tuple[int, str]]:
        """The oldest first. Clusters take different rows, and an idle one takes no lock."""
        ready = OrmQ.objects.filter(key=self.list_key, lock__lt=clock.now()).order_by("lock")
        if not ready.exists():
            return []
        with transaction.atomic():
            taken = list(ready.select_for_update(skip_locked=True).values_list("pk", "payload")[: Conf.BULK])
            OrmQ.objects.filter(pk__in=dict(taken)).update(lock=clock.now() + timedelta(seconds=Conf.RETRY))
        return taken

    def _sweep_if_need_be(self) -> None:
        if not self.must_sweep and time.monotonic() - self.clock_checked < CLOCK_CHECK_SECONDS:
            return
        self.clock_checked = time.monotonic()
        now = clock.now()
        sweeps = Schedule.objects.filter(schedule_type=Schedule.MINUTES, minutes=1)
        planned = sweeps.aggregate(at=Max("next_run"))["at"] or now
        went_back = planned - now > FURTHEST_SWEEP
        if not (self.must_sweep or went_back):
            return
        # The rarer ones would be left waiting for the old time too.
        due_now = Schedule.objects.all() if went_back else sweeps
        if due_now.update(next_run=now - timedelta(seconds=1)):
            scheduler(broker=self)
        outages.record_recovery()
        if went_back:
            logger.warning(
                "The clock has gone back by about %s. No game's time goes back with it.",
                durations.roughly(planned - now),
            )
        elif now - planned > FAR_BEHIND:
            logger.warning("No worker has run for about %s. This one is catching up.", durations.roughly(now - planned))
        self.must_sweep = False

    def delete(self, task_id: int) -> None:
        """A task that cannot be crossed off is handed out again."""
        try:
            _drop_a_broken_connection()
            OrmQ.objects.filter(pk=task_id).delete()
        except Exception as error:
            if not outages.record_if_outage(error):
                raise
        else:
            outages.record_recovery()

    def set_stat(self, key: str, value: str, timeout: int) -> None:
        """It would be a write each second, for django-q2's own monitor. Ours is /healthz."""


def _drop_a_broken_connection() -> None:
    if not connection.in_atomic_block:
        close_old_connections()


def index_the_queue(**_: object) -> None:
    """It holds a row for each game's next deadline, and is read five times a second."""
    with connection.cursor() as cursor:
        cursor.execute('CREATE INDEX IF NOT EXISTS tasks_in_order ON django_q_ormq ("lock")')
