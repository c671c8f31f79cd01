"""What is written down when a vote ends: its tally, its outcome and its scores."""

from collections import defaultdict

from games.engine.actions.turn import Turn
from games.engine.record import facts
from games.ledger import amounts
from games.ledger.store import store_of
from games.proposals.events import Deciding
from games.proposals.models import Ballot, Proposal, Status
from games.proposals.voting import ballot_choices, vote_counter
from games.proposals.voting.scores import Scorer
from games.proposals.voting.vote_counter import VoteCounter
from games.proposals.voting.weights import is_weighed

DECIDING = [
    "status",
    "decided_post",
    "final_tally",
    "counted_as",
    "closes_at",
    "sealed_posts",
    "awards",
    "stored_terms",
]


def show_status(turn: Turn, *proposals: Proposal) -> None:
    posts = defaultdict(list)
    for proposal in proposals:
        if proposal.author_id:
            posts[Status(proposal.status).label.lower()].append(proposal.post)
    for badge, numbers in posts.items():
        turn.mark_each(numbers, badge=badge)


def fix_the_tally(turn: Turn, proposal: Proposal, counter: VoteCounter) -> Status:
    """Fixes the tally with the weights that made it, and opens the sealed ballots. The caller saves the proposal."""
    if proposal.is_secret:
        # It shows the proposal's own formulas that they may now read who voted how.
        turn.game.proposals.filter(pk=proposal.pk).update(final_tally={})
    counted = counter.count(proposal)
    led = counter.led(proposal)
    weighed = [ballot for ballot in proposal.ballots.all() if is_weighed(proposal)]
    for ballot in weighed:
        weight = counter.weight(proposal, ballot)
        ballot.millionths = None if weight is None else amounts.scaled(weight)
    Ballot.objects.bulk_update(weighed, ["millionths"])
    proposal.final_tally = counted.stored()
    proposal.closes_at = min(turn.now, proposal.closes_at or turn.now)
    proposal.final_tally[ballot_choices.LED] = led
    _vouch_for_the_count(turn, proposal)
    return vote_counter.outcome_of(proposal, counted) if proposal.stored_terms else Status.REJECTED


def _vouch_for_the_count(turn: Turn, proposal: Proposal) -> None:
    cast = sorted([each.post, each.choice, each.millionths or 0] for each in proposal.ballots.all())
    turn.vouch(facts.COUNT, proposal.number, facts.digest(proposal.final_tally, cast))


def unseal(turn: Turn, *proposals: Proposal) -> None:
    if posts := {number for proposal in proposals for number in proposal.sealed_posts}:
        # One post can hold ballots on others too, which stay secret.
        others = turn.game.proposals.filter(status=Status.OPEN).exclude(pk__in=[each.pk for each in proposals])
        posts.difference_update(*others.values_list("sealed_posts", flat=True))
        turn.game.posts.filter(number__in=posts).update(sealed=False, changed_by=turn.post.number)
    for proposal in proposals:
        proposal.sealed_posts = []


def leave_to_a_keeper(turn: Turn, proposal: Proposal, outcome: Status) -> None:
    proposal.status = Status.WAITING
    proposal.counted_as = outcome
    unseal(turn, proposal)
    proposal.save(update_fields=DECIDING)
    show_status(turn, proposal)


def conclude(
    turn: Turn, decided: list[tuple[Proposal, Status]], counter: VoteCounter, as_of: int | None = None
) -> dict[int, list[str]]:
    """Scores them under today's settings, and gives each one's arithmetic by number. The caller saves them."""
    for proposal, outcome in decided:
        proposal.status = outcome
        proposal.counted_as = ""
        proposal.decided_post = turn.post.number
        turn.vouch(facts.OUTCOME, proposal.number, outcome.value)
        unseal(turn, proposal)
    turn.emit(Deciding([proposal for proposal, _ in decided]))
    store = store_of(turn)
    with store.unreported():
        scorer = Scorer(store, counter, [proposal for proposal, _ in decided], as_of)
        return {proposal.number: scorer.score(proposal) for proposal, _ in decided}
