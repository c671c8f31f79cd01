"""A discussion with its reply box: under the thing that it is about, and on a page of its own."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from games.engine.errors import Malformed
from games.pages.forms import ActionForm
from games.pages.query_strings import newest_first, query_number
from games.pages.visits import Visit, game_page, show
from games.rulebook.models import Rule
from games.thread import post_html, post_rows
from games.thread.discussions.reading import read_up_to, rows_about
from games.thread.discussions.topics import Topic
from games.thread.forms import TalkForm
from games.thread.models import Part
from games.thread.pagination import LEAD_IN, PAGE
from games.thread.talk import say

# The thing's page has the first already, and each edit's words stand in the post that it edits.
NOT_SHOWN = (Part.OPENING, Part.EDIT)


def discussion_of(request: HttpRequest, seat: Visit, topic: Topic, rule: Rule | None = None) -> dict[str, Any]:
    """The context of `thread/discussion.html`."""
    rows = rows_about(seat.game, topic, rule).exclude(part__in=NOT_SHOWN)
    is_its_own_page = request.path == seat.game.url("discussion", *topic.page)
    # On the thing's page, `before` is for some other list.
    page, earlier = newest_first(request if is_its_own_page else HttpRequest(), rows, PAGE, by="post")
    # A panel shows only the top of a thing's page.
    is_read = page and "For-Panel" not in request.headers
    was = read_up_to(seat, topic, page[0].post) if is_read else None
    others = [row.post for row in page if not (seat.own and row.author_id == seat.own.pk)]
    unread = min((post for post in others if was is not None and post > was), default=None)
    posts = post_rows.among(seat, [row.post for row in page])
    is_superseded = rule is not None and not rule.in_force and seat.game.rules.numbered(rule.number) != rule
    form = None
    if say.is_offered(seat) and not is_superseded:
        form = ActionForm(seat, say, {"about": str(topic), "reply_to": query_number(request, "reply")})
    return {
        "topic": topic,
        "articles": post_html.articles(seat, posts, unread=unread, topic=str(topic)),
        "earlier": None if is_superseded else earlier,
        "form": form,
        "discussion_url": seat.game.url("discussion", *topic.page),
        "topic_url": seat.game.url(*topic.page),
        "next": "",
    }


def address_of_a_post(seat: Visit, topic: Topic, number: int) -> str:
    """On the thing's own page, unless the post is too far back to be shown there."""
    later = rows_about(seat.game, topic).exclude(part__in=NOT_SHOWN).filter(post__gt=number).order_by("post")
    following = list(later.values_list("post", flat=True)[:PAGE])
    if len(following) < PAGE:
        return f"{seat.game.url(*topic.page)}#post-{number}"
    return f"{seat.game.url('discussion', *topic.page)}?before={following[-LEAD_IN]}#post-{number}"


@game_page
def discussion(request: HttpRequest, seat: Visit, kind: str, number: str) -> HttpResponse:
    """It has the earlier posts of a long discussion, and a reply that was refused or previewed."""
    try:
        topic = Topic.parse(f"{kind} {number}").found_in(seat.game)
    except (ValueError, Malformed):
        if post := query_number(request, "post"):
            # The link is in an old post, and its thing has since become secret.
            return HttpResponseRedirect(seat.game.url("post", post))
        raise Http404 from None
    if request.method != "POST" and (post := query_number(request, "post")):
        return HttpResponseRedirect(address_of_a_post(seat, topic, post))
    answer = {}
    status = 200
    if request.method == "POST":
        form = TalkForm.sent(request, seat, say)
        form.values["about"] = str(topic)
        if made := form.submit(request):
            return HttpResponseRedirect(f"{seat.game.url(*topic.page)}#post-{made.number}")
        answer, status = {"form": form}, form.status
    context = discussion_of(request, seat, topic) | answer
    return show(request, seat, "thread/discussion_page.html", context, tab="thread", status=status)
