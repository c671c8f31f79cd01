from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render

from games.engine.text import markup
from games.engine.time.dues import due_from
from games.pages.forms import ActionForm, redirect_after
from games.pages.navigation import OFFERS
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show
from games.thread import post_html
from games.thread.bookmarks import read_up_to
from games.thread.forms import TalkForm
from games.thread.pagination import PAGE, Window
from games.thread.talk import say


def _live(seat: Visit, writing: str) -> dict[str, Any]:
    """What is sent again with each new post."""
    offers = [offer for offer in OFFERS.values() if offer.action.is_offered(seat)]
    return {
        "offers": tuple(
            (*button, "true" * (offer.action.name == writing)) for offer in offers for button in offer.buttons(seat)
        ),
        "writing": writing,
        "dues": due_from([seat.member], seat.now) if seat.member else [],
    }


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

    window = Window.starting(query_number(request, "from"), seat.game.last_post)
    posts = post_html.numbered(seat, window.first, window.last)
    unread = read_up_to(seat, window.last)
    for post in posts:
        if post.number == unread and (seat.pulls_strings or (seat.own and post.author == seat.own.name)):
            unread = unread + 1 if unread < window.newest else None
    context = {
        "articles": post_html.articles(seat, posts, unread=unread),
        "window": window,
        "unread": unread,
        "form": form,
    }
    return show(
        request,
        seat,
        "thread/thread.html",
        context | _live(seat, offer.action.name),
        tab="thread",
        status=form.status if form else 200,
    )


@game_page
def write(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    return HttpResponseRedirect(f"{seat.game.url('thread')}?write={name}#composer")


@game_page
def news(request: HttpRequest, seat: Visit) -> HttpResponse:
    """What an open page has missed."""
    seen = query_number(request, "after") or 0
    last = min(seat.game.last_post, seen + PAGE)
    changed = post_html.articles(seat, post_html.changed(seat, seen, last), swap=True)
    articles = post_html.articles(seat, post_html.numbered(seat, seen + 1, last))
    read_up_to(seat, last)
    context = {"seat": seat, "game": seat.game, "changed": changed, "articles": articles, "last": last}
    return render(request, "thread/news.html", context | _live(seat, request.GET.get("write", "")))


@game_page
def permalink(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    if not 1 <= number <= seat.game.last_post:
        raise Http404
    window = Window.around(number, seat.game.last_post)
    return HttpResponseRedirect(
        f"{seat.game.url('thread')}{'' if window.is_latest else f'?from={window.first}'}#post-{number}"
    )


@game_page
def record(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    post = get_object_or_404(seat.game.posts.select_related("author"), number=number)
    previous = seat.game.posts.filter(number=number - 1).values_list("hash", flat=True).first()
    context: dict[str, Any] = {
        "post": post,
        "previous": previous,
        "draws": seat.game.draws.filter(post=number).order_by("number"),
    }
    context["article"] = post_html.articles(seat, post_html.numbered(seat, number, number))
    return show(request, seat, "thread/record.html", context, tab="thread")


@game_page
def draw(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.draws, number=number)
    return HttpResponseRedirect(f"{seat.game.url('record', found.post)}#draw-{number}")


markup.link_numbers("post", "[0-9]{1,9}", "post")
markup.link_numbers(r"(?<=\()(?:loaded in )?draw", "[0-9]{1,9}", "draw")
