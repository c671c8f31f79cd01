from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema

from games.engine.actions.seats import Seat
from games.engine.models import Member, Post
from games.engine.schema.references import looked_up_in
from games.rest.pagination import AfterNumber, query_value
from games.rest.posts import PostSerializer
from games.rest.views import ReadMany, ReadOne
from games.thread.discussions.reading import rows_about
from games.thread.discussions.topics import About
from games.thread.filters import Show, filtered


@extend_schema(
    parameters=[
        OpenApiParameter("about", str, description='Only the discussion of this, such as "proposal 12".'),
        OpenApiParameter("show", str, enum=[each.value for each in Show], description="Only posts of this sort."),
        OpenApiParameter("by", str, description="Only the posts of the member of this name."),
    ]
)
class Posts(ReadMany):
    """The thread, oldest first."""

    serializer_class = PostSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        game = self.game
        show = query_value(self.request, "show", Show)
        with looked_up_in(game):
            by = query_value(self.request, "by", Member)
        # Only one filter needs to know who is asking, which takes a query.
        posts = filtered(self.seat if show is Show.MINE else Seat(game, game.now()), show, by)
        if about := query_value(self.request, "about", About):
            posts = posts.filter(number__in=rows_about(game, about.found_in(game)).values("post"))
        return posts.select_related("author")


class OnePost(ReadOne):
    """One post of the thread."""

    serializer_class = PostSerializer

    def read(self, **parts: Any) -> Post | None:
        return self.game.posts.filter(number=parts["number"]).first()
