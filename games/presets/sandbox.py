"""A practice game with its seats filled and its play begun, in one click."""

from datetime import timedelta

from games.engine import door
from games.engine.door import Caller
from games.engine.models import Game
from games.engine.practice import advance_clock
from games.members.joining import join
from games.members.starting import start_of_play
from games.presets.catalogue import Preset
from games.presets.founding import found

# At the very start of a round a valid fantasy rule would lengthen nobody's eligibility, and so seem to do nothing.
HEAD_START = timedelta(hours=1)
PUPPETS = ("Ada", "Bob", "Cy", "Judy")


def set_up(caller: Caller, preset: Preset) -> Game:
    """Each step has its own key, so a double click makes one game."""
    game = found(caller, {"name": f"Practice: {preset.title}", "preset": preset.name, "practice": True})
    for name in PUPPETS:
        door.act(game, Caller(caller.user, name, caller.key and f"{caller.key}:{name}"), join, {})
    if start := start_of_play(game):
        door.act(
            game,
            Caller(caller.user, key=caller.key and f"{caller.key}:start"),
            advance_clock,
            {"to": (start + HEAD_START).isoformat()},
        )
    return game
