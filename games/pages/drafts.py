"""Tells an open page whether the game has moved under a form that is being filled in."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from games.engine.actions.definitions import ACTIONS
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.pages.forms import ActionForm
from games.pages.query_strings import as_number
from games.pages.template_tags import linked
from games.pages.time_tags import stored_html
from games.pages.visits import Visit, game_page


def _what_has_moved(form: ActionForm, seen: int | None) -> str | None:
    """It asks what the door would ask, in the same order, and writes nothing."""
    action, seat = form.action, form.seat
    action.check_right(seat)
    turn = Turn(seat.game, seat.now, seat.member, cause=action.name)
    try:
        action.check_in_play(turn)
        if action.stale is None or seen is None or seen >= seat.game.last_post:
            return None
        turn.given, _ = action.checked(seat.game, form.values, seat.member)
    except Refusal as refusal:
        return refusal.detail
    except Malformed:
        # It is unfinished, and will be checked when it is sent.
        return None
    return action.stale(turn, seen)


def is_a_check(request: HttpRequest) -> bool:
    return "checking" in request.POST


def answer_check(request: HttpRequest, form: ActionForm) -> HttpResponse:
    """A page whose fields are not its action's inputs sets its form's `check_url` to itself, and answers with this."""
    change = _what_has_moved(form, as_number(request.POST.get("seen", "")))
    if not change:
        return HttpResponse(status=204)
    return HttpResponse(format_html("<p>{}</p>", stored_html(linked(change, form.seat.game))))


@require_POST
@game_page
def check_draft(request: HttpRequest, seat: Visit) -> HttpResponse:
    """It is sent the form as it stands, with its action's name as `checking`. Its address gives inputs that have no field."""
    name = request.POST.get("checking", "")
    if name not in ACTIONS:
        raise Http404
    form = ActionForm.sent(request, seat, ACTIONS[name])
    form.values |= request.GET.dict()
    return answer_check(request, form)
