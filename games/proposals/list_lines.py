"""A proposal as a line of a list, with what the reader can do about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from games.pages.visits import Visit
from games.proposals.models import Proposal, Status
from games.proposals.settings import CLOSES_EARLY_WHEN
from games.proposals.voting import expected_close
from games.proposals.voting.display import outcome_reasons


@dataclass
class Line:
    """A proposal in a list. The rest is for one whose vote is open."""

    proposal: Proposal
    label: str
    closes_at: datetime | None = None
    may_close_sooner: bool = False
    has_voted: bool = False
    may_vote: bool = False


def lines_of(seat: Visit, proposals: Iterable[Proposal]) -> list[Line]:
    lines = [Line(proposal, outcome_reasons.label_of(proposal)) for proposal in proposals]
    open_ones = [line for line in lines if line.proposal.is_open]
    if not open_ones:
        return lines
    closes = expected_close.expected_closes(seat.game, seat.now)
    member = seat.member if seat.is_member else None
    voted: set[int] = set()
    if member:
        voted.update(member.ballots.filter(proposal__status=Status.OPEN).values_list("proposal", flat=True))
    for line in open_ones:
        proposal = line.proposal
        line.closes_at = closes.get(proposal.number, proposal.closes_at)
        line.may_close_sooner = CLOSES_EARLY_WHEN in proposal.terms and line.closes_at == proposal.closes_at
        line.has_voted = proposal.pk in voted
        line.may_vote = member is not None and not proposal.is_too_new(member.joined_post)
    return lines
