from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRefresh

from games.engine import limits
from games.engine.text import markup
from games.engine.text.post_rendering import as_shown
from games.engine.time.dues import due_from
from games.pages.forms import ActionForm, redirect_after
from games.pages.navigation import OFFERS
from games.pages.poll_middleware import NO_KEY, is_poll
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show
from games.panel.keeper_tasks import keeper_dues
from games.thread import post_html, post_rows
from games.thread.forms import TalkForm
from games.thread.pagination import Window
from games.thread.post_list import post_list
from games.thread.talk import say


def _beside_the_posts(request: HttpRequest, seat: Visit, writing: str) -> dict[str, Any]:
    offers = [offer for offer in OFFERS.values() if offer.action.is_offered(seat)]
    may_query = is_poll(request)
    context = {
        "offers": tuple(link for offer in offers for link in offer.links(seat, writing, may_query=may_query)),
        "writing": writing,
        "clock_url": seat.game.url("clock"),
        "dues": due_from([seat.member], seat.now) if seat.member else [],
        "keeper_dues": keeper_dues([seat.member]),
    }
    if not may_query and any(offer.has_conditions(seat) for offer in offers):
        # The first poll works out the composer's buttons, and so only for a reader who stays or gets to them.
        context["watch"] = NO_KEY
    return context


@game_page
def thread(request: HttpRequest, seat: Visit) -> HttpResponse:
    inline = {offer.action.name: offer for offer in OFFERS.values() if offer.inline}
    offer = inline.get(request.GET.get("write", ""), inline["say"])
    form: ActionForm | None = None
    if request.method == "POST":
        form = (TalkForm if offer.action is say else ActionForm).sent(request, seat, offer.action)
        if made := form.submit(request):
            return redirect_after(request, made)
    else:
        offer = offer if offer.action.is_offered(seat) else inline["say"]
        if offer.action.is_offered(seat):
            form = ActionForm(seat, offer.action, offer.initial(seat) | {"reply_to": query_number(request, "reply")})

    context = post_list(request, seat) | {"root": seat.game.url("thread"), "form": form}
    return show(
        request,
        seat,
        "thread/thread.html",
        context | _beside_the_posts(request, seat, offer.action.name),
        tab="thread",
        status=form.status if form else 200,
    )


@game_page
def write(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    return HttpResponseRedirect(f"{seat.game.url('thread')}?write={name}#composer")


@game_page
def news(request: HttpRequest, seat: Visit) -> HttpResponse:
    """What a page from release 0.1.0 polls. One that is still open is told to load itself again."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return HttpResponseRedirect(seat.game.url("thread"))


@game_page
def permalink(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    if not 1 <= number <= seat.game.last_post:
        raise Http404
    window = Window.around(number, seat.game.last_post)
    return HttpResponseRedirect(
        f"{seat.game.url('thread')}{'' if window.is_latest else f'?from={window.first}'}#post-{number}"
    )


def _in_words(given: dict[str, Any]) -> list[tuple[str, str]]:
    """A post's input, with a line for each value in it."""
    lines = []
    for name, value in given.items():
        if isinstance(value, dict):
            lines += _in_words(value)
        else:
            items = value if isinstance(value, list) else [value]
            lines.append((name.replace("_", " "), ", ".join(map(str, items))))
    return lines


@game_page
def record(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    post = get_object_or_404(seat.game.posts.select_related("author"), number=number)
    previous = seat.game.posts.filter(number=number - 1).values_list("hash", flat=True).first()
    context: dict[str, Any] = {
        "post": post,
        "previous": previous,
        "was_sealed": _in_words(post.opened_input),
        "draws": seat.game.draws.filter(post=number).order_by("number"),
    }
    notes = as_shown(post).notes_html
    if len(notes) > limits.SHOWN_NOTES_CHARACTERS:
        context["all_notes"] = notes
    context["article"] = post_html.articles(seat, post_rows.numbered(seat, number, number))
    return show(request, seat, "thread/record.html", context, tab="thread")


@game_page
def draw(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.draws, number=number)
    return HttpResponseRedirect(f"{seat.game.url('record', found.post)}#draw-{number}")


markup.link_numbers("post", "[0-9]{1,9}", "post")
markup.link_numbers(r"(?<=\()(?:loaded in )?draw", "[0-9]{1,9}", "draw")
