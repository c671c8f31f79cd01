"""Calls to other sites. Each waits for its answer on a thread, so that django-q2's few workers stay free for deadlines."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from games.webhooks import http_client
from games.webhooks.retries import Answer

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 100
# The threads share one turn at the database, or each would open a connection of its own at once.
_recording = threading.Lock()


class Request(NamedTuple):
    method: str
    url: str
    headers: dict[str, str]
    body: bytes

    def send(self, *, wants_body: bool = False) -> Answer:
        """It does not use the database."""
        allowed = settings.WEBHOOK_NETWORKS
        return http_client.post(self.url, self.headers, self.body, allowed, wants_body=wants_body, method=self.method)


@dataclass(frozen=True)
class Call:
    """One try at a request, and what is to be done with its answer."""

    # For the log, which must not hold the address.
    receiver: str
    request: Request = field(repr=False)
    record: Callable[[Answer], None]
    wants_body: bool = False

    def make(self) -> Answer:
        return self.request.send(wants_body=self.wants_body)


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
            logger.exception("A call to %s was lost, and will be made again", call.receiver)
        finally:
            self.free_threads.release()
