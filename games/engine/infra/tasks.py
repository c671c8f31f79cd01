"""The tasks that django-q2 runs. They only settle early what the next reader would, so the game is the same without them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django_q.models import Schedule

from games.engine.actions import idempotency
from games.engine.deletion import deletion, expiry
from games.engine.infra import shared_cache, task_queue
from games.engine.jobs import steps
from games.engine.models import Game
from games.engine.record import staged_games
from games.engine.time import clock, overdue


def _wanting_a_wake() -> QuerySet[Game]:
    now = clock.now()
    return Game.objects.filter(Q(next_deadline_at__lte=now) | Q(wake_at__lte=now), practice=False)


@task_queue.waits_out_outages
def wake(game_id: int) -> None:
    if game := _wanting_a_wake().filter(pk=game_id).first():
        overdue.wake(game)


@task_queue.waits_out_outages
def sweep() -> None:
    """Catches any game whose wake-up was lost."""
    if lost := list(_wanting_a_wake().values_list("pk", flat=True)):
        with transaction.atomic():
            for game_id in lost:
                task_queue.run_at(clock.now(), f"{__name__}.wake", game_id)
    steps.sweep()
    idempotency.forget_old()
    staged_games.discard_abandoned()
    shared_cache.shared.forget_expired()
    expiry.delete_expired()
    deletion.resume_erasing()


def schedule_sweep(**_: object) -> None:
    Schedule.objects.update_or_create(
        name="sweep", defaults={"func": f"{__name__}.sweep", "schedule_type": Schedule.MINUTES, "minutes": 1}
    )
