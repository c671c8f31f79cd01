"""What the State tab costs with 2,000 things and with 20,000: `python -m bench.things`.

Each game has 20 members, a board of owned tiles, and as many cards as tiles. The two are read in turn.
"""

from functools import partial
from typing import Any

from bench.hosting import temporary_site
from bench.medians import median_times
from bench.talk import PLAYERS

SIZES = (2_000, 20_000)
BATCH = 1_000
WIDTH = 100
REPEATS = 40
SETTINGS = {
    "tracker.coins": {"start": 10, "open": True},
    "kind.tile": {"open": True, "fields": [{"name": "x"}, {"name": "y"}, {"name": "icon", "type": "text"}]},
    "kind.card": {"open": True, "fields": [{"name": "name", "type": "text"}, {"name": "strength"}]},
}
PAGES = {"the State tab": "state/", "a kind's page": "kinds/card/", "a region of the board": "kinds/tile/board/"}


def game_with(things: int) -> Any:
    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    callers = [door.Caller(User.named_or_new(name)) for name in PLAYERS]
    game = found(callers[0], {"name": f"{things} things", "preset": "blank", "settings": SETTINGS})
    for caller in callers:
        door.act(game, caller, ACTIONS["join"], {})
    for first in range(0, things // 2, BATCH):
        tiles = ["owner,x,y,icon"]
        cards = ["owner,name,strength"]
        for each in range(first, first + BATCH):
            owner = PLAYERS[each % len(PLAYERS)]
            tiles.append(f"{owner},{each % WIDTH},{each // WIDTH},T")
            cards.append(f"{owner},Card {each},{each % 9}")
        for kind, rows in (("tile", tiles), ("card", cards)):
            door.act(game, callers[0], ACTIONS["import-things"], {"kind": kind, "text": "\n".join(rows)})
    return game


def measure() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from nomicsite.accounts.models import User

    games = [game_with(size) for size in SIZES]
    if connection.vendor == "postgresql":
        # As autovacuum would have by now.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.named_or_new(PLAYERS[1]))

    def read(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}.")

    def queries(path: str) -> int:
        with CaptureQueriesContext(connection) as made:
            client.get(path)
        return len(made)

    print(f"median ms, and queries, with {SIZES[0]:,} → {SIZES[1]:,} things")
    for name, page in PAGES.items():
        paths = [f"/games/{game.slug}/{page}" for game in games]
        small, large = median_times({path: partial(read, path) for path in paths}, REPEATS).values()
        few, many = (queries(path) for path in paths)
        print(f"{name:22} {small:6.1f} →{large:6.1f} (x{large / small:.2f})  {few} → {many}")


if __name__ == "__main__":
    with temporary_site():
        measure()
