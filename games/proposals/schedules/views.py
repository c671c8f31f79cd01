"""The ballot of a turn or week, and past ballots."""

import re
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine import limits
from games.pages.forms import ActionForm, redirect_after
from games.pages.query_strings import newest_first
from games.pages.visits import Visit, game_page, show
from games.proposals.changes import display
from games.proposals.changes.dry_run import DryRun
from games.proposals.list_lines import lines_of
from games.proposals.models import Proposal, ScheduleState, Status
from games.proposals.schedules.batch import for_the_next_ballot, on_the_ballot
from games.proposals.settings import (
    ALSO_NEEDS,
    PASSES_WHEN,
    QUORUM,
    TRANSMUTES_WHEN,
    has_a_ballot,
)
from games.proposals.voting import vote_counter
from games.proposals.voting.actions import choices_open, vote_on_ballot
from games.proposals.voting.tally import Tally
from games.proposals.voting.vote_counter import VoteCounter

PAST_LISTED = 25


@game_page
def ballot(request: HttpRequest, seat: Visit) -> HttpResponse:
    state = ScheduleState.of(seat.game)
    proposals = on_the_ballot(state)
    cast = _votes_cast(seat, proposals)
    marked = {name[5:]: choice for name, choice in request.POST.items() if re.fullmatch("vote-[0-9]{1,9}", name)}
    # A ballot can be longer than one action takes.
    fits = len(marked) <= limits.LIST_ITEMS
    votes = {number: choice for number, choice in marked.items() if fits or choice != cast.get(number)}
    form = ActionForm(seat, vote_on_ballot, {"votes": votes})
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post, request.path)

    past, older = newest_first(request, seat.game.closed_ballots.all(), PAST_LISTED)
    lines = _lines(seat, proposals, cast | marked)
    timing = lines_of(seat, [line["proposal"] for line in lines[:1]])
    context = {
        "state": state,
        "closes_at": timing[0].closes_at if timing else state.ends_at,
        "may_close_sooner": any(line.may_close_sooner for line in timing),
        "running": bool(state.schedule) and has_a_ballot(seat.settings),
        "has_a_ballot": has_a_ballot(seat.settings),
        "form": form,
        "problem": form.error and form.error.for_players,
        "lines": lines,
        "may_vote": any(line["choices"] for line in lines),
        "cast": len(cast),
        "coming": lines_of(seat, for_the_next_ballot(seat.game).select_related("author").defer("text", "html")),
        "terms": [
            (each.label, seat.settings[each], seat.settings.rule(each))
            for each in (PASSES_WHEN, TRANSMUTES_WHEN, ALSO_NEEDS, QUORUM)
            if each in seat.settings
        ],
        "last": past[0] if past and past[0].number == state.turn - 1 else None,
        "past": past,
        "older": older,
    }
    return show(request, seat, "proposals/ballot.html", context, tab="ballot", status=form.status)


def _votes_cast(seat: Visit, proposals: QuerySet[Proposal]) -> dict[str, str]:
    """The reader's choices, by the proposal's number."""
    if seat.member is None or not seat.is_member:
        return {}
    ballots = seat.member.ballots.filter(proposal__in=proposals)
    return {str(number): choice for number, choice in ballots.values_list("proposal__number", "choice")}


def _lines(seat: Visit, proposals: QuerySet[Proposal], marked: dict[str, Any]) -> list[dict[str, Any]]:
    counter = VoteCounter(seat.game, seat.now)
    dry_run = DryRun(seat.game)
    lines = []
    for proposal in proposals.select_related("author").prefetch_related("ballots", "changes"):
        choices, _ = choices_open(seat, proposal, counter)
        line: dict[str, Any] = {
            "proposal": proposal,
            "shown": [],
            "conflicts": [f"proposal {number}" for number in dry_run.conflicts(proposal)],
            "sharing_a_sentence": [f"proposal {number}" for number in dry_run.sharing_a_sentence(proposal)],
            "choices": choices,
            "marked": marked.get(str(proposal.number)),
        }
        if not proposal.hidden:
            _, tried = dry_run.alone(proposal.number)
            line["shown"] = display.of_undecided(seat.settings, list(proposal.changes.all()), tried)
        if not proposal.is_secret:
            line |= _so_far(proposal, counter.count(proposal))
        lines.append(line)
    return lines


def _so_far(proposal: Proposal, counted: Tally) -> dict[str, Any]:
    lacks_quorum = vote_counter.outcome_of(proposal, counted) is Status.NO_QUORUM
    return {"count": vote_counter.in_words(counted), "lacks_quorum": lacks_quorum}


@game_page
def past_ballot(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    closed = get_object_or_404(seat.game.closed_ballots, number=number)
    proposals = seat.game.proposals.filter(number__in=[each["number"] for each in closed.results])
    by_number = {each.number: each for each in proposals.select_related("author").defer("text", "html")}
    results = [each | {"proposal": by_number[each["number"]]} for each in closed.results]
    return show(request, seat, "proposals/past_ballot.html", {"closed": closed, "results": results}, tab="ballot")
