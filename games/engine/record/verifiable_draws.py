"""Draws that anyone can check: the outcome follows from a secret whose hash was published beforehand."""

import hashlib
import hmac
import itertools
from collections.abc import Iterator, Sequence

from games.engine.record.hashes import canonical

# Commitments run this far ahead, so that each of the several draws of one action was fixed by an earlier post.
LOOKAHEAD = 8
# In a game whose scripts draw: enough for one run, and for all the triggers that it sets off.
WIDE_LOOKAHEAD = 400


def secret(seed: str, number: int) -> str:
    return hmac.new(bytes.fromhex(seed), str(number).encode(), hashlib.sha256).hexdigest()


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def commitments(seed: str, drawn: int, lookahead: int = LOOKAHEAD) -> list[str]:
    """Those of the next draws, after `drawn` have been made."""
    return [commitment(secret(seed, drawn + ahead)) for ahead in range(1, lookahead + 1)]


def pick(secret: str, options: Sequence[str], count: int) -> list[int]:
    """The positions of `count` different options, in the order drawn."""
    numbers = _numbers(hashlib.sha256(secret.encode() + canonical(list(options))).hexdigest())
    left = list(range(len(options)))
    # The remainder of a 256-bit number favours no option by anything that could be measured.
    return [left.pop(next(numbers) % len(left)) for _ in range(count)]


def _numbers(start: str) -> Iterator[int]:
    for step in itertools.count():
        yield int(hashlib.sha256(f"{start}:{step}".encode()).hexdigest(), 16)
