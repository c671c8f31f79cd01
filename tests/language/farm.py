"""The game that the language's tests are written for."""

from games.engine.settings.definitions import Settings
from games.scripts.programs import program_of

FARM = {
    "tracker.coins": {"start": 10, "min": 0},
    "tracker.points": {},
    "tracker.ducks": {},
    "tracker.gold_pieces": {},
    "tracker.stinky": {"type": "switch"},
    "tracker.bag": {"type": "list"},
    "tracker.pot": {"of": "game"},
    "kind.crop": {
        "fields": [{"name": "ripe", "type": "switch"}, {"name": "sort", "type": "choice", "choices": ["wheat", "rye"]}]
    },
    "kind.card": {"secret": True, "fields": [{"name": "rank"}]},
}


def settings_with(script):
    return Settings([key, value, "1"] for key, value in (FARM | {"script.it": script}).items())


def mistakes_in(script):
    return program_of(settings_with(script)).mistakes.get("script.it", [])
