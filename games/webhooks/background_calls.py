"""Calls to other sites. Each waits for its answer on a thread, so that django-q2's few workers stay free for deadlines."""

import logging
import threading
from collections.abc import Callable
from typing import Protocol

from django.db import connection

from games.webhooks.retries import Answer

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100
# The threads share one turn at the database, or each would open a connection of its own at once.
_recording = threading.Lock()


class Call(Protocol):
    def make(self) -> Answer:
        """It must not use the database."""

    def record(self, answer: Answer) -> None: ...


class BackgroundCalls:
    """One kind of call. Each kind has threads of its own, so that none can keep another waiting."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.free_threads: threading.Semaphore = threading.BoundedSemaphore(MOST_AT_ONCE)

    def start(self, begin: Callable[[], Call | None]) -> bool:
        """Whether a thread was free. Only then is `begin` asked for a call, and it may have none."""
        if not self.free_threads.acquire(blocking=False):
            return False
        started = False
        try:
            if call := begin():
                self.hand_to_a_thread(call)
                started = True
        finally:
            if not started:
                self.free_threads.release()
        return True

    def hand_to_a_thread(self, call: Call) -> None:
        threading.Thread(target=self._see_through, args=[call], name=self.name, daemon=True).start()

    def _see_through(self, call: Call) -> None:
        try:
            answer = call.make()
            with _recording:
                try:
                    call.record(answer)
                finally:
                    connection.close()
        except Exception:
            logger.exception("A call to %s was lost, and will be made again", call)
        finally:
            self.free_threads.release()
