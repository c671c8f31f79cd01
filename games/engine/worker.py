"""The tasks that django-q2 runs. They only settle early what the next reader would, so the game is the same without them."""

from datetime import timedelta

from django_q.models import Schedule

from games.engine import clock, receipts, settling, staging, waking
from games.engine.locking import locked
from games.engine.models import Game


def wake(game_id: int) -> None:
    """One batch at a time, so that a game far behind keeps no other waiting."""
    if not Game.objects.filter(pk=game_id).exists():
        return
    with locked(game_id) as game:
        if game.wake_at and game.wake_at <= clock.now():
            game.wake_at = None
        settling.settle_overdue(game, game.now())
    if game.is_overdue(game.now()):
        settling.rest()


def sweep() -> None:
    """Catches any game whose wake-up was lost."""
    for game_id in Game.objects.filter(practice=False, next_deadline_at__lte=clock.now()).values_list("pk", flat=True):
        waking.run_at(clock.now(), f"{__name__}.wake", game_id)
    receipts.forget_old()
    staging.discard_abandoned()


def sweep_now() -> None:
    """For a worker that is starting: its scheduler first looks after half a minute, and would seem late till then."""
    Schedule.objects.filter(name="sweep").update(next_run=clock.now() + timedelta(minutes=1))
    waking.run_at(clock.now(), f"{__name__}.sweep")


def schedule_sweep(**_: object) -> None:
    Schedule.objects.get_or_create(
        name="sweep", defaults={"func": f"{__name__}.sweep", "schedule_type": Schedule.MINUTES, "minutes": 1}
    )
