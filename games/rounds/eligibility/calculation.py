"""Who is eligible until when, and so when a round ends and who wins it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple


class Moment(NamedTuple):
    """An instant and a place within it, since a clock may stand still while several things happen.

    Periods end first. Then comes the hair's breadth that the rule which began the round has over the round's own
    start. Then come the posts, each followed by what falls just after it.
    """

    at: datetime
    place: int = 0

    @classmethod
    def of_post(cls, at: datetime, post: int) -> "Moment":
        return cls(at, 2 * post)

    @classmethod
    def after_post(cls, at: datetime, post: int) -> "Moment":
        return cls(at, 2 * post + 1)


@dataclass(frozen=True)
class Judged:
    """A fantasy rule that was found valid or invalid."""

    at: datetime
    post: int
    valid: bool
    extension: timedelta
    penalty: timedelta
    began_the_round: bool = False


@dataclass(frozen=True)
class End:
    moment: Moment
    winner: str | None
    tied: tuple[str, ...]


def eligible_until(opening_ends: datetime, rules: Iterable[Judged], resigned: Moment | None = None) -> Moment:
    """One member's eligibility, from their own rules in the order of posting."""
    until = opening = Moment(opening_ends)
    periods: list[Moment] = []
    for rule in rules:
        if Moment.of_post(rule.at, rule.post) >= until:
            continue
        if rule.valid:
            periods.append(Moment(rule.at + rule.extension, int(rule.began_the_round)))
        else:
            periods = [Moment(max(rule.at, end.at - rule.penalty), end.place) for end in periods]
        until = max(opening, *periods, Moment.after_post(rule.at, rule.post))
    return min(until, resigned) if resigned else until


def end_of_round(opening_ends: datetime, eligibility: Mapping[str, Moment]) -> End:
    """The first moment, from the end of the opening period, at which at most one member is eligible."""
    latest = sorted(eligibility.values(), reverse=True)
    moment = max([Moment(opening_ends), *latest[1:2]])
    last = tuple(name for name, until in eligibility.items() if until == latest[0])
    if last and latest[0] > moment:
        return End(moment, last[0], ())
    return End(moment, None, last)
