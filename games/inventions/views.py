from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.actions.definitions import Action
from games.engine.errors import Refusal
from games.engine.text import markup
from games.inventions.house_actions.actions import ActionAvailability, as_its_own_action, perform
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.house_actions.scheduled_actions import clerk_acts
from games.inventions.models import RUNNING, Box, Openness, Poll, Stage, with_votes
from games.inventions.offices.holders import office_holdings
from games.inventions.polls.box_actions import seal
from games.ledger.trackers import title_of, value_in_words
from games.pages.forms import ActionForm, after
from games.pages.query_strings import number_in
from games.pages.visits import Visit, game_page, show

LATELY, PAGE = 5, 50


def _finished(seat: Visit) -> dict[str, QuerySet[Any]]:
    game = seat.game
    return {
        "elections": game.elections.exclude(status__in=RUNNING).select_related("winner").order_by("-number"),
        "polls": game.polls.exclude(status=Openness.OPEN).order_by("-number"),
        "boxes": game.boxes.exclude(status=Openness.OPEN).order_by("-number"),
    }


def _bar(doorkeeper: ActionAvailability, name: str) -> Refusal | None:
    try:
        refusal = doorkeeper.bar(name)
        perform.check_in_play(doorkeeper.seat)
    except Refusal as in_general:
        return refusal or in_general
    return refusal


@game_page
def house(request: HttpRequest, seat: Visit) -> HttpResponse:
    game, doorkeeper = seat.game, ActionAvailability(seat)
    chores = dict(game.deadlines.filter(kind=clerk_acts.name).values_list("subject", "at"))
    actions = [
        {"name": name, "house": each, "rule": seat.settings.rule(HOUSE_ACTIONS[name]), "next": chores.get(name)}
        | {"bar": _bar(doorkeeper, name)}
        for name, each in doorkeeper.scope.actions.items()
    ]
    running = [*game.polls.filter(status=Openness.OPEN), *game.boxes.filter(status=Openness.OPEN)]
    context = {
        "actions": actions,
        "offices": office_holdings(game),
        "running": sorted(running, key=lambda each: each.closes_at),
        "finished": {kind: list(rows[:LATELY]) for kind, rows in _finished(seat).items()},
        "pages": game.pages.filter(removed=False).defer("text", "html").order_by("title"),
    }
    return show(request, seat, "inventions/house.html", context, tab="house")


@game_page
def past(request: HttpRequest, seat: Visit, kind: str) -> HttpResponse:
    rows = _finished(seat).get(kind)
    if rows is None:
        raise Http404
    before = number_in(request, "before")
    found = list((rows.filter(number__lt=before) if before else rows)[: PAGE + 1])
    context = {"kind": kind, "rows": found[:PAGE], "before": found[PAGE - 1].number if len(found) > PAGE else None}
    return show(request, seat, "inventions/past.html", context, tab="house")


def form_for(request: HttpRequest, seat: Visit, action: Action, **values: Any) -> ActionForm:
    return ActionForm.sent(request, seat, action) if request.method == "POST" else ActionForm(seat, action, values)


@game_page
def house_action(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    doorkeeper = ActionAvailability(seat)
    if name not in doorkeeper.scope.actions:
        raise Http404
    declared = doorkeeper.scope.actions[name]
    form = form_for(request, seat, as_its_own_action(name, declared), name=name)
    if request.method == "POST" and (post := form.submit(request)):
        return after(request, post)
    touched = declared.names | {effect.tracker for effect in declared.effects}
    holdings = [
        (
            title_of(key, each),
            each.is_games,
            value_in_words(doorkeeper.values.value(None if each.is_games else seat.member, key)),
        )
        for key, each in doorkeeper.scope.trackers.items()
        if {key, f"game_{key}"} & touched and (each.is_games or seat.is_member)
    ]
    context = {
        "form": form,
        "bar": _bar(doorkeeper, name),
        "holdings": holdings,
        "rule": seat.settings.rule(HOUSE_ACTIONS[name]),
    }
    return show(request, seat, "inventions/house_action.html", context, tab="house", status=form.status)


def _results(voters: dict[Any, list[str]], seat: Visit) -> list[dict[str, Any]]:
    most = max(map(len, voters.values()), default=0)
    return [
        {"choice": str(choice), "voters": names, "most": most or 1, "mine": seat.name in names}
        for choice, names in voters.items()
    ]


@game_page
def election(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(with_votes(seat.game.elections.all()), number=number)
    context = {
        "election": found,
        "results": _results(found.voters, seat),
        "stands": seat.member in found.voters if seat.is_member else False,
        "counting": found.status in (Stage.VOTING, Stage.DECIDED),
    }
    return show(request, seat, "inventions/election.html", context, tab="house")


def _asked(seat: Visit, question: Poll | Box) -> dict[str, Any]:
    opening = seat.game.posts.get(number=question.post)
    about = "" if opening.withheld else markup.rendered(opening.input.get("text", ""), seat.game)
    return {"question": question, "about": about, "answered_by": question.answered_by}


@game_page
def poll(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.polls.prefetch_related("answers__member"), number=number)
    voters = found.voters
    results = _results({option: voters[option] if voters else [] for option in found.options}, seat)
    context = {"results": results, "counting": voters is not None}
    return show(request, seat, "inventions/poll.html", _asked(seat, found) | context, tab="house")


@game_page
def box(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.boxes.prefetch_related("answers__member"), number=number)
    form = form_for(request, seat, seal)
    form.values["box"] = number
    if request.method == "POST" and (post := form.submit(request)):
        return after(request, post, back=request.path)
    context = _asked(seat, found) | {"form": form, "entries": found.revealed}
    return show(request, seat, "inventions/box.html", context, tab="house", status=form.status)
