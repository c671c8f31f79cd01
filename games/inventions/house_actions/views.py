"""A house action's own page, and its cards on the State tab and on the things that it can take."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.actions import rate_limits
from games.engine.errors import DoorError, Malformed, Refusal
from games.inventions.house_actions.actions import as_its_own_action, perform
from games.inventions.house_actions.availability import ActionAvailability, house_actions_in
from games.inventions.house_actions.playable import Playable
from games.inventions.house_actions.scheduled_actions import clerk_acts
from games.language.run.budget import Budget
from games.pages import form_data
from games.pages.forms import ActionForm, next_of, redirect_after
from games.pages.visits import Visit, game_page, show
from games.scripts import runs
from games.scripts.world.draft import Draft
from games.scripts.world.player_words import member_ref, public

LINES_PREVIEWED = 20


def _refusal(availability: ActionAvailability, playable: Playable) -> Refusal | None:
    """The house action's own refusal says more than a general one, such as a pause, so it comes first."""
    try:
        if refusal := availability.refusal(playable):
            return refusal
        perform.check_in_play(availability.seat)
    except Refusal as general_refusal:
        return general_refusal
    return None


def action_cards(seat: Visit) -> list[dict[str, Any]]:
    availability = ActionAvailability(seat)
    next_runs = dict(seat.game.deadlines.filter(kind=clerk_acts.name).values_list("subject", "at"))
    return [
        {"action": each, "next": next_runs.get(name), "refusal": _refusal(availability, each)}
        for name, each in house_actions_in(seat.settings).items()
    ]


def _preview(availability: ActionAvailability, playable: Playable, given: Any) -> dict[str, Any]:
    """What it would cost and do, if it were sent now with these inputs. Any `@before` is counted too."""
    member = availability.member
    if member is None:
        return {}
    program = availability.reader.program
    if playable.reaches_a_secret or not program.findings.sealed.isdisjoint(program.before("action")):
        return {"why_none": runs.NO_PREVIEW}
    try:
        chosen = playable.choose(availability, given)
        cause, work = playable.work(availability, member, chosen)

        def guards_and_then_it(draft: Draft) -> Any:
            for guard in draft.reader.program.before("action"):
                runs.calling(guard, [member_ref(member), public(playable.name)])(draft)
            return work(draft)

        outcome = runs.try_out(availability.reader, cause, guards_and_then_it, Budget())
        if refusal := outcome.refusal:
            raise refusal
        playable.roll_in(availability, chosen, outcome)
    except Malformed:
        return {"is_unfinished": True}
    except Refusal as refusal:
        return {"bar": refusal.detail}
    lines = outcome.in_words
    return {"lines": lines[:LINES_PREVIEWED] or ["Nothing would change."], "more": max(0, len(lines) - LINES_PREVIEWED)}


@game_page
def action_page(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    availability = ActionAvailability(seat)
    playable = house_actions_in(seat.settings).get(name)
    if playable is None:
        raise Http404
    refusal = _refusal(availability, playable)
    try:
        action = as_its_own_action(availability, playable)
    except Refusal as fault:
        refusal = refusal or fault
        action = perform.narrowed(playable.title, playable.description, {"name": perform.fields["name"]})
    sent = request.POST if request.method == "POST" else request.GET
    form = ActionForm(seat, action, form_data.read_form(action.fields, sent) | {"name": name})
    form.previewing = "preview" in request.POST
    if request.method == "POST" and (post := form.submit(request)):
        # The thread cannot show what became of the member's own secret things.
        return redirect_after(request, post, seat.game.url("state") if playable.is_sealed else "")
    preview = {}
    if not (refusal or form.error):
        try:
            if form.previewing and seat.own:
                rate_limits.PREVIEWS.spend(seat.own.user_id)
            preview = _preview(availability, playable, form.values.get("inputs"))
        except DoorError as error:
            preview = {"bar": error.detail}
    if form.previewing and "HX-Request" in request.headers:
        return render(request, "inventions/house_action_preview.html", {"preview": preview, "game": seat.game})
    context = {"form": form, "refusal": refusal, "playable": playable, "preview": preview, "next": next_of(request)}
    return show(request, seat, "inventions/house_action.html", context, tab="state", status=form.status)
