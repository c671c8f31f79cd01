"""Reading, editing and comparing the members' own pages."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.engine.errors import Refusal
from games.inventions.forms import form_for
from games.inventions.models import Page
from games.inventions.wiki.actions import STALE, edit_page, write_page
from games.pages.forms import redirect_after
from games.pages.query_strings import query_number
from games.pages.visits import Visit, game_page, show

REVISIONS_PER_PAGE = 50


@game_page
def page(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.pages, number=number)
    upto = query_number(request, "upto") or found.revision
    edits = found.edits.filter(revision__lte=upto).select_related("author").defer("text", "html")
    newest_listed = min(upto, found.revision)
    context = {
        "page": found,
        "shown": found.on_show,
        "edits": edits.order_by("-revision")[:REVISIONS_PER_PAGE],
        "earlier": max(newest_listed - REVISIONS_PER_PAGE, 0),
    }
    return show(request, seat, "inventions/page.html", context, tab="house")


def _text_at(page: Page, revision: int) -> str:
    edits = page.edits.filter(revision__lte=revision, hidden=False).order_by("revision")
    return edits.values_list("text", flat=True).last() or ""


@game_page
def revision(request: HttpRequest, seat: Visit, number: int, revision: int) -> HttpResponse:
    found = get_object_or_404(seat.game.pages, number=number)
    shown = get_object_or_404(found.edits, revision=revision)
    before = _text_at(found, revision - 1)
    context = {"page": found, "shown": shown, "before": before, "is_on_show": shown == found.on_show}
    return show(request, seat, "inventions/revision.html", context, tab="house")


@game_page
def write(request: HttpRequest, seat: Visit) -> HttpResponse:
    if seat.member is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    form = form_for(request, seat, write_page)
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post, back=seat.game.url("page", post.result["number"]))
    return show(request, seat, "inventions/edit_page.html", {"form": form}, tab="house", status=form.status)


@game_page
def edit(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    found = get_object_or_404(seat.game.pages, number=number)
    if seat.member is None and request.method != "POST":
        return redirect_to_login(request.get_full_path())
    form = form_for(request, seat, edit_page, revision=found.revision, title=found.title, text=found.text)
    form.values["page"] = number
    if request.method == "POST" and (post := form.submit(request)):
        return redirect_after(request, post, back=seat.game.url("page", number))
    context = {"form": form, "page": found, "revision": form.values.get("revision")}
    if isinstance(form.error, Refusal) and form.error.code == STALE:
        # Once they have been shown what they missed, their next save counts as informed.
        revision_read = edit_page.fields["revision"].run_validation(form.values["revision"])
        if found.edits.filter(revision=revision_read, title=form.values.get("title", "")).exists():
            # They left the title alone, so their next save must not undo a renaming.
            form.values["title"] = found.title
        context |= {"missed": (_text_at(found, revision_read), found.text), "revision": found.revision}
    return show(request, seat, "inventions/edit_page.html", context, tab="house", status=form.status)
