"""The tasks that django-q2 runs, besides sending mail. Each can run twice."""

from datetime import datetime, timedelta

from django.conf import settings
from django_q.models import Schedule

from games.engine.actions.game_lock import locked
from games.engine.infra import task_queue
from games.engine.models import Due, Game
from games.engine.time import clock
from games.notices import reminders
from games.notices.mail import daily_digests, wake_mailer
from games.notices.models import Notice, NotifiedDue

# A little more than the time between sweeps, so that a reminder in a fast game is not left for the next.
LOOK_AHEAD = timedelta(seconds=90)
KEPT = timedelta(days=180)


@task_queue.waits_out_outages
def remind(game_id: int) -> None:
    with locked(game_id) as game:
        # An overdue deadline may end a due. It is about to be settled, and the next sweep comes back.
        if not game.is_overdue(game.now()):
            reminders.announce_new_dues(game)
            reminders.remind_of_dues(game)


@task_queue.waits_out_outages
def sweep() -> None:
    now = clock.now()
    # Dues can arrive with no post: in an import, or from a deadline that says nothing.
    unannounced = Due.objects.filter(watch=None, game__practice=False, game__archived=False)
    calls: set[tuple[datetime, int]] = {(now, game_id) for game_id in unannounced.values_list("game", flat=True)}
    for game_id, since, until, pauses in reminders.unreminded(now).values_list(
        "game", "since", "until", "game__past_pauses"
    ):
        at = reminders.reminder_time(since, until or now, Game(past_pauses=pauses).pauses)
        if at <= now + LOOK_AHEAD:
            calls.add((max(at, now), game_id))
    for at, game_id in sorted(calls):
        task_queue.run_at(at, f"{__name__}.remind", game_id)
    if settings.SENDS_MAIL:
        daily_digests.queue_all()
    wake_mailer.send_soon()
    NotifiedDue.objects.exclude(due__in=Due.objects.all()).delete()
    Notice.objects.filter(at__lt=now - KEPT).delete()


def schedule_sweep(**_: object) -> None:
    Schedule.objects.update_or_create(
        name="notices", defaults={"func": f"{__name__}.sweep", "schedule_type": Schedule.MINUTES, "minutes": 1}
    )
