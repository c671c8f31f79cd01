"""The clock of a vote: when it closes, and what its close sets going."""

from collections import defaultdict
from datetime import datetime

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import DeadlineMoved
from games.engine.models import Due
from games.engine.text.words import capitalised
from games.engine.time.deadlines import DeadlineKind, Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.ledger.events import ValuesChanged
from games.proposals.events import Decided, VoteMoved
from games.proposals.models import Ballot, Proposal, Status
from games.proposals.procedure.holds import carry_out, release_one
from games.proposals.settings import (
    CLOSES_EARLY_WHEN,
    NEWCOMERS_VOTE,
    PROPOSALS,
    RESOLUTION,
    Resolution,
)
from games.proposals.vote_kinds import AMENDMENT, KINDS, Kind
from games.proposals.voting import expected_close, tally, vote_counter
from games.proposals.voting.display import outcome_reasons
from games.proposals.voting.outcomes import DECIDING, conclude, fix_the_tally, leave_to_a_keeper, show_status
from games.proposals.voting.vote_counter import VoteCounter

VOTING = DueKind("voting")


def keep_own_clock(turn: Turn, *proposals: Proposal) -> None:
    have_voted = defaultdict(list)
    for key, name in Ballot.objects.filter(proposal__in=proposals).values_list("proposal", "member__name"):
        have_voted[key].append(name)
    dues = []
    for proposal in proposals:
        due = Due(
            game=turn.game,
            kind=VOTING.name,
            subject=str(proposal.number),
            label=f"Vote on {proposal}",
            page=["proposal", proposal.number],
            since=turn.now,
            until=proposal.closes_at,
            joined_before=proposal.opened_post if proposal.terms.get(NEWCOMERS_VOTE) is False else None,
            excused=have_voted[proposal.pk],
        )
        dues.append(due)
    VOTING.rows(turn).filter(subject__in=[due.subject for due in dues]).delete()
    Due.objects.bulk_create(dues)
    time_the_close(turn, *proposals)


def closing_time(turn: Turn, proposal: Proposal, counter: VoteCounter) -> datetime:
    """As the ballots stand. For secret ones that would give them away, so it sets a time to count them again instead."""
    full = proposal.closes_at or turn.now
    opened = proposal.opened_at or turn.now
    when = vote_counter.worked_out(proposal, CLOSES_EARLY_WHEN)
    # Every vote is timed again after each post, and each has its own budget of steps.
    if when is None or counter.steps > limits.EARLY_CLOSE_STEPS:
        return full
    counted = counter.count(proposal)
    if proposal.is_secret:
        if look := tally.next_look(when, counted.hours_open, full - opened):
            label = f"The vote on {proposal} may close early"
            secret_count.set(turn, proposal.number, turn.after(opened, look), label, sequence=proposal.number)
        return opened if when.holds(vars(counted)) else full
    early = tally.closes_early_after(counted, when, full - opened)
    return full if early is None else min(full, turn.after(opened, early))


# Just before the votes, so that one which it closes keeps its place among them.
@deadline(Priority.VOTES - 1, needs=PROPOSALS)
def secret_count(turn: Turn, number: str) -> None:
    if proposal := turn.game.proposals.filter(number=int(number), status=Status.OPEN).first():
        time_the_close(turn, proposal)


def time_the_close(turn: Turn, *proposals: Proposal) -> None:
    alone = [each for each in proposals if not each.on_ballot]
    queued = [each for each in alone if expected_close.is_queued(each)]
    queue = expected_close.queue_of(turn.game) if queued else []
    behind = {each.number for each in queued if queue and each != queue[0]}
    if behind:
        vote_closes.cancel(turn, *behind)
    _set_the_clocks(turn, [each for each in alone if each.number not in behind])
    if any(CLOSES_EARLY_WHEN in each.terms for each in queue):
        show_the_queues_closes(turn, queue)
    # Timing one vote of a ballot times them all.
    if on_the_ballot := [each for each in proposals if each.on_ballot]:
        turn.emit(VoteMoved(on_the_ballot[0]))


def _clock_of(proposal: Proposal) -> DeadlineKind:
    return keepers_vote_closes if KINDS[proposal.kind].beyond_keepers else vote_closes


def _set_the_clocks(turn: Turn, proposals: list[Proposal]) -> None:
    if len(proposals) > 1 and any(CLOSES_EARLY_WHEN in each.terms for each in proposals):
        # They are read afresh, so that the caller's are not left holding ballots that may change.
        fresh = turn.game.proposals.filter(pk__in=[each.pk for each in proposals]).defer("text", "html")
        proposals = list(fresh.order_by("number").prefetch_related("ballots", "changes"))
    counter = VoteCounter(turn.game, turn.now)
    deadlines = defaultdict(list)
    early = {}
    for proposal in proposals:
        at = closing_time(turn, proposal, counter)
        deadlines[_clock_of(proposal)].append((proposal.number, at, f"The vote on {proposal} closes", proposal.number))
        if CLOSES_EARLY_WHEN in proposal.terms and not proposal.is_secret:
            early[proposal.number] = max(at, turn.game.paused_at or turn.now)
    for clock, each in deadlines.items():
        clock.set_each(turn, each)
    _ask_for_votes_until(turn, early)


def show_the_queues_closes(turn: Turn, queue: list[Proposal]) -> None:
    head = queue[0]
    clock = turn.game.deadlines.filter(kind=vote_closes.name, subject=str(head.number)).first()
    if clock and not head.is_secret:
        head_closes = clock.at
    else:
        head_closes = head.closes_at or turn.now
    _ask_for_votes_until(turn, expected_close.closes_behind_the_head(turn.game, turn.now, queue, head_closes))


def _ask_for_votes_until(turn: Turn, closes: dict[int, datetime]) -> None:
    """So that what is due from a member, and their reminder, go by the time that they really have."""
    dues = VOTING.rows(turn).filter(subject__in=[str(number) for number in closes])
    moved = [due for due in dues if due.until != closes[int(due.subject)]]
    for due in moved:
        due.until = closes[int(due.subject)]
    Due.objects.bulk_update(moved, ["until"])


def stop_clock(turn: Turn, *proposals: Proposal) -> None:
    for clock in {_clock_of(each) for each in proposals}:
        clock.cancel(turn, *(each.number for each in proposals))
    VOTING.rows(turn).filter(subject__in=[str(each.number) for each in proposals]).delete()


@deadline(Priority.VOTES)
def vote_closes(turn: Turn, number: str) -> None:
    proposal = turn.game.proposals.prefetch_related("ballots").get(number=int(number))
    counter = VoteCounter(turn.game, turn.now)
    outcome = take_count(turn, proposal, counter)
    name = capitalised(str(proposal))
    figures = vote_counter.in_words(counter.count(proposal))
    if proposal.terms.get(RESOLUTION) is Resolution.MANUAL:
        turn.announce(f"The vote on {proposal} is closed, with {figures}. A keeper will declare the outcome.")
        stop_clock(turn, proposal)
        leave_to_a_keeper(turn, proposal, outcome)
        move_the_queue_up(turn, KINDS[proposal.kind])
    else:
        verdict = "fails for want of a quorum" if outcome is Status.NO_QUORUM else f"is {outcome}"
        post = turn.announce(f"{name} {verdict}, with {figures}.")
        post.badge = outcome.label.lower()
        if why := outcome_reasons.count_explained(proposal, counter.count(proposal)):
            turn.note(why)
        decide(turn, proposal, outcome, counter)


@deadline(Priority.VOTES, in_pause=True)
def keepers_vote_closes(turn: Turn, number: str) -> None:
    vote_closes.settle(turn, number)


def _forecast_the_queue_again(turn: Turn, _: DeadlineMoved) -> None:
    if queue := expected_close.queue_of(turn.game):
        show_the_queues_closes(turn, queue)


OWN_CLOSE = TimeColumn("closes_at", running=lambda game: game.proposals.filter(status=Status.OPEN, on_ballot=None))
tie_to_deadline(vote_closes, OWN_CLOSE, due=VOTING, after_move=_forecast_the_queue_again)
tie_to_deadline(keepers_vote_closes, OWN_CLOSE, due=VOTING)


def take_count(turn: Turn, proposal: Proposal, counter: VoteCounter) -> Status:
    """The caller saves the proposal."""
    if CLOSES_EARLY_WHEN in proposal.terms:
        secret_count.cancel(turn, proposal.number)
    return fix_the_tally(turn, proposal, counter)


def decide(
    turn: Turn, proposal: Proposal, outcome: Status, counter: VoteCounter | None = None, *, as_of: int | None = None
) -> None:
    """`as_of` is for a correction: the post that first decided it."""
    counter = counter or VoteCounter(turn.game, turn.now)
    if proposal.final_tally is None:
        take_count(turn, proposal, counter)
    stop_clock(turn, proposal)
    for line in conclude(turn, [(proposal, outcome)], counter, as_of)[proposal.number]:
        turn.note(f"{line}.")
    proposal.save(update_fields=DECIDING)
    show_status(turn, proposal)
    carry_out(turn, proposal)
    while release_one(turn):
        pass
    move_the_queue_up(turn, KINDS[proposal.kind])
    turn.emit(Decided(proposal))
    paid = turn.game.members.filter(name__in=[name for name, *_ in proposal.awards])
    turn.emit(ValuesChanged(None if outcome is Status.ADOPTED else list(paid)))


def move_the_queue_up(turn: Turn, kind: Kind) -> None:
    if kind.name != AMENDMENT or not turn.runs(PROPOSALS):
        return
    if queue := expected_close.queue_of(turn.game):
        time_the_close(turn, queue[0])
