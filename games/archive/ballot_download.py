"""A ballot, or its results, as a plain text file."""

from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse

from games.archive.ballot_text import Entry, ballot_text
from games.pages.downloads import download
from games.pages.navigation import Card
from games.pages.visits import Visit, game_page
from games.proposals.models import Change, Proposal, ScheduleState
from games.proposals.schedules.batch import on_the_ballot


def _entry(proposal: Proposal, result: str) -> Entry:
    changes = [] if proposal.hidden else [change.kind for change in proposal.changes.all()]
    return Entry(proposal.number, proposal.title, proposal.text, changes, result)


@game_page
def ballot_file(request: HttpRequest, seat: Visit, number: int, *, results: bool = False) -> HttpResponse:
    closed, state = seat.game.closed_ballots.filter(number=number).first(), ScheduleState.of(seat.game)
    counts = {each["number"]: each for each in closed.results} if closed else {}
    if closed:
        name, proposals = closed.name, seat.game.proposals.filter(number__in=counts).order_by("number")
    elif state.turn == number and not results and on_the_ballot(state).exists():
        name, proposals = str(state), on_the_ballot(state)
    else:
        raise Http404

    def result(proposal: Proposal) -> str:
        counted = counts[proposal.number]
        figures = "{outcome}, with {yes} for, {no} against and {abstain} abstaining.".format(**counted)
        return " ".join([figures, *(f"{line}." for line in counted["scoring"])])

    changes = Prefetch("changes", Change.objects.defer("effects", "rule_text"))
    entries = [_entry(each, result(each) if results else "") for each in proposals.prefetch_related(changes)]
    heading = f"{'Results of Voting' if results else 'Proposals for Voting on'} in {name.title()}"
    filename = f"{name.replace(' ', '-')}-{'results' if results else 'ballot'}.txt"
    return download(seat.game, filename, ballot_text(seat.game.name, heading, entries), "text/plain")


Card("ballot", "archive/ballot_files.html", lambda _, number: {"number": number})
