"""How the web server's threads are shared out. Each game has a lane, and no lane can have more than a few of them."""

import asyncio
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

# Each may open a database connection.
THREADS = 8
# One may be waiting for a job while the other serves pages.
THREADS_A_LANE = 2
PART_OF_THE_SITE = re.compile(r"(?:/api/v1)?/(games/[^/]+|[^/]*)")


def lane_of(environ: Mapping[str, Any]) -> str:
    """Outside the games, each visitor has a lane in each part of the site."""
    found = PART_OF_THE_SITE.match(environ["PATH_INFO"])
    part = found[1] if found else ""
    if part.startswith("games/"):
        return part
    visitor = environ.get("HTTP_AUTHORIZATION") or environ.get("HTTP_COOKIE", "")
    return f"{part} {visitor}"


class Lanes:
    """For one event loop."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        # A lane is forgotten when no request is in it.
        self._lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def named(self, name: str) -> asyncio.Semaphore:
        return self._lanes.setdefault(name, asyncio.Semaphore(THREADS_A_LANE))

    async def run(self, work: Callable[[], T]) -> T:
        """The caller holds a place in a lane. So each busy lane has its turn at the threads."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
