"""A scene sets a site up while its server is stopped, and then gives what is to be done to the running server."""

import contextlib
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from bench.hosting import Server

if TYPE_CHECKING:
    from games.engine.models import Game

T = TypeVar("T")
# It says in a few words what came of it, and raises if that is not what should have.
Disturbance = Callable[[Server], str]
SCENES: dict[str, Callable[[], Disturbance]] = {}
PIECE_BYTES = 65_536
KEPT_BYTES = 1_000_000
PATIENCE_SECONDS = 600


def scene(set_up: Callable[[], Disturbance]) -> Callable[[], Disturbance]:
    """Its module is named `…_scenes`. The first line of its docstring is its title."""
    SCENES[set_up.__name__] = set_up
    return set_up


def new_game(keeper: str, preset: str = "blank", **asked: Any) -> "Game":
    from games.engine.actions.door import Caller
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    return found(
        Caller(User.named_or_new(keeper), rate_limited=False), {"name": "Next door", "preset": preset, **asked}
    )


def does(game: "Game", account: str, action: str, /, play_as: str | None = None, **data: Any) -> Any:
    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from nomicsite.accounts.models import User

    caller = door.Caller(User.named_or_new(account), play_as, rate_limited=False)
    return door.act(game, caller, ACTIONS[action], data).result


def token_of(account: str) -> str:
    from nomicsite.accounts.models import User
    from nomicsite.accounts.tokens import new_token

    return new_token(User.named_or_new(account), "Benchmark")


@dataclass(frozen=True)
class Reply:
    status: int
    size: int
    # No more than its first megabyte.
    body: bytes


def ask(server: Server, path: str, data: Any = None, token: str = "") -> Reply:
    """A GET, or with data a POST of JSON. Bytes are sent as they are."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    with contextlib.closing(server.connect()) as link:
        link.timeout = PATIENCE_SECONDS
        if data is None:
            link.request("GET", path, headers=headers)
        else:
            link.request("POST", path, data if isinstance(data, bytes) else json.dumps(data), headers)
        response = link.getresponse()
        body = response.read(KEPT_BYTES)
        size = len(body)
        while piece := response.read(PIECE_BYTES):
            size += len(piece)
    return Reply(response.status, size, body)


def at_once(works: Sequence[Callable[[], T]]) -> list[T]:
    with ThreadPoolExecutor(len(works)) as threads:
        return list(threads.map(lambda work: work(), works))


def statuses(replies: Sequence[Reply], expected: Sequence[int]) -> str:
    """As "3 of 200, 1 of 429". The first that is expected must have come at least once."""
    got = [reply.status for reply in replies]
    if expected[0] not in got or set(got) - set(expected):
        odd = next((reply for reply in replies if reply.status not in expected), replies[0])
        raise RuntimeError(f"The answers were {sorted(set(got))}: {odd.body[:300]!r}")
    return ", ".join(f"{got.count(status)} of {status}" for status in sorted(set(got)))
