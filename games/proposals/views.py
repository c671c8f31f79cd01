from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.text import markup
from games.pages.poll_middleware import NO_KEY
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.proposals import drafts
from games.proposals.changes import display
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts import notices, reading
from games.proposals.list_lines import lines_of
from games.proposals.models import UNDECIDED, Proposal, with_their_votes
from games.proposals.procedure.dependencies import dependants_of
from games.proposals.procedure.dependency_card import dependency_card
from games.proposals.procedure.fields import FieldReader
from games.proposals.settings import VETO
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting.display import outcome_reasons
from games.proposals.voting.display.vote_card import vote_card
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
    fields = FieldReader(seat.game)
    context = {
        "proposal": proposal,
        "fields": fields.cells(proposal),
        "depends_on": dependency_card(proposal),
        "dependants": dependants_of(proposal),
        "kind": KINDS[proposal.kind],
        "label": outcome_reasons.label_of(proposal),
        "explanation": outcome_reasons.explained(proposal),
        "may_change": mine and proposal.is_undecided and not (proposal.on_ballot or proposal.counted_as),
        "may_veto": proposal.is_open and proposal.terms.get(VETO) and _is_the_leader(seat),
        **_changes(seat, proposal),
    }
    if proposal.stored_terms:
        context |= vote_card(seat, proposal, fields)
    return show(request, seat, "proposals/proposal.html", context, tab="proposals")


def _is_the_leader(seat: Visit) -> bool:
    return seat.is_member and schedule_summary.of(seat.game).get("leader") == seat.name


def _changes(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    changes = list(proposal.changes.all())
    if proposal.hidden or proposal.kind != AMENDMENT:
        return {}
    if not proposal.is_unfinished:
        return {"shown": [display.of_decided(change) for change in changes]}
    if not changes:
        return {}
    dry_run = DryRun(seat.game, [proposal.number])
    book, tried = dry_run.alone(proposal.number)
    settings = dry_run.settings_before(proposal.number)
    context = {
        "shown": display.of_undecided(settings, changes, tried),
        "warnings": previews.warnings(settings, book, tried, problems=False),
    }
    if conflicts := reading.if_ready(seat.game):
        return context | notices.for_its_page(conflicts, proposal)
    return context | {"is_comparing": True, "watch": NO_KEY}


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
