"""The ballot of a turn or week, past ballots, and the card that says where the schedule stands."""

import re
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine import limits
from games.engine.errors import DoorError, Malformed, Refusal, flattened
from games.engine.seats import Seat
from games.pages.forms import ActionForm, after
from games.pages.frame import OWN_PAGES, Card, Offer, Tab
from games.pages.queries import number_in
from games.pages.visiting import Visit, game_page, show
from games.proposals import counting, showing
from games.proposals.ballots import check_may_vote, vote_on_ballot
from games.proposals.counting import Teller
from games.proposals.docket import Docket
from games.proposals.models import Choice, Floor, Proposal, Status
from games.proposals.notice import the_floor
from games.proposals.settings import ALSO_NEEDS, FOLLOWING, PASSES_WHEN, QUORUM, TRANSMUTES_WHEN, schedule_of
from games.proposals.sittings import for_the_next_ballot, on_the_ballot
from games.proposals.tally import Tally
from games.proposals.turns import pass_turn

PAST_LISTED = 25


def _has_a_ballot(seat: Seat) -> bool:
    schedule = schedule_of(seat.settings)
    return schedule is not None and schedule.has_ballot


@game_page
def ballot(request: HttpRequest, seat: Visit) -> HttpResponse:
    floor = Floor.of(seat.game)
    proposals = on_the_ballot(floor)
    mine = seat.member.ballots.filter(proposal__in=proposals) if seat.member and seat.is_member else None
    cast = (
        {} if mine is None else {str(number): each for number, each in mine.values_list("proposal__number", "choice")}
    )
    marked = {name[5:]: choice for name, choice in request.POST.items() if re.fullmatch("vote-[0-9]{1,9}", name)}
    # A ballot can be longer than one action takes.
    fits = len(marked) <= limits.LIST_ITEMS
    votes = {number: choice for number, choice in marked.items() if fits or choice != cast.get(number)}
    form = ActionForm(seat, vote_on_ballot, {"votes": votes})
    if request.method == "POST" and (post := form.submit(request)):
        return after(request, post, request.path)

    past = seat.game.sittings.order_by("-number")
    before = number_in(request, "before")
    listed = list((past.filter(number__lt=before) if before else past)[: PAST_LISTED + 1])
    lines = _lines(seat, proposals, cast | marked)
    context = {
        "floor": floor,
        "running": bool(floor.schedule) and _has_a_ballot(seat),
        "has_a_ballot": _has_a_ballot(seat),
        "form": form,
        "problem": form.error and _problem(form.error),
        "lines": lines,
        "may_vote": any(line["choices"] for line in lines),
        "cast": len(cast),
        "coming": for_the_next_ballot(seat.game).select_related("author").defer("text", "html"),
        "terms": [
            (each.label, seat.settings[each], seat.settings.rule(each))
            for each in (PASSES_WHEN, TRANSMUTES_WHEN, ALSO_NEEDS, QUORUM)
            if each in seat.settings
        ],
        "last": listed[0] if listed and listed[0].number == floor.turn - 1 else None,
        "past": listed[:PAST_LISTED],
        "older": listed[PAST_LISTED - 1].number if len(listed) > PAST_LISTED else None,
    }
    return show(request, seat, "proposals/ballot.html", context, tab="ballot", status=form.status)


def _problem(error: DoorError) -> str:
    """Without the field's name, which the ballot paper does not show."""
    return flattened(error.errors)[0][1] if isinstance(error, Malformed) else error.detail


def _lines(seat: Visit, proposals: QuerySet[Proposal], marked: dict[str, Any]) -> list[dict[str, Any]]:
    teller, docket = Teller(seat.game, seat.now), Docket(seat.game)
    return [
        {
            "proposal": proposal,
            "shown": []
            if proposal.hidden
            else showing.of_undecided(list(proposal.changes.all()), docket.alone(proposal.number)[1]),
            "conflicts": [f"proposal {number}" for number in docket.conflicts(proposal)],
            **({} if proposal.is_secret else _so_far(proposal, teller.count(proposal))),
            "choices": _choices(seat, proposal, teller),
            "marked": marked.get(str(proposal.number)),
        }
        for proposal in proposals.select_related("author").prefetch_related("ballots", "changes")
    ]


def _so_far(proposal: Proposal, counted: Tally) -> dict[str, Any]:
    lacks_quorum = counting.outcome_of(proposal, counted) is Status.NO_QUORUM
    return {"count": counting.in_words(counted), "lacks_quorum": lacks_quorum}


def _choices(seat: Visit, proposal: Proposal, teller: Teller) -> list[Choice]:
    try:
        check_may_vote(seat, proposal)
    except Refusal:
        return []
    follows = proposal.terms.get(FOLLOWING) and teller.leader != seat.member
    return [choice for choice in Choice if choice is not Choice.FOLLOW or follows] if seat.is_member else []


@game_page
def past_ballot(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    sitting = get_object_or_404(seat.game.sittings, number=number)
    proposals = seat.game.proposals.filter(number__in=[each["number"] for each in sitting.results])
    by_number = {each.number: each for each in proposals.select_related("author").defer("text", "html")}
    results = [each | {"proposal": by_number[each["number"]]} for each in sitting.results]
    return show(request, seat, "proposals/past_ballot.html", {"sitting": sitting, "results": results}, tab="ballot")


def _floor_card(seat: Seat, _: None) -> dict[str, Any] | None:
    facts = the_floor.of(seat.game)
    if not (facts and facts["schedule"] and (facts["mover"] or facts["leader"] or _has_a_ballot(seat))):
        return None
    return {"facts": facts, "has_a_ballot": _has_a_ballot(seat)}


Tab("Ballot", "ballot", 55, lambda seat: _has_a_ballot(seat) or bool(the_floor.of(seat.game).get("past_ballots")))
Card("aside", "proposals/floor.html", _floor_card, position=25)
Card("proposals", "proposals/floor.html", _floor_card)
Offer(vote_on_ballot, "Ballot", 41, page="ballot")
Offer(pass_turn, "Pass your turn", 42)
OWN_PAGES[vote_on_ballot.name] = "ballot"
