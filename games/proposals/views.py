from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.settings.formulas import Formula
from games.engine.text import markup
from games.ledger import amounts
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.proposals import drafts
from games.proposals.changes import display
from games.proposals.changes.dry_run import DryRun
from games.proposals.kinds import AMENDMENT, KINDS
from games.proposals.models import UNDECIDED, Choice, Proposal, Status, with_their_votes
from games.proposals.settings import CLOSES_EARLY_WHEN, QUORUM, VETO, WEIGHT
from games.proposals.summaries import the_floor
from games.proposals.voting import expected_close, outcome_reasons, tally, vote_counter
from games.proposals.voting.actions import choices_open
from games.proposals.voting.vote_counter import VoteCounter
from games.rulebook.changes import previews
from games.rulebook.changes.draft_rulebook import Outcome

DECIDED_LISTED = 50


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
    closes, member = expected_close.expected_closes(seat.game, seat.now), seat.member if seat.is_member else None
    ballots = member.ballots.filter(proposal__status=Status.OPEN) if member else None
    voted = set() if ballots is None else set(ballots.values_list("proposal", flat=True))
    for line in open_ones:
        proposal = line.proposal
        line.closes_at = closes.get(proposal.number, proposal.closes_at)
        line.may_close_sooner = CLOSES_EARLY_WHEN in proposal.terms and line.closes_at == proposal.closes_at
        line.has_voted = proposal.pk in voted
        line.may_vote = member is not None and not proposal.is_too_new(member.joined_post)
    return lines


@game_page
def proposals(request: HttpRequest, seat: Visit) -> HttpResponse:
    everything = seat.game.proposals.select_related("author").defer("text", "html")
    before = query_number(request, "before")
    closed = outcome_reasons.with_deciding_action(everything.exclude(status__in=UNDECIDED))
    decided, older = newest_first(request, closed, DECIDED_LISTED)
    undecided = [] if before else everything.filter(status__in=UNDECIDED).order_by("status", "number")
    context = {
        "undecided": lines_of(seat, undecided),
        "decided": lines_of(seat, decided),
        "older": older,
        "drafts": drafts.of(seat),
    }
    return show(request, seat, "proposals/proposals.html", context, tab="proposals")


@game_page
def one_proposal(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    proposal = get_object_or_404(outcome_reasons.with_deciding_action(with_their_votes(seat.game)), number=number)
    mine = proposal.author is not None and proposal.author == seat.member and seat.is_member
    context = {
        "proposal": proposal,
        "kind": KINDS[proposal.kind],
        "label": outcome_reasons.label_of(proposal),
        "explanation": outcome_reasons.explained(proposal),
        "may_change": mine and proposal.is_undecided and not (proposal.on_ballot or proposal.counted_as),
        "may_veto": proposal.is_open
        and seat.is_member
        and proposal.terms.get(VETO)
        and the_floor.of(seat.game).get("leader") == seat.name,
        **_changes(seat, proposal),
        **(_vote(seat, proposal) if proposal.stored_terms else {}),
    }
    return show(request, seat, "proposals/proposal.html", context, tab="proposals")


def _changes(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    changes = list(proposal.changes.all())
    if proposal.hidden or proposal.kind != AMENDMENT:
        return {}
    if not proposal.is_undecided:
        return {"shown": [display.of_decided(change) for change in changes]}
    docket = DryRun(seat.game)
    book, tried = docket.alone(proposal.number)
    return {
        "shown": display.of_undecided(changes, tried),
        "warnings": previews.warnings(seat.settings, book, tried, problems=False),
        "conflicts": seat.game.proposals.filter(number__in=docket.conflicts(proposal))
        .order_by("number")
        .only("game", "number", "title"),
        "sharing_a_sentence": _sharing_a_sentence(docket, proposal),
    }


def _sharing_a_sentence(docket: DryRun, proposal: Proposal) -> list[tuple[Proposal, list[str]]]:
    """The other proposals, each with the sentences that the two would make, unless its words are hidden."""
    others = docket.game.proposals.filter(number__in=docket.sharing_a_sentence(proposal)).order_by("number")
    return [
        (other, [] if other.hidden else docket.sentences_merged(proposal.number, other.number))
        for other in others.defer("text", "html")
    ]


def _timing(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    queue = expected_close.queue_of(seat.game) if expected_close.is_queued(proposal) else []
    ahead = queue[: queue.index(proposal)] if proposal in queue else []
    return {"line": lines_of(seat, [proposal])[0], "just_ahead": ahead[-1] if ahead else None}


def _conditions(proposal: Proposal) -> list[tuple[str, Formula, str | None]]:
    """Each in a sentence of its own, with its rule: run together, one's `or` would seem to reach into the next."""
    first, *others = vote_counter.threshold_settings(proposal)
    leads = [("It passes when", first), *(("It must also be so that", each) for each in others)]
    leads += [("There is a quorum when", QUORUM), ("It closes early when", CLOSES_EARLY_WHEN)]
    terms = proposal.terms
    return [(lead, terms[setting], terms.rule(setting)) for lead, setting in leads if setting in terms]


def _names_used(formulas: list[Formula], counted: tally.Tally | None) -> list[tuple[str, str, str]]:
    """Each with its meaning and, unless the count is secret, its value."""
    used = {name for formula in formulas for name in formula.names}
    return [
        (name, meaning, amounts.figures(amounts.rounded(getattr(counted, name), 2)) if counted else "")
        for name, meaning in tally.MEANINGS.items()
        if name in used
    ]


def _vote(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    teller = VoteCounter(seat.game, seat.now)
    own = next((ballot.choice for ballot in proposal.ballots.all() if ballot.member == seat.member), None)
    choices, bar = choices_open(seat, proposal, teller)
    thresholds, quorum = vote_counter.thresholds(proposal), proposal.terms.get(QUORUM)
    context: dict[str, Any] = {
        "choices": [(choice, "pressed" if choice == own else "") for choice in choices],
        "bar": bar,
        "stands_still": (needs := KINDS[proposal.kind].needs) and not seat.runs(needs),
        "conditions": _conditions(proposal),
        "weight": proposal.terms.get(WEIGHT),
        "voters": [ballot.member for ballot in proposal.ballots.all()],
        **(_timing(seat, proposal) if proposal.is_open else {}),
    }
    counted = None if proposal.is_secret else teller.count(proposal)
    context["names"] = _names_used([formula for _, formula, _ in context["conditions"]], counted)
    if counted is None:
        return context
    sides = {choice: getattr(counted, choice) for choice in ("yes", "no", "abstain")}
    yet_to_vote = 0 if WEIGHT in proposal.terms else max(0, int(counted.members - counted.ballots))
    whole = sum(sides.values()) + yet_to_vote or 1
    names: dict[str, list[str]] = {choice: [] for choice in sides}
    for ballot, choice in teller.choices(proposal):
        weight = teller.weight(proposal, ballot)
        marks = [
            "" if weight is None else amounts.figures(weight),
            "assumed" * ballot.assumed,
            "following" * (ballot.choice == Choice.FOLLOW),
        ]
        names[choice].append(
            f"{ballot.member} ({', '.join(filter(None, marks))})" if any(marks) else ballot.member.name
        )
    shares = [round(float(100 * each / whole), 2) for each in sides.values()]
    # The outlook is of the close, by when a formula that waits for the hours has had them.
    at_close = tally.Tally.of(vars(counted) | {"hours_open": tally.hours(proposal.terms[KINDS[proposal.kind].period])})
    return context | {
        "sides": [
            {
                "choice": choice,
                "count": amounts.figures(count),
                "names": names[choice],
                "x": round(sum(shares[:at]), 2),
                "width": shares[at],
            }
            for at, (choice, count) in enumerate(sides.items())
        ],
        "outlook": tally.outcome(at_close, thresholds, quorum),
        "needed": None
        if WEIGHT in proposal.terms or not proposal.is_open
        else tally.yeses_needed(at_close, thresholds, quorum),
    }


@game_page
def revision(request: HttpRequest, seat: Visit, number: int, revision: int) -> HttpResponse:
    """An earlier revision is the input of the post that made it."""
    proposal = get_object_or_404(seat.game.proposals, number=number, kind=AMENDMENT)
    if not 1 <= revision < proposal.revision:
        raise Http404
    post = seat.game.posts.get(number=[proposal.post, *proposal.edit_posts][revision - 1])
    given = {} if post.withheld else post.input
    context = {
        "proposal": proposal,
        "revision": revision,
        "post": post,
        "title": given.get("title"),
        "html": markup.rendered(given.get("text", ""), seat.game),
        "shown": [display.shown(at, asked, Outcome()) for at, asked in enumerate(given.get("changes", ()), 1)],
    }
    return show(request, seat, "proposals/revision.html", context, tab="proposals")
