"""When each open vote will close if no ballot changes. A proposal's own `closes_at` is only the latest that it can."""

from dataclasses import replace
from datetime import datetime

from django.db.models import prefetch_related_objects

from games.engine.models import Game
from games.proposals.models import Proposal, Status
from games.proposals.settings import CLOSES_EARLY_WHEN, SCHEDULE, Schedule
from games.proposals.voting import tally
from games.proposals.voting.vote_counter import VoteCounter, worked_out

# The kinds of deadline, whose names the export format fixes.
VOTE_CLOSES = "vote-closes"
BALLOT_CLOSES = "ballot-closes"
# Each ballot cast works the queue's forecast out again, so it looks only this far along it.
QUEUE_FORECAST = 10


def is_queued(proposal: Proposal) -> bool:
    return proposal.terms.get(SCHEDULE) is Schedule.QUEUE


def _open_votes(game: Game) -> list[Proposal]:
    """By the opening of their votes, so that an author cannot hold up the rest of a queue by editing."""
    return list(game.proposals.filter(status=Status.OPEN).defer("text", "html").order_by("opened_post", "number"))


def queue_of(game: Game) -> list[Proposal]:
    return [proposal for proposal in _open_votes(game) if is_queued(proposal)]


def expected_closes(game: Game, now: datetime) -> dict[int, datetime]:
    """By number. A secret vote is given its full period, since any other time would hint at its count."""
    votes = _open_votes(game)
    clocks = game.deadlines.filter(kind__in=[VOTE_CLOSES, BALLOT_CLOSES]).values_list("subject", "at")
    timed = dict(clocks) if any(CLOSES_EARLY_WHEN in proposal.terms for proposal in votes) else {}
    closes = {}
    for proposal in votes:
        latest = proposal.closes_at or now
        subject = "" if proposal.on_ballot else str(proposal.number)
        if not proposal.is_secret:
            latest = min(latest, timed.get(subject, latest))
        closes[proposal.number] = latest
    queue = [proposal for proposal in votes if is_queued(proposal)]
    if queue and timed:
        closes |= closes_behind_the_head(game, now, queue, closes[queue[0].number])
    return closes


def closes_behind_the_head(
    game: Game, now: datetime, queue: list[Proposal], head_closes: datetime
) -> dict[int, datetime]:
    """Each waits for those ahead of it, and then for its own formula."""
    waiting = queue[1:QUEUE_FORECAST]
    counter = VoteCounter(game, now)
    prefetch_related_objects(waiting, "ballots", "changes")
    closes = {}
    turn_comes = head_closes
    for proposal in waiting:
        closes[proposal.number] = _close_from(turn_comes, proposal, counter)
        turn_comes = max(turn_comes, closes[proposal.number])
    return closes


def _close_from(turn_comes: datetime, proposal: Proposal, counter: VoteCounter) -> datetime:
    opened = proposal.opened_at or counter.now
    latest = proposal.closes_at or counter.now
    pauses = counter.game.pauses
    when = worked_out(proposal, CLOSES_EARLY_WHEN)
    if when is None or proposal.is_secret or latest <= turn_comes:
        return latest
    open_for = pauses.to_play(turn_comes) - pauses.to_play(opened)
    counted = replace(counter.count(proposal), hours_open=tally.hours(open_for))
    early = tally.closes_early_after(counted, when, latest - opened)
    if early is None:
        return latest
    earliest = max(turn_comes, pauses.after(opened, early))
    return min(latest, earliest)
