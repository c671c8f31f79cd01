from datetime import datetime, timedelta

from django.db import DatabaseError, InterfaceError
from django.db.models import Count, Max, Min
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django_q.models import OrmQ, Schedule

from games.engine.infra import outages
from games.engine.models import Game
from games.engine.time import clock

# How long a healthy django-q2 may take to notice a scheduled task.
SCHEDULER_TICK = timedelta(seconds=35)


def _worker(now: datetime) -> dict[str, float]:
    queue = OrmQ.objects.filter(lock__lte=now).aggregate(first=Min("lock"), count=Count("pk"))
    deadline = Game.objects.filter(practice=False, next_deadline_at__lte=now).aggregate(at=Min("next_deadline_at"))
    # The sweep shows up a stopped worker even on a site where nothing else is due.
    sweep = Schedule.objects.filter(name="sweep").values_list("next_run", flat=True).first()
    oldest = min(filter(None, [now, queue["first"], deadline["at"], sweep and sweep + SCHEDULER_TICK]))
    return {"worker_behind_seconds": round((now - oldest).total_seconds(), 1), "tasks_waiting": queue["count"]}


def _clock_behind(now: datetime) -> float:
    latest = Game.objects.filter(practice=False, clock__gt=now).aggregate(at=Max("clock"))["at"]
    return round(max(0.0, (latest - clock.now()).total_seconds()), 1) if latest else 0.0


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """A late worker is no failure: readers settle what is overdue, so the site is still fit to serve."""
    try:
        figures = _worker(clock.now()) | {"clock_behind_seconds": _clock_behind(clock.now())}
    except (DatabaseError, InterfaceError) as error:
        outages.record_if_outage(error)
        headers = {"Retry-After": str(outages.RETRY_SECONDS)}
        return JsonResponse({"status": "the database does not answer"}, status=503, headers=headers)
    # Still 200: with no room to write, the site can be read.
    return JsonResponse({"status": "the database failed lately" if outages.lately() else "ok", **figures})
