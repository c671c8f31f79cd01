from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine import markup
from games.ledger import amounts
from games.pages.queries import newest_first, number_in
from games.pages.visiting import Visit, game_page, show
from games.proposals import counting, drafts, showing, tally
from games.proposals.ballots import choices_open
from games.proposals.counting import Teller
from games.proposals.docket import Docket
from games.proposals.kinds import AMENDMENT, KINDS
from games.proposals.models import UNDECIDED, Choice, Proposal, Status, with_their_votes
from games.proposals.notice import the_floor
from games.proposals.settings import CLOSES_EARLY_WHEN, QUORUM, VETO, WEIGHT
from games.rulebook import previews
from games.rulebook.amending import Outcome

DECIDED_LISTED = 50


@game_page
def proposals(request: HttpRequest, seat: Visit) -> HttpResponse:
    everything = seat.game.proposals.select_related("author").defer("text", "html")
    before = number_in(request, "before")
    decided, older = newest_first(request, everything.exclude(status__in=UNDECIDED), DECIDED_LISTED)
    voted = seat.member.ballots.filter(proposal__status=Status.OPEN) if seat.member and seat.member.pk else None
    context = {
        "undecided": [] if before else everything.filter(status__in=UNDECIDED).order_by("status", "number"),
        "decided": decided,
        "older": older,
        "voted": set(voted.values_list("proposal", flat=True)) if voted is not None else set(),
        "drafts": drafts.of(seat),
    }
    return show(request, seat, "proposals/proposals.html", context, tab="proposals")


@game_page
def one_proposal(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    proposal = get_object_or_404(with_their_votes(seat.game), number=number)
    mine = proposal.author is not None and proposal.author == seat.member and seat.is_member
    context = {
        "proposal": proposal,
        "kind": KINDS[proposal.kind],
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
        return {"shown": [showing.of_decided(change) for change in changes]}
    docket = Docket(seat.game)
    book, outcomes = docket.alone(proposal.number)
    return {
        "shown": showing.of_undecided(changes, outcomes),
        "warnings": previews.warnings(seat.settings, book, outcomes, problems=False),
        "conflicts": seat.game.proposals.filter(number__in=docket.conflicts(proposal))
        .order_by("number")
        .only("game", "number", "title"),
        "sharing_a_sentence": _sharing_a_sentence(docket, proposal),
    }


def _sharing_a_sentence(docket: Docket, proposal: Proposal) -> list[tuple[Proposal, list[str]]]:
    """The other proposals, each with the sentences that the two would make, unless its words are hidden."""
    others = docket.game.proposals.filter(number__in=docket.sharing_a_sentence(proposal)).order_by("number")
    return [
        (other, [] if other.hidden else docket.sentences_merged(proposal.number, other.number))
        for other in others.defer("text", "html")
    ]


def _vote(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    teller = Teller(seat.game, seat.now)
    own = next((ballot.choice for ballot in proposal.ballots.all() if ballot.member == seat.member), None)
    choices, bar = choices_open(seat, proposal, teller)
    thresholds, quorum = counting.thresholds(proposal), proposal.terms.get(QUORUM)
    context: dict[str, Any] = {
        "choices": [(choice, "pressed" if choice == own else "") for choice in choices],
        "bar": bar,
        "stands_still": (needs := KINDS[proposal.kind].needs) and not seat.runs(needs),
        "thresholds": thresholds,
        "quorum": quorum,
        "closes_early_when": proposal.terms.get(CLOSES_EARLY_WHEN),
        "weight": proposal.terms.get(WEIGHT),
        "rule": proposal.terms.rule(KINDS[proposal.kind].passes_when),
        "voters": [ballot.member for ballot in proposal.ballots.all()],
    }
    if proposal.is_secret:
        return context
    counted = teller.count(proposal)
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
        "shown": [showing.shown(at, asked, Outcome()) for at, asked in enumerate(given.get("changes", ()), 1)],
    }
    return show(request, seat, "proposals/revision.html", context, tab="proposals")
