"""The pages that belong to no feature: any action's form, the clock, and a practice game's seats."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from games.engine.actions.definitions import ACTIONS, Action
from games.engine.errors import DoorError
from games.engine.time.resting import resting_kinds
from games.pages import form_data
from games.pages.forms import ActionForm, next_of, preview_of, redirect_after
from games.pages.navigation import OWN_PAGES
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, seat_key, show, visit

DEADLINES_A_PAGE = 100


def opened_form(request: HttpRequest, seat: Visit, action: Action) -> ActionForm:
    """Filled in from the link, and saying beforehand why it would be refused."""
    asked = form_data.read_form(action.fields, request.GET)
    form = ActionForm(
        seat, action, {name: value for name, value in asked.items() if value is not False or name in request.GET}
    )
    form.seen = query_number(request, "seen")
    action.check_right(form.seat)
    try:
        action.check_in_play(form.seat)
    except DoorError as error:
        form.error = error
    return form


def action_page(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    action = ACTIONS[name]
    # The form may have been opened before the game fell behind.
    cannot_wait = action.when_behind and request.method == "POST"
    seat = visit(request, slug, as_of_now=not cannot_wait)
    if name in OWN_PAGES and request.method != "POST":
        return HttpResponseRedirect(f"{seat.game.url(OWN_PAGES[name])}?{request.GET.urlencode()}".rstrip("?"))
    if request.method == "POST":
        form = ActionForm.sent(request, seat, action)
        if post := form.submit(request):
            return redirect_after(request, post)
    elif seat.member is None:
        return redirect_to_login(request.get_full_path())
    else:
        form = opened_form(request, seat, action)
    status = form.status if request.method == "POST" else 200
    return show(request, seat, "pages/action.html", {"form": form, "next": next_of(request)}, status=status)


@require_POST
@game_page
def preview(request: HttpRequest, seat: Visit) -> HttpResponse:
    if seat.member is None:
        raise Http404
    return HttpResponse(preview_of(request.POST.get(request.POST.get("preview", ""), ""), seat))


@game_page
def clock(request: HttpRequest, seat: Visit) -> HttpResponse:
    page = Paginator(seat.game.deadlines.all(), DEADLINES_A_PAGE).get_page(query_number(request, "page"))
    return show(request, seat, "pages/clock.html", {"deadlines": page, "resting": resting_kinds(seat.game)})


@require_POST
@game_page
def take_seat(request: HttpRequest, seat: Visit) -> HttpResponse:
    if not seat.pulls_strings:
        raise Http404
    request.session[seat_key(seat.game)] = seat.play_as
    return HttpResponseRedirect(next_of(request) or seat.game.url("thread"))
