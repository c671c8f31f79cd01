"""Taking a game out of everyone's reach, in one short transaction."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.actions.game_lock import locked
from games.engine.actions.seats import Seat
from games.engine.deletion import erasure
from games.engine.errors import Forbidden, GameDeleted, stored
from games.engine.jobs.kinds import hand_to_the_worker, job, name_of
from games.engine.jobs.models import Job, JobStatus
from games.engine.models import Game, Mandate, Visibility
from games.engine.registry import Registry
from games.engine.time import clock

# Its rows stay this long, so that a page or a message that was being made from them comes out whole.
GRACE = timedelta(seconds=5)

Listener = Callable[[Game], None]
# For whatever leads to a game from outside it, such as an invitation. Each is given the locked game, still at its address.
BEFORE_DELETION: Registry[Listener, Listener] = Registry("listener for a game's deletion")


def may_delete(seat: Seat) -> bool:
    """A real game belongs to all its players, so only the operator can delete it."""
    return seat.game.practice and seat.is_keeper and seat.mandate is None


def check_may_delete(seat: Seat) -> None:
    if not seat.game.practice:
        raise Forbidden("Only the site's operator can delete a real game. A keeper can archive it.")
    if not may_delete(seat):
        raise Forbidden("Only a keeper of this practice game can delete it.")


def delete_game(game_id: int, *, only_if: Callable[[Game], bool] = lambda _: True) -> None:
    """Its address is free at once. Raises Game.DoesNotExist if it was deleted already."""
    with locked(game_id) as game:
        if not only_if(game):
            return
        for listener in BEFORE_DELETION:
            listener(game)
        _call_off_its_jobs(game)
        _hide(game)
        start_erasing(game)


def _hide(game: Game) -> None:
    """Many queries reach a game through its members or its dues. They all pass over a private practice game with no accounts."""
    Mandate.objects.filter(member__game=game).delete()
    game.members.update(user=None)
    game.deleted_at = clock.now()
    game.slug = f"deleted-{secrets.token_hex(16)}"
    game.visibility = Visibility.PRIVATE
    game.practice = True
    game.archived = True
    game.next_deadline_at = None
    game.wake_at = None


def _call_off_its_jobs(game: Game) -> None:
    """Finished ones too, so that no download is left. They are parted from the game, and the next sweep tidies up after them."""
    # A copy that has been made is its account's, and outlasts the game.
    game.jobs.filter(status=JobStatus.DONE).exclude(scope=name_of(game)).update(game=None)
    reason = stored(GameDeleted())
    game.jobs.update(game=None, status=JobStatus.CANCELLED, ended_at=timezone.now(), doing="", result={}, error=reason)


@job("erase-game")
def game_is_erased(job: Job) -> None:
    if erasure.erase_some(job.given["game"]):
        job.finish("")


def start_erasing(game: Game) -> None:
    """The job is nobody's, so that nobody can cancel it half done."""
    begins = timezone.now() + GRACE
    with transaction.atomic():
        erasing = game_is_erased.start("Erasing a deleted game", scope=game, given={"game": game.pk})
        Job.objects.filter(pk=erasing.pk).update(leased_until=begins)
        hand_to_the_worker(erasing.pk, begins)


def resume_erasing() -> None:
    """For a game whose job has failed."""
    for game in Game.with_deleted.exclude(deleted_at=None):
        if not game_is_erased.running(game):
            start_erasing(game)
