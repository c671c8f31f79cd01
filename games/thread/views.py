from typing import Any

from django.core.signing import Signer
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare

from games.engine import markup
from games.engine.dues import due_from
from games.engine.models import Game
from games.engine.statements import update, written_once
from games.pages.forms import ActionForm, after
from games.pages.frame import OFFERS
from games.pages.queries import number_in
from games.pages.visiting import Visit, game_at, game_page, show, visit
from games.thread import showing
from games.thread.models import Bookmark
from games.thread.paging import PAGE, Window


@written_once
def _bookmarks(game: int, user: int) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(game=game, user=user)


@written_once
def _polled(slug: str) -> QuerySet[Game]:
    return Game.objects.filter(slug=slug).only("last_post", "next_deadline_at", "practice", "clock")


def _news_key(game: Game) -> str:
    return Signer(salt="news").signature(str(game.pk))


def _live(seat: Visit, writing: str) -> dict[str, Any]:
    """What is sent again with each new post."""
    offers = [offer for offer in OFFERS if offer.action.is_offered(seat)]
    return {
        "offers": [(offer, label, url) for offer in offers for label, url in offer.buttons(seat)],
        "writing": writing,
        "dues": due_from([seat.member], seat.now) if seat.member else [],
        "news_key": _news_key(seat.game),
    }


def _read_up_to(seat: Visit, number: int) -> int | None:
    """Moves the reader's bookmark on, and gives the first post that they had not read."""
    if seat.own is None or seat.own.user_id is None:
        return None
    mark = next(iter(_bookmarks(seat.game.pk, seat.own.user_id)), None)
    was = mark.post if mark else None
    try:
        if mark is None:
            Bookmark.objects.create(game=seat.game, user_id=seat.own.user_id, post=number)
        elif mark.post < number:
            mark.post = number
            update(mark, ["post"])
    except DatabaseError:
        # Another tab got there first, or the disk is full. Neither should stop anyone from reading.
        pass
    return was + 1 if was is not None and was < seat.game.last_post else None


@game_page
def thread(request: HttpRequest, seat: Visit) -> HttpResponse:
    inline = {offer.action.name: offer for offer in OFFERS if offer.inline}
    offer = inline.get(request.GET.get("write", ""), inline["say"])
    form: ActionForm | None = None
    if request.method == "POST":
        form = ActionForm.sent(request, seat, offer.action)
        if made := form.submit(request):
            return after(request, made)
    else:
        offer = offer if offer.action.is_offered(seat) else inline["say"]
        if offer.action.is_offered(seat):
            form = ActionForm(seat, offer.action, offer.initial(seat) | {"reply_to": number_in(request, "reply")})

    window = Window.starting(number_in(request, "from"), seat.game.last_post)
    posts = showing.numbered(seat, window.first, window.last)
    unread = _read_up_to(seat, window.last)
    for post in posts:
        if post.number == unread and (seat.pulls_strings or (seat.own and post.author == seat.own.name)):
            unread = unread + 1 if unread < window.newest else None
    context = {
        "articles": showing.articles(seat, posts, unread=unread),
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


def news(request: HttpRequest, slug: str) -> HttpResponse:
    """Open pages poll this. The signed key lets "nothing new" be said without looking up who is asking."""
    seen = number_in(request, "after") or 0
    game = next(iter(_polled(slug)), None)
    if game is None or not constant_time_compare(request.GET.get("key", ""), _news_key(game)):
        raise Http404
    if game.last_post <= seen and not game.is_overdue(game.now()):
        return HttpResponse(status=204)
    seat = visit(request, game_at(slug))
    last = min(seat.game.last_post, seen + PAGE)
    changed = showing.articles(seat, showing.changed(seat, seen, last), swap=True)
    articles = showing.articles(seat, showing.numbered(seat, seen + 1, last))
    _read_up_to(seat, last)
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
    context["article"] = showing.articles(seat, showing.numbered(seat, number, number))
    return show(request, seat, "thread/record.html", context, tab="thread")


@game_page
def draw(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.draws, number=number)
    return HttpResponseRedirect(f"{seat.game.url('record', found.post)}#draw-{number}")


markup.link_numbers("post", "[0-9]{1,9}", "post")
markup.link_numbers(r"(?<=\()(?:loaded in )?draw", "[0-9]{1,9}", "draw")
