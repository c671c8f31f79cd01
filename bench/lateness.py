"""How late the worker posts the results of many games' deadlines, with nobody visiting.

`python -m bench.lateness [GAMES]`. Each deadline closes a vote of three members and enacts a rule.
"""

import statistics
import sys
import time
from datetime import datetime, timedelta
from typing import Any

from bench.hosting import PATIENCE_SECONDS, serving, temporary_site

GAMES = 1000
TARGET_SECONDS = 5
SPREADS = {"minute": 60, "second": 1}
POLL_SECONDS = 0.1


def games_with_open_votes(count: int) -> list[int]:
    """Each has a proposal for every spread."""
    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    members = [door.Caller(User.named_or_new(name)) for name in ("ada", "bob", "cy")]
    proposal = {
        "title": "Hats",
        "text": "Why not?",
        "changes": [{"kind": "enact", "title": "Hats", "text": "Wear one."}],
    }

    def one(number: int) -> int:
        game = found(members[0], {"name": f"Game {number}", "preset": "blank"})
        for member in members:
            door.act(game, member, ACTIONS["join"], {})
        for _ in SPREADS:
            made = door.act(game, members[0], ACTIONS["propose"], proposal).result["number"]
            door.act(game, members[1], ACTIONS["vote"], {"proposal": made, "choice": "yes"})
        return game.pk

    return [one(number) for number in range(count)]


def move_the_close(game_id: int, proposal: int, at: datetime) -> None:
    from games.engine.actions.game_lock import finish, locked
    from games.engine.actions.turn import Turn

    with locked(game_id) as game:
        game.deadlines.filter(kind="vote-closes", subject=proposal).update(at=at)
        finish(Turn(game, game.now(), deadlines_moved=True))


def lateness(games: list[int], proposal: int, spread: int, head_start: float) -> list[float]:
    """A result counts as posted when this process sees it committed, which adds up to one poll."""
    from django.utils import timezone

    from games.engine.models import Game
    from games.proposals.models import Proposal

    first = timezone.now() + timedelta(seconds=head_start)
    due = {game: first + timedelta(seconds=spread * place / len(games)) for place, game in enumerate(games)}
    for game, at in due.items():
        move_the_close(game, proposal, at)
    if timezone.now() > first:
        raise RuntimeError("Moving the deadlines took so long that the first has passed. The machine is too busy.")
    late: list[float] = []
    while due:
        time.sleep(POLL_SECONDS)
        asked = timezone.now()
        overdue = set(Game.objects.filter(next_deadline_at__lte=asked).values_list("pk", flat=True))
        for game in [game for game, at in due.items() if at <= asked and game not in overdue]:
            late.append((timezone.now() - due.pop(game)).total_seconds())
        if asked > first + timedelta(seconds=5 * PATIENCE_SECONDS):
            raise RuntimeError(f"{len(due)} deadlines were never settled.")
    if Proposal.objects.filter(number=proposal, status="adopted").count() != len(games):
        raise RuntimeError("Some votes were settled without being adopted.")
    return late


def measure(count: int = GAMES) -> dict[str, dict[str, Any]]:
    """Seconds late, for each spread. Inside `temporary_site`."""
    began = time.monotonic()
    games = games_with_open_votes(count)
    # Moving a deadline is a small part of making its game.
    head_start = 10 + (time.monotonic() - began) / 6
    figures = {}
    with serving():
        for proposal, (name, spread) in enumerate(SPREADS.items(), 1):
            late = lateness(games, proposal, spread, head_start)
            in_time = sum(each <= TARGET_SECONDS for each in late)
            figures[name] = {"median": statistics.median(late), "worst": max(late), "in_time": in_time}
    return figures


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else GAMES
    with temporary_site():
        for name, late in measure(count).items():
            print(
                f"{count:,} games with deadlines in one {name}: median {late['median']:.2f} s late, "
                f"worst {late['worst']:.2f} s, {late['in_time']:,} within {TARGET_SECONDS} s."
            )


if __name__ == "__main__":
    main()
