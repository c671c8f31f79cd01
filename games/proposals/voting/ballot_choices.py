"""What each of a proposal's ballots counts as."""

from collections.abc import Iterable

from games.proposals.models import Ballot, Choice, Proposal
from games.proposals.voting import endorsements

# Kept with a final tally, since the leader may change.
LED = "led"


def counted_as(proposal: Proposal, ballots: Iterable[Ballot], leader: int | None) -> dict[int, str]:
    """A yes, a no or an abstention, by the voter's key."""
    led = (proposal.final_tally or {}).get(LED)
    choices = {}
    followed = {}
    for ballot in ballots:
        choices[ballot.member_id] = ballot.choice
        if ballot.endorses_id:
            followed[ballot.member_id] = ballot.endorses_id
        elif ballot.choice == Choice.FOLLOW and led:
            choices[ballot.member_id] = led
        elif ballot.choice == Choice.FOLLOW and leader:
            followed[ballot.member_id] = leader
    return endorsements.resolved(choices, followed)
