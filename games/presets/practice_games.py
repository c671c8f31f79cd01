"""A practice game with its seats filled and its play begun, in one click."""

from datetime import timedelta

from games.engine.actions import door
from games.engine.actions.definitions import ADMISSION, Action, Admission
from games.engine.actions.door import Caller
from games.engine.actions.practice import advance_clock
from games.engine.models import Game
from games.members.admission.actions import accept_invitation, invite, join
from games.members.game_start import start_of_play
from games.presets.catalogue import Preset
from games.presets.founding import found
from games.rounds.summaries import current_round

# At the very start of a round a valid fantasy rule would lengthen nobody's eligibility, and so seem to do nothing.
HEAD_START = timedelta(hours=1)
PUPPETS = ("Ada", "Bob", "Cy", "Judy")


def set_up(caller: Caller, preset: Preset) -> Game:
    game = found(caller, {"name": f"Practice: {preset.title}", "preset": preset.name, "practice": True})
    fill(caller, game)
    return game


def fill(caller: Caller, game: Game) -> None:
    """Each step has its own key, so a double click takes it once."""

    def act(step: str, puppet: str | None, action: Action, **data: str) -> None:
        door.act(game, Caller(caller.user, puppet, caller.key and f"{caller.key}:{step}"), action, data)

    if game.settings.get(ADMISSION) in (None, Admission.OPEN):
        for name in PUPPETS:
            act(name, name, join)
    else:
        act("invite", None, invite)
        for name in PUPPETS:
            act(name, name, accept_invitation, token=game.invitations.earliest("pk").token)
    if not game.paused_at and (start := start_of_play(game)):
        act("start", None, advance_clock, to=(start + HEAD_START).isoformat())


def first_seat(game: Game) -> str:
    """Not the Judge's, or a newcomer's first fantasy rule could win them nothing."""
    judge = current_round.of(Game.objects.get(pk=game.pk)).get("judge")
    return next(name for name in PUPPETS if name != judge)
