"""The page of an election."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.inventions.models import Stage, with_votes
from games.inventions.polls.views import result_rows
from games.pages.visits import Visit, game_page, show


@game_page
def election(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(with_votes(seat.game.elections.all()), number=number)
    context = {
        "election": found,
        "results": result_rows(found.voters, seat),
        "stands": seat.is_member and seat.member in found.voters,
        "counting": found.status in (Stage.VOTING, Stage.DECIDED),
    }
    return show(request, seat, "inventions/election.html", context, tab="house")
