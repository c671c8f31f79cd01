"""One value with its history, the whole ledger, and the page for an undo."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.http import urlencode

from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.settings.definitions import NAME
from games.engine.text.post_rendering import as_shown
from games.ledger.declarations.trackers import TRACKERS, titles_in
from games.ledger.declarations.value_rules import title_of
from games.ledger.scores.downloads import entries_asked_for
from games.pages.forms import next_of, redirect_after
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.state.by_hand.rights import may_change
from games.state.by_hand.undo import undoable
from games.state.pages import history
from games.state.pages.hand_forms import UndoForm, ValueForm
from games.state.pages.snapshot import Snapshot

RECENT_ENTRIES = 10
ENTRIES_LISTED = 100


def _holder(request: HttpRequest, seat: Visit) -> Member:
    name = request.GET.get("member", "")
    member = seat.game.members.named(name).exclude(joined_post=None).first() if name.isprintable() else None
    if member is None:
        raise Http404
    return member


@game_page
def value(request: HttpRequest, seat: Visit, name: str) -> HttpResponse:
    state = Snapshot(request, seat)
    tracker = state.values.trackers.get(name)
    if tracker is None:
        raise Http404
    member = None if tracker.is_games else _holder(request, seat)
    form = None
    if request.method == "POST" or (state.as_of is None and may_change(seat, TRACKERS[name])):
        form = ValueForm(request, state, member, name)
        if request.method == "POST" and (post := form.submit(request)):
            return redirect_after(request, post, seat.game.url("state"))
    entries = seat.game.entries.filter(member=member, tracker=name, post__lte=state.as_of or seat.game.last_post)
    recent = list(entries.select_related("member").order_by("-pk")[:RECENT_ENTRIES])
    whose = {"member": member.name} if member else {}
    context = {
        "member": member,
        "cell": state.cell(member, name),
        "words": tracker.in_words(titles_in(state.settings)),
        "rule": state.settings.rule(TRACKERS[name]),
        "form": form,
        "lines": history.value_lines(state, recent),
        "ledger": f"{seat.game.url('ledger')}?{urlencode({'tracker': name} | whose)}",
        "next": next_of(request),
    }
    status = form.status if form else 200
    return show(request, seat, "state/value.html", state.context | context, tab="state", status=status)


@game_page
def ledger(request: HttpRequest, seat: Visit) -> HttpResponse:
    state = Snapshot(request, seat)
    page, older = newest_first(request, entries_asked_for(request, seat), ENTRIES_LISTED, by="pk")
    ever_kept = sorted(seat.game.holdings.values_list("tracker", flat=True).distinct())
    context = {
        "lines": history.value_lines(state, page),
        "older": older,
        "titles": [(name, title_of(name, state.values.trackers.get(name))) for name in ever_kept],
        "names": seat.game.members.exclude(joined_post=None).order_by("folded_name").values_list("name", flat=True),
    }
    return show(request, seat, "state/ledger.html", context, tab="state")


@game_page
def undo_page(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    made = get_object_or_404(seat.game.posts.select_related("author"), number=number)
    form = UndoForm(request, Snapshot(request, seat), number)
    bar = ""
    if request.method == "POST":
        if post := form.submit(request):
            return redirect_after(request, post, seat.game.url("state"))
    else:
        try:
            undoable(seat, number)
        except Refusal as refusal:
            bar = refusal.detail
    context = {"form": form, "post": as_shown(made), "bar": bar, "next": next_of(request)}
    return show(request, seat, "state/undo.html", context, tab="state", status=form.status)


@game_page
def by_hand(request: HttpRequest, seat: Visit) -> HttpResponse:
    """The plain forms of the changes by hand lead here, and on to the page of whatever their link named."""
    game = seat.game
    tracker = request.GET.get("tracker", "")
    kind = request.GET.get("kind", "")
    if thing := query_number(request, "thing"):
        return HttpResponseRedirect(game.url("thing", thing))
    if NAME.fullmatch(kind):
        return HttpResponseRedirect(game.url("make-thing", kind))
    if NAME.fullmatch(tracker):
        whose = urlencode({"member": request.GET.get("member") or seat.name or ""})
        return HttpResponseRedirect(f"{game.url('value', tracker)}?{whose}")
    return HttpResponseRedirect(game.url("state"))
