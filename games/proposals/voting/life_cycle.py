"""A vote from its opening to its outcome."""

from datetime import datetime

from django.db.models import Max

from games.engine.actions.turn import Turn
from games.engine.events import DeadlineMoved
from games.engine.models import Due
from games.engine.record import facts
from games.engine.text import markup
from games.engine.text.words import capitalised, stamp
from games.engine.time.deadlines import DeadlineKind, Priority, deadline
from games.engine.time.dues import DueKind
from games.engine.time.running_times import TimeColumn, tie_to_deadline
from games.ledger import amounts
from games.ledger.events import ValuesChanged
from games.ledger.store import store_of
from games.proposals.events import Decided, Deciding, VoteMoved
from games.proposals.models import Ballot, Choice, Proposal, Status
from games.proposals.settings import (
    AUTHORS_VOTE,
    CLOSES_EARLY_WHEN,
    FIRST_NUMBER,
    NEWCOMERS_VOTE,
    PROPOSALS,
    RESOLUTION,
    WEIGHT,
    Resolution,
)
from games.proposals.vote_kinds import AMENDMENT, KINDS, Kind
from games.proposals.voting import expected_close, outcome_reasons, tally, vote_counter
from games.proposals.voting.scores import Scorer
from games.proposals.voting.vote_counter import VoteCounter

VOTING = DueKind("voting")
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


def enter(turn: Turn, kind: Kind, title: str, text: str, number: int | None = None) -> Proposal:
    """Makes a proposal. One that comes with its own number is from elsewhere, and has no author."""
    return turn.game.proposals.create(
        number=number or _next_number(turn),
        kind=kind.name,
        author=None if number else turn.member,
        post=turn.post.number,
        title=title,
        text=text,
        html=markup.rendered(text, turn.game),
    )


def _next_number(turn: Turn) -> int:
    last: int = turn.game.proposals.aggregate(last=Max("number", default=0))["last"]
    return max(last + 1, turn.settings.get(FIRST_NUMBER) or 1)


def show_status(turn: Turn, proposal: Proposal) -> None:
    if proposal.author_id:
        turn.mark(proposal.post, badge=Status(proposal.status).label.lower())


def open_vote(turn: Turn, proposal: Proposal, ballot: tuple[int, datetime] | None = None) -> None:
    """On a ballot, given as its number and its close, the schedule keeps the clock."""
    kind = KINDS[proposal.kind]
    was_queued = proposal.is_open and expected_close.is_queued(proposal)
    terms = kind.terms_under(kind.goes_by(turn))
    proposal.terms = terms
    if kind.beyond_keepers:
        own_close = turn.now + terms[kind.period]
    else:
        own_close = turn.in_(terms[kind.period])
    proposal.on_ballot, proposal.closes_at = ballot or (None, own_close)
    proposal.status = Status.OPEN
    proposal.stored_terms = terms.rows
    proposal.opened_at = turn.now
    proposal.opened_post = turn.post.number
    proposal.save(update_fields=["on_ballot", "closes_at", "status", "stored_terms", "opened_at", "opened_post"])
    turn.vouch(facts.OPENING, proposal.number, facts.digest(proposal.opened_post, proposal.stored_terms))
    if terms.get(AUTHORS_VOTE) and proposal.author and proposal.author.is_member:
        assumed = {"choice": Choice.YES, "post": turn.post.number, "assumed": True}
        Ballot.objects.get_or_create(proposal=proposal, member=proposal.author, defaults=assumed)
    show_status(turn, proposal)
    if was_queued:
        move_the_queue_up(turn, kind)
    if not ballot:
        keep_own_clock(turn, proposal)
        if proposal.author_id:
            or_sooner = ", or sooner" if CLOSES_EARLY_WHEN in terms else ""
            turn.note(f"The vote closes at {stamp(own_close)}{or_sooner}.")


def keep_own_clock(turn: Turn, proposal: Proposal) -> None:
    joined_before = proposal.opened_post if proposal.terms.get(NEWCOMERS_VOTE) is False else None
    page = ("proposal", proposal.number)
    VOTING.set(
        turn, proposal.number, f"Vote on {proposal}", page, proposal.closes_at, of=None, joined_before=joined_before
    )
    for ballot in proposal.ballots.select_related("member"):
        VOTING.excuse(turn, proposal.number, ballot.member)
    time_the_close(turn, proposal)


def closing_time(turn: Turn, proposal: Proposal, counter: VoteCounter) -> datetime:
    """As the ballots stand. For secret ones that would give them away, so it sets a time to count them again instead."""
    full = proposal.closes_at or turn.now
    opened = proposal.opened_at or turn.now
    when = vote_counter.worked_out(proposal, CLOSES_EARLY_WHEN)
    if when is None:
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


def time_the_close(turn: Turn, proposal: Proposal) -> None:
    if proposal.on_ballot:
        turn.emit(VoteMoved(proposal))
        return
    queue = expected_close.queue_of(turn.game) if expected_close.is_queued(proposal) else []
    if queue and queue[0] != proposal:
        vote_closes.cancel(turn, proposal.number)
    else:
        _set_the_clock(turn, proposal)
    if any(CLOSES_EARLY_WHEN in each.terms for each in queue):
        show_the_queues_closes(turn, queue)


def _clock_of(proposal: Proposal) -> DeadlineKind:
    return keepers_vote_closes if KINDS[proposal.kind].beyond_keepers else vote_closes


def _set_the_clock(turn: Turn, proposal: Proposal) -> None:
    clock = _clock_of(proposal)
    at = closing_time(turn, proposal, VoteCounter(turn.game, turn.now))
    clock.set(turn, proposal.number, at, f"The vote on {proposal} closes", sequence=proposal.number)
    if CLOSES_EARLY_WHEN in proposal.terms and not proposal.is_secret:
        _ask_for_votes_until(turn, {proposal.number: max(at, turn.game.paused_at or turn.now)})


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


def stop_clock(turn: Turn, proposal: Proposal) -> None:
    _clock_of(proposal).cancel(turn, proposal.number)
    VOTING.clear(turn, proposal.number)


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
    """Fixes the tally with the weights that made it, and opens the sealed ballots. The caller saves the proposal."""
    counted = counter.count(proposal)
    led = counter.led(proposal)
    if CLOSES_EARLY_WHEN in proposal.terms:
        secret_count.cancel(turn, proposal.number)
    weighed = [ballot for ballot in proposal.ballots.all() if WEIGHT in proposal.terms]
    for ballot in weighed:
        weight = counter.weight(proposal, ballot)
        ballot.millionths = None if weight is None else amounts.scaled(weight)
    Ballot.objects.bulk_update(weighed, ["millionths"])
    proposal.final_tally = counted.stored()
    proposal.closes_at = min(turn.now, proposal.closes_at or turn.now)
    proposal.final_tally[vote_counter.LED] = led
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
    """Scores them all under today's settings, and only then carries them out. Gives each one's arithmetic by number."""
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
        working = {proposal.number: scorer.score(proposal) for proposal, _ in decided}
    for proposal, _ in decided:
        proposal.save(update_fields=DECIDING)
        show_status(turn, proposal)
    return working


def carry_out(turn: Turn, proposal: Proposal) -> None:
    if proposal.status == Status.ADOPTED:
        KINDS[proposal.kind].carry_out(turn, proposal)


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
    carry_out(turn, proposal)
    move_the_queue_up(turn, KINDS[proposal.kind])
    turn.emit(Decided(proposal))
    paid = turn.game.members.filter(name__in=[name for name, *_ in proposal.awards])
    turn.emit(ValuesChanged(None if outcome is Status.ADOPTED else list(paid)))


def move_the_queue_up(turn: Turn, kind: Kind) -> None:
    if kind.name != AMENDMENT or not turn.runs(PROPOSALS):
        return
    if queue := expected_close.queue_of(turn.game):
        time_the_close(turn, queue[0])
