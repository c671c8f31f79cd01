"""Times the close of a Berserker turn with 50 players and 100 proposals.

Everyone votes on everything. Most proposals are adopted, and each enacts a rule or amends a setting.
"""

import statistics
import time
from typing import Any

from bench.hosting import temporary_site

PLAYERS, PROPOSALS, TURNS = 50, 100, 3


def change(number: int) -> dict[str, Any]:
    if number % 10 == 1:
        return {"kind": "amend", "rule": "206", "settings": {"scoring.defeated": f"-{number}"}}
    return {"kind": "enact", "title": f"Custom {number}", "text": "Each player keeps this custom. " * 10}


def measure() -> None:
    from django.db import connection

    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    keeper = User.named_or_new("bench")
    game = found(door.Caller(keeper), {"name": "Bench", "preset": "berserker", "practice": True})
    names = [f"Player {number}" for number in range(PLAYERS)]

    def act(who: str | None, action: str, **data: Any) -> dict[str, Any]:
        return dict(door.act(game, door.Caller(keeper, who), ACTIONS[action], data).result)

    def next_deadline() -> tuple[float, float]:
        game.refresh_from_db()
        began, worked = time.perf_counter(), time.process_time()
        act(None, "advance-clock", to=str(game.next_deadline_at))
        return time.perf_counter() - began, time.process_time() - worked

    for name in names:
        act(name, "join")
    next_deadline()
    closes = []
    for _ in range(TURNS):
        numbers = [
            act(
                names[at % PLAYERS],
                "propose",
                title="A custom",
                changes=[change(at)],
                shared_with=[names[(at + 1) % PLAYERS]],
            )["number"]
            for at in range(PROPOSALS)
        ]
        next_deadline()
        for at, name in enumerate(names):
            noes = {number for number in numbers if (at + number) % 5 < (3 if number % 4 == 0 else 2)}
            act(name, "vote-on-ballot", votes={str(number): "no" if number in noes else "yes" for number in numbers})
        closes.append(next_deadline())
    adopted = game.proposals.filter(status="adopted").count()
    print(
        f"{connection.vendor}: {adopted} of {TURNS * PROPOSALS} adopted, and {game.entries.count():,} ledger entries."
    )
    waits, work = zip(*closes, strict=True)
    print(
        f"A close takes {statistics.median(waits):.2f} s (worst {max(waits):.2f} s), of which {statistics.median(work):.2f} s is this process's work."
    )


if __name__ == "__main__":
    with temporary_site():
        measure()
