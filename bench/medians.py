"""Timing several pieces of work against each other."""

import statistics
import time
from collections.abc import Callable, Mapping


def median_times(works: Mapping[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """In milliseconds. They take turns, so that a drift in the machine's speed falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(repeats):
        for name, work in works.items():
            began = time.perf_counter()
            work()
            times[name].append(1000 * (time.perf_counter() - began))
    return {name: statistics.median(each) for name, each in times.items()}
