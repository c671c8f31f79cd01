"""Plays a real game in the recent past, with accounts that nobody can sign in to."""

from datetime import timedelta
from typing import Any

from django.core.management import CommandError

from games.engine.actions import door, seats
from games.engine.actions.definitions import ACTIONS
from games.engine.actions.door import Caller
from games.engine.models import Game
from games.engine.time import clock, overdue
from games.pictures import uploads
from games.presets.founding import found
from nomicsite.accounts.models import User

PREFIX = "example-"
KEEPER = "keeper"


class Stage:
    # So that posts do not all bear one time.
    step = timedelta(minutes=7)

    def __init__(self, slug: str) -> None:
        self.slug, self.now = slug, clock.now()

    def name(self, who: str) -> str:
        return PREFIX + who.removeprefix(PREFIX)

    def _caller(self, who: str) -> Caller:
        user = User.named_or_new(self.name(who))
        if user.has_usable_password():
            raise CommandError(f"The account {user} belongs to a person, so the examples cannot use its name.")
        return Caller(user)

    def found(self, name: str, preset: str, *, days_ago: float, **asked: Any) -> None:
        self.now -= timedelta(days=days_ago)
        with clock.held_at(self.now):
            found(self._caller(KEEPER), {"name": name, "preset": preset, "slug": self.slug, **asked})

    @property
    def game(self) -> Game:
        with clock.held_at(self.now):
            return overdue.up_to_date(Game.objects.get(slug=self.slug))

    def do(self, who: str, action: str, /, **data: Any) -> dict[str, Any]:
        self.now += self.step
        with clock.held_at(self.now):
            return dict(door.act(self.game, self._caller(who), ACTIONS[action], data).result)

    def upload(self, who: str, file: bytes) -> str:
        """Gives the picture's name."""
        user = self._caller(who).user
        with clock.held_at(self.now):
            return uploads.take(seats.seat_of(self.game, user), user, file).name

    def wait(self, **period: float) -> None:
        self.now += timedelta(**period)
