"""What to do after a try at a delivery, to a webhook or to a device."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, auto

# The schedule that Standard Webhooks suggests.
WAITS = [
    timedelta(seconds=5),
    timedelta(minutes=5),
    timedelta(minutes=30),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]
# Longer than any try can take.
LOST_AFTER = timedelta(minutes=2)
NO_WAIT = timedelta(0)


@dataclass(frozen=True)
class Answer:
    """With no status, `fault` says why there was none. Headers' names are in lower case."""

    status: int | None = None
    fault: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


class Step(Enum):
    DONE = auto()
    RETRY = auto()
    # This message will never be taken, and must not hold up the next.
    SKIP = auto()
    STOP = auto()


@dataclass(frozen=True)
class RetryPolicy:
    """How one kind of receiver's answers are taken."""

    # After the first failure, the second, and so on. The last is repeated.
    waits: Sequence[timedelta]
    # Statuses by which it refuses one message for good.
    refused: Collection[int]
    # Statuses by which it says that it is no more.
    gone: Collection[int]
    # How long it may go on failing before it is taken to be gone.
    patience: timedelta = timedelta.max

    def next_step(
        self, answer: Answer, *, tries: int, now: datetime, failing_for: timedelta = NO_WAIT
    ) -> tuple[Step, timedelta]:
        """The step, and how long to leave the receiver alone."""
        status = answer.status or 0
        if 200 <= status < 300:
            spent = answer.headers.get("x-ratelimit-remaining") == "0"
            return Step.DONE, _seconds(answer.headers.get("x-ratelimit-reset-after")) if spent else NO_WAIT
        if status in self.refused:
            return Step.SKIP, NO_WAIT
        if status in self.gone or failing_for >= self.patience:
            return Step.STOP, NO_WAIT
        asked = _asked_wait(answer, now)
        if status == 429 and asked:
            return Step.RETRY, max(asked, timedelta(seconds=1))
        return Step.RETRY, max(asked, self.waits[min(tries, len(self.waits)) - 1])


WEBHOOK = RetryPolicy(WAITS, refused={413}, gone={410}, patience=timedelta(days=3))
DISCORD = RetryPolicy(WAITS, refused={400, 413}, gone={401, 404, 410}, patience=WEBHOOK.patience)
# A push is kept for only a day, so it never waits for more than half an hour. A device outlasts any outage.
PUSH = RetryPolicy(WAITS[:3], refused={413}, gone={404, 410})


def _asked_wait(answer: Answer, now: datetime) -> timedelta:
    """Discord's own figure, or else the header's, in seconds or as a date."""
    header = answer.headers.get("retry-after", "")
    try:
        return _seconds(json.loads(answer.body)["retry_after"])
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    try:
        return _seconds(header) or _seconds((parsedate_to_datetime(header) - now).total_seconds())
    except (ValueError, TypeError, OverflowError):
        return NO_WAIT


def _seconds(given: str | float | None) -> timedelta:
    try:
        seconds = float(given or 0)
    except (ValueError, OverflowError):
        return NO_WAIT
    return timedelta(seconds=min(seconds, WAITS[-1].total_seconds())) if 0 < seconds < math.inf else NO_WAIT
