"""Counting a vote."""

import bisect
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from fractions import Fraction

from games.language.formulas import Formula

MEANINGS = {
    "yes": "the yes votes, weighted",
    "no": "the no votes, weighted",
    "abstain": "the abstentions, weighted",
    "ballots": "the members who have cast a ballot, abstentions included",
    "members": "the members who may vote on it",
    "active": "the members who may vote on it and are neither on holiday nor inactive",
    "active_yes": "the active members who have voted yes",
    "active_no": "the active members who have voted no",
    "hours_open": "the hours since the vote opened",
    "number": "the proposal's number",
    "circuit": "the circuit of turns, from 1",
    "to_mutable": "1 if it makes a rule mutable, and otherwise 0",
}
NAMES = tuple(MEANINGS)
HOUR = timedelta(hours=1)
EVEN_LOOKS = 16
MOST_WEIGHT = 10**9


@dataclass(frozen=True)
class Tally:
    yes: Fraction
    no: Fraction
    abstain: Fraction
    ballots: Fraction
    members: Fraction
    active: Fraction
    active_yes: Fraction
    active_no: Fraction
    hours_open: Fraction
    number: Fraction
    circuit: Fraction
    to_mutable: Fraction

    @classmethod
    def of(cls, values: Mapping[str, Fraction | int | str]) -> "Tally":
        return cls(**{name: Fraction(values.get(name, 0)) for name in NAMES})

    def stored(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items()}


def hours(duration: timedelta) -> Fraction:
    return Fraction(duration // timedelta.resolution, HOUR // timedelta.resolution)


def outcome(tally: Tally, thresholds: list[Formula], quorum: Formula | None) -> str:
    if quorum and not quorum.holds(vars(tally)):
        return "no_quorum"
    return "adopted" if all(threshold.holds(vars(tally)) for threshold in thresholds) else "rejected"


def looks(when: Formula, first: int, last: int) -> list[int]:
    """Seconds at which to try it. It can only turn near a number that it names, or by growing, which the even looks catch."""
    named = set()
    for number in re.findall(r"[0-9]*\.?[0-9]+", when.text):
        seconds = int(Fraction(number) * 3600)
        named |= {seconds, seconds + 1}
    even = {first + (last - first) * look // EVEN_LOOKS for look in range(1, EVEN_LOOKS + 1)}
    return sorted(seconds for seconds in named | even if first < seconds <= last)


def next_look(when: Formula, hours_open: Fraction, period: timedelta) -> timedelta | None:
    """How long after its opening a secret vote is next counted. It does not depend on the ballots, so it can be shown."""
    last = int(period.total_seconds())
    if "hours_open" in when.names:
        for seconds in looks(when, 0, last):
            if hours_open * 3600 < seconds < last:
                return timedelta(seconds=seconds)
    return None


def closes_early_after(tally: Tally, when: Formula, period: timedelta) -> timedelta | None:
    """How long after its opening the vote closes early, if no ballot changes. Zero stands for at once."""
    if when.holds(vars(tally)):
        return timedelta(0)
    if "hours_open" not in when.names:
        return None

    def holds(seconds: int) -> bool:
        return when.holds(vars(replace(tally, hours_open=Fraction(seconds, 3600))))

    first = int(tally.hours_open * 3600)
    for found in looks(when, first, int(period.total_seconds())):
        if holds(found):
            while found - first > 1:
                middle = (first + found) // 2
                if holds(middle):
                    found = middle
                else:
                    first = middle
            return timedelta(seconds=found)
        first = found
    return None


def yeses_needed(tally: Tally, thresholds: list[Formula], quorum: Formula | None) -> int | None:
    """How many more yes votes, of weight 1, would carry it. None if those who have yet to vote are too few."""
    for more in range(int(tally.members - tally.ballots) + 1):
        then = replace(tally, yes=tally.yes + more, active_yes=tally.active_yes + more, ballots=tally.ballots + more)
        if outcome(then, thresholds, quorum) == "adopted":
            return more
    return None


def ballots_needed(tally: Tally, quorum: Formula | None) -> int | None:
    """How many more ballots would make a quorum. None if ballots alone would not, or too few have yet to vote."""
    for more in range(int(tally.members - tally.ballots) + 1):
        if quorum is None or quorum.holds(vars(replace(tally, ballots=tally.ballots + more))):
            return more
    return None


def weight_needed(tally: Tally, thresholds: list[Formula]) -> int | None:
    """The least whole weight of further yes votes that would meet the thresholds, if weight alone would."""

    def is_enough(more: int) -> bool:
        return outcome(replace(tally, yes=tally.yes + more), thresholds, None) == "adopted"

    if is_enough(0):
        return 0
    if not is_enough(MOST_WEIGHT):
        return None
    return bisect.bisect_left(range(MOST_WEIGHT), True, key=is_enough)
