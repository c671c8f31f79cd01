"""The pages of a poll and of a sealed box."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.text import markup
from games.inventions.forms import form_for
from games.inventions.models import Box, Poll
from games.inventions.polls.box_actions import seal
from games.pages.forms import redirect_after
from games.pages.visits import Visit, game_page, show


def result_rows(voters: dict[Any, list[str]], seat: Visit) -> list[dict[str, Any]]:
    """A row for each option or candidate. Its bar is drawn against the most votes that any has."""
    most = max(map(len, voters.values()), default=0)
    return [
        {"choice": str(choice), "voters": names, "most": most or 1, "mine": seat.name in names}
        for choice, names in voters.items()
    ]


def _question_context(seat: Visit, question: Poll | Box) -> dict[str, Any]:
    opening = seat.game.posts.get(number=question.post)
    about = "" if opening.withheld else markup.rendered(opening.input.get("text", ""), seat.game)
    return {"question": question, "about": about, "answered_by": question.answered_by}


@game_page
def poll(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.polls.prefetch_related("answers__member"), number=number)
    voters = found.voters
    is_public = voters is not None
    if voters is None:
        voters = {option: [] for option in found.options}
    context = _question_context(seat, found) | {"results": result_rows(voters, seat), "counting": is_public}
    return show(request, seat, "inventions/poll.html", context, tab="house")


@game_page
def box(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.boxes.prefetch_related("answers__member"), number=number)
    form = form_for(request, seat, seal)
    form.values["box"] = number
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post, back=request.path)
    context = _question_context(seat, found) | {"form": form, "entries": found.revealed}
    return show(request, seat, "inventions/box.html", context, tab="house", status=form.status)
