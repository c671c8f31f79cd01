"""The ballot of a turn or week, and past ballots."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.pages.drafts import answer_check, is_a_check
from games.pages.forms import ActionForm, redirect_after
from games.pages.poll_middleware import NO_KEY
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.proposals.changes import display
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts import notices, reading
from games.proposals.list_lines import lines_of
from games.proposals.models import Ballot, Choice, Proposal, ScheduleState, Status
from games.proposals.procedure.dependency_card import dependency_card
from games.proposals.procedure.fields import FieldReader
from games.proposals.schedules.batch import for_the_next_ballot, on_the_ballot
from games.proposals.settings import (
    ALSO_NEEDS,
    PASSES_WHEN,
    QUORUM,
    STRENGTH,
    TRANSMUTES_WHEN,
    has_a_ballot,
)
from games.proposals.voting import vote_counter
from games.proposals.voting.actions import choices_open, vote_on_ballot
from games.proposals.voting.display.endorsements_in_words import endorsement_lines, members_to_endorse
from games.proposals.voting.display.terms_in_words import Term, TermWriter
from games.proposals.voting.display.vote_card import terms_of
from games.proposals.voting.tally import Tally
from games.proposals.voting.vote_counter import VoteCounter

PAST_LISTED = 25
# A longer ballot is shown in parts, each of which is cast by itself.
IN_A_PART = 100
# The characters of work that a ballot spends on showing changes. Later proposals link to their own pages instead.
SHOWING_WORK = 600_000


@game_page
def ballot(request: HttpRequest, seat: Visit) -> HttpResponse:
    state = ScheduleState.of(seat.game)
    proposals = on_the_ballot(state)
    part = Paginator(proposals.values_list("number", flat=True), IN_A_PART).get_page(query_number(request, "part"))
    cast = _votes_cast(seat, proposals)
    votes = {name[5:]: choice for name, choice in request.POST.items() if re.fullmatch("vote-[0-9]{1,9}", name)}
    endorsed = {
        number: request.POST.get(f"endorse-{number}", "") for number in votes if votes[number] == Choice.ENDORSE
    }
    members = {number: name for number, name in endorsed.items() if name}
    given = {"votes": votes, "members": members or None, "comment": request.POST.get("comment", "")}
    form = ActionForm(seat, vote_on_ballot, given)
    form.check_url = request.path
    if is_a_check(request):
        return answer_check(request, form)
    if request.method == "POST" and (post := form.submit(request)):
        following = f"?part={part.next_page_number()}" if part.has_next() else ""
        return redirect_after(request, post, request.path + following)

    past, older = newest_first(request, seat.game.closed_ballots.all(), PAST_LISTED)
    lines = _lines(seat, proposals.filter(number__in=list(part)), cast | votes, endorsed)
    _add_changes(seat, lines)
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
        "part": part,
        "count": part.paginator.count,
        "may_vote": any(line["choices"] for line in lines),
        "cast": len(cast),
        "coming": lines_of(seat, for_the_next_ballot(seat.game).select_related("author").defer("text", "html")),
        "to_endorse": members_to_endorse(seat) if any(Choice.ENDORSE in line["choices"] for line in lines) else [],
        "terms": [
            TermWriter(seat.settings).term(each.label, seat.settings, each)
            for each in (PASSES_WHEN, TRANSMUTES_WHEN, ALSO_NEEDS, QUORUM, STRENGTH)
            if each in seat.settings
        ],
        "last": past[0] if past and past[0].number == state.turn - 1 else None,
        "past": past,
        "older": older,
    }
    if not _add_conflicts(seat, lines):
        context |= {"is_comparing": True, "watch": NO_KEY}
    return show(request, seat, "proposals/ballot.html", context, tab="ballot", status=form.status)


def _votes_cast(seat: Visit, proposals: QuerySet[Proposal]) -> dict[str, str]:
    """The reader's choices, by the proposal's number."""
    if seat.member is None or not seat.is_member:
        return {}
    ballots = seat.member.ballots.filter(proposal__in=proposals)
    return {str(number): choice for number, choice in ballots.values_list("proposal__number", "choice")}


def _lines(
    seat: Visit, proposals: QuerySet[Proposal], marked: dict[str, Any], endorsed: dict[str, str]
) -> list[dict[str, Any]]:
    counter = VoteCounter(seat.game, seat.now, for_readers=True)
    fields = FieldReader(seat.game)
    lines = []
    ballots = Prefetch("ballots", Ballot.objects.select_related("member", "endorses"))
    for proposal in proposals.select_related("author").prefetch_related(ballots, "changes"):
        choices, _ = choices_open(seat, proposal, counter)
        line: dict[str, Any] = {
            "proposal": proposal,
            "choices": choices,
            "marked": marked.get(str(proposal.number)),
            "endorsed": endorsed.get(str(proposal.number), _endorsed_by(seat, proposal)),
            "fields": fields.cells(proposal),
            "depends_on": dependency_card(proposal),
        }
        if not proposal.is_secret:
            line |= _so_far(proposal, counter.count(proposal))
            line["endorsements"] = endorsement_lines(proposal, counter)
        if line["fields"]:
            line["terms"] = _own_terms(proposal, TermWriter(seat.settings, fields=fields.values(proposal)))
        lines.append(line)
    return lines


def _add_changes(seat: Visit, lines: list[dict[str, Any]]) -> None:
    to_show = [line for line in lines if line["proposal"].changes.all() and not line["proposal"].hidden]
    dry_run = DryRun(seat.game, [line["proposal"].number for line in to_show])
    work = 0
    for line in to_show:
        number = line["proposal"].number
        if work <= SHOWING_WORK:
            work += dry_run.work_of(number)
        if work <= SHOWING_WORK:
            tried = dry_run.alone(number).outcomes
            line["shown"] = display.of_undecided(dry_run.settings_before(number), dry_run.changes(number), tried)
        else:
            line["is_too_long"] = True


def _add_conflicts(seat: Visit, lines: list[dict[str, Any]]) -> bool:
    """Gives whether they are known yet."""
    if not lines:
        return True
    conflicts = reading.if_ready(seat.game)
    if conflicts is None:
        return False
    for line in lines:
        line |= notices.for_a_ballot(conflicts, line["proposal"].number)
    return True


def _endorsed_by(seat: Visit, proposal: Proposal) -> str:
    for ballot in proposal.ballots.all():
        if ballot.member == seat.member and ballot.endorses:
            return ballot.endorses.name
    return ""


def _own_terms(proposal: Proposal, writer: TermWriter) -> list[Term]:
    """Those that can differ from one proposal on the ballot to the next."""
    return [term for term in terms_of(proposal, writer) if "proposal" in term.formula.names]


def _so_far(proposal: Proposal, counted: Tally) -> dict[str, Any]:
    can_be_told = not vote_counter.hangs_on_a_secret(proposal)
    lacks_quorum = can_be_told and vote_counter.outcome_of(proposal, counted) is Status.NO_QUORUM
    return {"count": vote_counter.in_words(counted), "lacks_quorum": lacks_quorum}


@game_page
def past_ballot(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    closed = get_object_or_404(seat.game.closed_ballots, number=number)
    proposals = seat.game.proposals.filter(number__in=[each["number"] for each in closed.results])
    by_number = {each.number: each for each in proposals.select_related("author").defer("text", "html")}
    results = [each | {"proposal": by_number[each["number"]]} for each in closed.results]
    return show(request, seat, "proposals/past_ballot.html", {"closed": closed, "results": results}, tab="ballot")
