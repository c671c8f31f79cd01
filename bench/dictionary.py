"""Measures Scrabble's dictionary: the time to load it, the memory that it adds, and the time of a look-up."""

import random
import resource
import statistics
import sys
import time

from scrabble.words import wordnet

LOOK_UPS = 20_000


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def seconds_for(word: str) -> float:
    began = time.perf_counter()
    wordnet.look_up(word)
    return time.perf_counter() - began


if __name__ == "__main__":
    before = peak_megabytes()
    loading = seconds_for("first")
    print(f"loading: {loading * 1000:.0f} ms, adding {peak_megabytes() - before:.1f} MB at its peak")
    chance = random.Random(0)
    words = [
        line.partition("\t")[0] + chance.choice(["", "s", "ed", "ing", "est", "zq"])
        for line in chance.sample(wordnet.lines(), LOOK_UPS)
    ]
    times = [seconds_for(word) * 1e6 for word in words]
    print(
        f"a look-up: median {statistics.median(times):.0f} µs, 99th percentile {statistics.quantiles(times, n=100)[-1]:.0f} µs"
    )
