from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.text import markup
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.proposals import drafts
from games.proposals.changes import display
from games.proposals.changes.dry_run import DryRun
from games.proposals.list_lines import lines_of
from games.proposals.models import UNDECIDED, Proposal, with_their_votes
from games.proposals.settings import VETO
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting import outcome_reasons
from games.proposals.voting.vote_card import vote_card
from games.rulebook.changes import previews
from games.rulebook.changes.draft_rulebook import Outcome

DECIDED_LISTED = 50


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
        "may_veto": proposal.is_open and proposal.terms.get(VETO) and _is_the_leader(seat),
        **_changes(seat, proposal),
    }
    if proposal.stored_terms:
        context |= vote_card(seat, proposal)
    return show(request, seat, "proposals/proposal.html", context, tab="proposals")


def _is_the_leader(seat: Visit) -> bool:
    return seat.is_member and schedule_summary.of(seat.game).get("leader") == seat.name


def _changes(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    changes = list(proposal.changes.all())
    if proposal.hidden or proposal.kind != AMENDMENT:
        return {}
    if not proposal.is_undecided:
        return {"shown": [display.of_decided(change) for change in changes]}
    dry_run = DryRun(seat.game)
    book, tried = dry_run.alone(proposal.number)
    return {
        "shown": display.of_undecided(seat.settings, changes, tried),
        "warnings": previews.warnings(seat.settings, book, tried, problems=False),
        "conflicts": seat.game.proposals.filter(number__in=dry_run.conflicts(proposal))
        .order_by("number")
        .only("game", "number", "title"),
        "sharing_a_sentence": _sharing_a_sentence(dry_run, proposal),
    }


def _sharing_a_sentence(dry_run: DryRun, proposal: Proposal) -> list[tuple[Proposal, list[str]]]:
    """The other proposals, each with the sentences that the two would make, unless its words are hidden."""
    others = dry_run.game.proposals.filter(number__in=dry_run.sharing_a_sentence(proposal)).order_by("number")
    found = []
    for other in others.defer("text", "html"):
        sentences = [] if other.hidden else dry_run.sentences_merged(proposal.number, other.number)
        found.append((other, sentences))
    return found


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
        "shown": [
            display.shown(seat.settings, at, asked, Outcome()) for at, asked in enumerate(given.get("changes", ()), 1)
        ],
    }
    return show(request, seat, "proposals/revision.html", context, tab="proposals")
