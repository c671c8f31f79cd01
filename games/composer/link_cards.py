"""A rule or a proposal in brief, for a page to show beside a link to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.pages.visits import Visit, game_page
from games.proposals.list_lines import lines_of
from games.proposals.voting.display.outcome_reasons import with_deciding_action
from games.rulebook.pages.views import rule_asked_for, start_of_a_range

CHANGES_LISTED = 4


@game_page
def rule_card(request: HttpRequest, seat: Visit, number: str) -> HttpResponse:
    rule = rule_asked_for(request, seat, start_of_a_range(seat, number) or number)
    return render(request, "composer/rule_card.html", {"rule": rule})


@game_page
def proposal_card(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    proposal = get_object_or_404(with_deciding_action(seat.game.proposals.select_related("author")), number=number)
    changes = [] if proposal.hidden else list(proposal.changes.only("proposal", "asked", "settings_seen"))
    context = {
        "game": seat.game,
        "proposal": proposal,
        "line": lines_of(seat, [proposal])[0],
        "headings": [change.kind.heading(seat.settings) for change in changes[:CHANGES_LISTED]],
        "more": len(changes[CHANGES_LISTED:]),
    }
    return render(request, "composer/proposal_card.html", context)
