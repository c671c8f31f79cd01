"""A turn that is too long for one transaction, such as the close of a large ballot.

Its tables are committed as it goes. Its posts, and all else that it holds in memory, wait in the game's row. A deadline
at the same instant, its sequel, takes them up again, so the game has the same posts however often the turn was suspended.
Meanwhile that deadline is overdue, so nobody can read the game or act in it.
"""

import copy
from typing import Any

from django.db.models import Min
from django.utils.module_loading import import_string

from games.engine.actions.turn import Turn
from games.engine.models import Deadline, Draw, Game, Post
from games.engine.summaries import SUMMARIES
from games.engine.time.deadlines import DeadlineKind

# The columns that a waiting row gets from its turn, or from being saved.
LEFT_OUT = ("id", "game_id", "at")


def leave_the_rest_to(sequel: DeadlineKind, turn: Turn, subject: str, label: str) -> None:
    """For a deadline, which then returns. The sequel has `Priority.SEQUEL` and `in_pause`, and begins with `resume`."""
    sequel.set(turn, subject, turn.now, label)
    # Others may be dated earlier, and be overdue still.
    first = turn.game.deadlines.filter(failed_post=None).aggregate(first=Min("at"))["first"]
    Deadline.objects.filter(game=turn.game, kind=sequel.name, subject=subject).update(at=min(first, turn.now))
    turn.is_suspended = True


def _columns(row: Post | Draw) -> dict[str, Any]:
    names = [column.attname for column in row._meta.concrete_fields]
    return {name: getattr(row, name) for name in names if name not in LEFT_OUT}


def suspend(turn: Turn) -> None:
    """In place of finishing it."""
    game = turn.game
    turn.write_stores()
    game.write_stores = None
    stores = []
    for store in turn.stores.values():
        stores.append([f"{type(store).__module__}.{type(store).__name__}", store.suspended()])
    game.suspended_turn = {
        "cause": turn.cause,
        "posts": [_columns(post) for post in turn.posts],
        "draws": [_columns(draw) for draw in turn.draws],
        "stale_summaries": sorted(turn.stale_summaries),
        "formula_faults": list(game.formula_faults.items()),
        "stores": stores,
        "share_done": turn.share_done,
    }
    game.formula_faults.clear()
    game.clock = max(game.clock, turn.now)


def _take_up_posts(turn: Turn, kept: dict[str, Any]) -> None:
    turn.posts = [Post(game=turn.game, at=turn.now, **columns) for columns in copy.deepcopy(kept["posts"])]
    turn.draws = [Draw(game=turn.game, **columns) for columns in kept["draws"]]
    turn.stale_summaries.update(kept["stale_summaries"])


def resume(turn: Turn) -> None:
    """If the suspended turn was interrupted, or the game has been imported since, this one begins with no post."""
    game = turn.game
    kept = game.suspended_turn
    if kept is None:
        return
    game.suspended_turn = None
    turn.cause = kept["cause"]
    _take_up_posts(turn, kept)
    game.formula_faults.update(kept["formula_faults"])
    for kind, state in kept["stores"]:
        turn.store(import_string(kind)).resume(state)


def take_the_posts(game: Game) -> Turn:
    """A turn that has the suspended one's posts, and nothing else of it."""
    kept = game.suspended_turn or {}
    game.suspended_turn = kept | {"posts": [], "draws": []}
    turn = Turn(game, game.clock, cause=kept["cause"], stale_summaries=set(SUMMARIES))
    _take_up_posts(turn, kept)
    return turn
