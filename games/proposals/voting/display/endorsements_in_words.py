"""Whom each endorsing ballot follows, and what comes of it, for the pages."""

from games.pages.visits import Visit
from games.proposals.models import Choice, Proposal
from games.proposals.voting import endorsements
from games.proposals.voting.vote_counter import VoteCounter

COUNTS_AS = {Choice.YES: "yes", Choice.NO: "no", Choice.ABSTAIN: "an abstention"}


def members_to_endorse(seat: Visit) -> list[str]:
    others = seat.game.members.current().exclude(name=seat.name)
    return list(others.order_by("folded_name").values_list("name", flat=True))


def endorsement_lines(proposal: Proposal, counter: VoteCounter) -> list[str]:
    """Not for a vote that is still secret."""
    choices = counter.choices(proposal)
    by_voter = {ballot.member_id: ballot for ballot, _ in choices}
    endorsed = {ballot.member_id: ballot.endorses_id for ballot, _ in choices if ballot.endorses_id}
    has, counts = ("has not voted", "counts") if proposal.is_open else ("did not vote", "counted")
    ends = endorsements.ends_of_chains(endorsed)
    lines = []
    for ballot, choice in choices:
        if ballot.endorses is None:
            continue
        line = f"{ballot.member} endorses {ballot.endorses}"
        end = ends[ballot.member_id]
        if end is None:
            line += ", and the chain goes round in a circle"
        elif end in by_voter and by_voter[end].choice == Choice.FOLLOW:
            line += ", and so follows the leader"
        elif end == ballot.endorses_id:
            line += "" if end in by_voter else f", who {has}"
        elif end in by_voter:
            line += f", and so follows {by_voter[end].member}"
        else:
            line += f", and so follows someone who {has}"
        lines.append(f"{line}. That {counts} as {COUNTS_AS[Choice(choice)]}.")
    return lines
