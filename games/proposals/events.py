from dataclasses import dataclass

from games.proposals.models import Proposal


@dataclass(frozen=True)
class VoteMoved:
    """A ballot was cast on a proposal whose close belongs to its schedule and not to itself."""

    proposal: Proposal


@dataclass(frozen=True)
class Deciding:
    """These have their outcomes, and have been neither scored nor carried out."""

    proposals: list[Proposal]


@dataclass(frozen=True)
class Decided:
    """One is decided by itself, and not with a whole ballot. All that follows from it is done."""

    proposal: Proposal
