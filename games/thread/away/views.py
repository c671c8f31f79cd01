"""What a reader missed, as a page, as the inside of a card, and in the API."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated

from games.engine.schema.annotations import Ask
from games.engine.time.dues import due_from
from games.pages.visits import Visit, game_page, show
from games.rest.action_views import ACT_FOR, PLAY_AS
from games.rest.game_views import DueSerializer
from games.rest.pagination import query_value
from games.rest.views import ReadOne
from games.thread import bookmarks
from games.thread.away.digest import digest


@vary_on_headers("HX-Request")
@game_page
def away(request: HttpRequest, seat: Visit, number: int) -> HttpResponse:
    """`number` is the last post that the reader had seen. To send the form is to put the thread's card away."""
    if request.method == "POST":
        bookmarks.end_the_welcome(seat)
        return HttpResponseRedirect(seat.game.url("thread"))
    context = {"digest": digest(seat, number), "dues": due_from([seat.member], seat.now) if seat.member else []}
    if "HX-Request" in request.headers:
        return render(request, "thread/digest.html", context | {"game": seat.game})
    return show(request, seat, "thread/away.html", context, tab="thread")


class DigestLineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    url = serializers.CharField(help_text="The path of the page that has more.")


class DigestSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField()
    posts = serializers.IntegerField(help_text="How many there have been since.")
    talk = serializers.IntegerField(help_text="How many of those are talk.")
    own = DigestLineSerializer(many=True, help_text="What happened to the caller's proposals, values and things.")
    decided = DigestLineSerializer(many=True)
    rules = DigestLineSerializer(many=True)
    due = DueSerializer(many=True)


AFTER = OpenApiParameter(
    "after", int, description="Since this post. Without it, the last that the caller read on a page."
)


@extend_schema(parameters=[AFTER, PLAY_AS, ACT_FOR])
class Away(ReadOne):
    """What the caller has missed, in a few lines."""

    serializer_class = DigestSerializer
    permission_classes = (IsAuthenticated,)
    tag = "thread"

    def read(self, **parts: Any) -> dict[str, Any]:
        seat = self.seat
        after = query_value(self.request, "after", Annotated[int, Ask(least=0)])
        if after is None:
            after = bookmarks.last_read(seat.member) if seat.member else 0
        return vars(digest(seat, after)) | {"due": due_from([seat.member] if seat.member else [])}
