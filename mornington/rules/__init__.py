"""The rules of play, one module to a mechanism. Each declares its own settings, actions and part in a turn."""

import importlib

# Within each phase of a turn, the mechanisms take their parts in the order in which they are imported.
MECHANISMS = (
    "movement.walkways",
    "victory",
    "movement.blocks",
    "categories",
    "cascade",
    "timetable.game_time",
    "timetable.closures",
    "exchange",
    "fares",
    "hats",
    "movement.moves",
    "movement.velocity",
    "ranks",
    "movement.shunting",
    "packages",
    "token_running",
    "timetable.peak_sections",
    "stacks",
    "movement.striles",
    "ticket_stubs",
    "turns",
    "visits",
)

for _name in MECHANISMS:
    importlib.import_module(f"{__name__}.{_name}")
