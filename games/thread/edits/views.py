"""The page on which talk is edited, and the page of its history."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from games.engine import limits
from games.engine.errors import DoorError
from games.engine.models import Post
from games.pages.forms import ActionForm
from games.pages.visits import Visit, game_page, show
from games.thread.discussions.topics import Topic
from games.thread.edits.actions import check_editable, edit_post, talk_numbered
from games.thread.edits.versions import edits_of, standing_version


def _talk(seat: Visit, number: int) -> Post:
    talk = talk_numbered(seat, number)
    if talk is None:
        raise Http404
    return talk


def _way_back(request: HttpRequest, seat: Visit, talk: Post) -> str:
    if talk.about and request.GET.get("from") == "discussion":
        return f"{seat.game.url('discussion', *Topic.parse(talk.about).page)}?post={talk.number}"
    return seat.game.url("post", talk.number)


@game_page
def edit(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    talk = _talk(seat, number)
    back = _way_back(request, seat, talk)
    context = {"talk": talk, "back": back, "target": request.get_full_path()}
    if request.method == "POST":
        form = ActionForm.sent(request, seat, edit_post)
        form.values["post"] = talk.number
        if form.submit(request) or (form.error and form.error.code == "no_change"):
            return HttpResponseRedirect(back)
        return show(request, seat, "thread/edit.html", context | {"form": form}, tab="thread", status=form.status)
    try:
        edit_post.check_right(seat)
        edit_post.check_in_play(seat)
        check_editable(seat, talk)
    except DoorError as error:
        return show(request, seat, "thread/edit.html", context | {"refusal": error.detail}, tab="thread")
    form = ActionForm(seat, edit_post, {"post": talk.number, "text": standing_version(talk).text})
    context |= {"form": form, "until": talk.at + limits.EDITING_PERIOD}
    return show(request, seat, "thread/edit.html", context, tab="thread")


@game_page
def history(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    talk = _talk(seat, number)
    if not talk.is_talk:
        return HttpResponseRedirect(seat.game.url("record", talk.number))
    versions = []
    earlier: Post | None = None
    for post in [talk, *edits_of(talk)]:
        versions.append((post, earlier))
        earlier = earlier if post.withheld else post
    context = {"talk": talk, "versions": versions[::-1], "standing": talk.edited_by or talk.number}
    return show(request, seat, "thread/history.html", context, tab="thread")
