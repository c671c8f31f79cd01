"""A house action's own page, and its card on the State tab."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from games.engine.errors import Refusal
from games.inventions.forms import form_for
from games.inventions.house_actions.actions import ActionAvailability, as_its_own_action, perform
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, HouseAction
from games.inventions.house_actions.descriptions import action_in_words
from games.inventions.house_actions.scheduled_actions import clerk_acts
from games.ledger.trackers import titles_in
from games.ledger.value_rules import title_of
from games.ledger.value_types import value_in_words
from games.pages.forms import next_of, redirect_after
from games.pages.visits import Visit, game_page, show


def _refusal(availability: ActionAvailability, name: str) -> Refusal | None:
    """The house action's own refusal says more than a general one, such as a pause, so it comes first."""
    try:
        if refusal := availability.refusal(name):
            return refusal
        perform.check_in_play(availability.seat)
    except Refusal as general_refusal:
        return general_refusal
    return None


def action_cards(seat: Visit) -> list[dict[str, Any]]:
    availability = ActionAvailability(seat)
    next_runs = dict(seat.game.deadlines.filter(kind=clerk_acts.name).values_list("subject", "at"))
    return [
        {
            "name": name,
            "title": house_action.title,
            "description": action_in_words(house_action, titles_in(seat.settings)),
            "rule": seat.settings.rule(HOUSE_ACTIONS[name]),
            "next": next_runs.get(name),
            "refusal": _refusal(availability, name),
        }
        for name, house_action in availability.declared.actions.items()
    ]


def _holdings(availability: ActionAvailability, house_action: HouseAction) -> list[tuple[str, bool, str]]:
    """For each tracker that the action reads or changes: its title, whether it is the game's, and its value."""
    seat = availability.seat
    used = house_action.names_read | {effect.tracker for effect in house_action.effects}
    holdings = []
    for name, tracker in availability.declared.trackers.items():
        is_used = name in used or f"game_{name}" in used
        if is_used and (tracker.is_games or seat.is_member):
            holder = None if tracker.is_games else seat.member
            value = availability.values.value(holder, name)
            holdings.append((title_of(name, tracker), tracker.is_games, value_in_words(value)))
    return holdings


@game_page
def action_page(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    availability = ActionAvailability(seat)
    house_action = availability.declared.actions.get(name)
    if house_action is None:
        raise Http404
    form = form_for(request, seat, as_its_own_action(seat, name, house_action), name=name)
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post)
    context = {
        "form": form,
        "refusal": _refusal(availability, name),
        "holdings": _holdings(availability, house_action),
        "rule": seat.settings.rule(HOUSE_ACTIONS[name]),
        "next": next_of(request),
    }
    return show(request, seat, "inventions/house_action.html", context, tab="state", status=form.status)
