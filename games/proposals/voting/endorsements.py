"""What a ballot counts as, where it may follow another member's. Members go by their keys."""

from collections.abc import Mapping

OWN_CHOICES = ("yes", "no", "abstain")
ABSTAIN = "abstain"


def ends_of_chains(followed: Mapping[int, int]) -> dict[int, int | None]:
    """For each who follows another, the member at the end of their chain. One that runs into a circle has None."""
    ends: dict[int, int | None] = {}
    for voter in followed:
        chain = set()
        at = voter
        while at in followed and at not in ends and at not in chain:
            chain.add(at)
            at = followed[at]
        end = None if at in chain else ends.get(at, at)
        ends |= dict.fromkeys(chain, end)
    return ends


def resolved(choices: Mapping[int, str], followed: Mapping[int, int]) -> dict[int, str]:
    """Each voter's yes, no or abstention. A chain that ends at no ballot, or in a circle, abstains."""
    ends = ends_of_chains(followed)
    counted = {}
    for voter in choices:
        end = ends.get(voter, voter)
        choice = ABSTAIN if end is None else choices.get(end, ABSTAIN)
        counted[voter] = choice if choice in OWN_CHOICES else ABSTAIN
    return counted
