"""A vote from its opening to its outcome."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Max

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import DeadlineMoved
from games.engine.models import Due, Game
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
from games.proposals.procedure.holds import carry_out, release_one
from games.proposals.settings import (
    AUTHORS_VOTE,
    CLOSES_EARLY_WHEN,
    FIRST_NUMBER,
    NEWCOMERS_VOTE,
    PROPOSALS,
    RESOLUTION,
    Resolution,
)
from games.proposals.vote_kinds import AMENDMENT, KINDS, Kind
from games.proposals.voting import ballot_choices, expected_close, outcome_reasons, tally, vote_counter
from games.proposals.voting.scores import Scorer
from games.proposals.voting.vote_counter import VoteCounter
from games.proposals.voting.weights import is_weighed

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


def enter(turn: Turn, kind: Kind, title: str, text: str) -> Proposal:
    proposal = unsaved(turn, kind, title, text, next_number(turn.game))
    proposal.author = turn.member
    proposal.save()
    return proposal


def unsaved(turn: Turn, kind: Kind, title: str, text: str, number: int) -> Proposal:
    html = markup.rendered(text, turn.game)
    return Proposal(
        game=turn.game, number=number, kind=kind.name, post=turn.post.number, title=title, text=text, html=html
    )


def next_number(game: Game) -> int:
    last: int = game.proposals.aggregate(last=Max("number", default=0))["last"]
    return max(last + 1, game.settings.get(FIRST_NUMBER) or 1)


def show_status(turn: Turn, *proposals: Proposal) -> None:
    posts = defaultdict(list)
    for proposal in proposals:
        if proposal.author_id:
            posts[Status(proposal.status).label.lower()].append(proposal.post)
    for badge, numbers in posts.items():
        turn.mark_each(numbers, badge=badge)


def open_vote(turn: Turn, proposal: Proposal) -> None:
    open_votes(turn, [proposal])


def open_votes(turn: Turn, proposals: Sequence[Proposal], ballot: tuple[int, datetime] | None = None) -> None:
    """They are all of one kind. On a ballot, given as its number and its close, the schedule keeps the clock."""
    if not proposals:
        return
    kind = KINDS[proposals[0].kind]
    were_queued = any(each.is_open and expected_close.is_queued(each) for each in proposals)
    terms = kind.terms_under(kind.goes_by(turn))
    if kind.beyond_keepers:
        own_close = turn.now + terms[kind.period]
    else:
        own_close = turn.in_(terms[kind.period])
    on_ballot, closes_at = ballot or (None, own_close)
    opening = {
        "on_ballot": on_ballot,
        "closes_at": closes_at,
        "status": Status.OPEN,
        "stored_terms": terms.rows,
        "opened_at": turn.now,
        "opened_post": turn.post.number,
    }
    Proposal.objects.filter(pk__in=[each.pk for each in proposals]).update(**opening)
    digest = facts.digest(turn.post.number, terms.rows)
    for proposal in proposals:
        vars(proposal).update(opening, terms=terms)
        turn.vouch(facts.OPENING, proposal.number, digest)
    if terms.get(AUTHORS_VOTE):
        _assume_their_authors_votes(turn, proposals)
    show_status(turn, *proposals)
    if were_queued:
        move_the_queue_up(turn, kind)
    if not ballot:
        keep_own_clock(turn, *proposals)
        or_sooner = ", or sooner" if CLOSES_EARLY_WHEN in terms else ""
        for proposal in proposals:
            if proposal.author_id:
                turn.note(f"The vote closes at {stamp(own_close)}{or_sooner}.")


def _assume_their_authors_votes(turn: Turn, proposals: Sequence[Proposal]) -> None:
    """A ballot that the author has cast already stands."""
    assumed = [
        Ballot(proposal=each, member=each.author, choice=Choice.YES, post=turn.post.number, assumed=True)
        for each in proposals
        if each.author and each.author.is_member
    ]
    Ballot.objects.bulk_create(assumed, ignore_conflicts=True)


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
    """Fixes the tally with the weights that made it, and opens the sealed ballots. The caller saves the proposal."""
    if proposal.is_secret:
        # It shows the proposal's own formulas that they may now read who voted how.
        turn.game.proposals.filter(pk=proposal.pk).update(final_tally={})
    counted = counter.count(proposal)
    led = counter.led(proposal)
    if CLOSES_EARLY_WHEN in proposal.terms:
        secret_count.cancel(turn, proposal.number)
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
