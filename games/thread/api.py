from typing import Any

from games.engine.models import Post
from games.rest.pagination import AfterNumber
from games.rest.posts import PostSerializer
from games.rest.views import ReadMany, ReadOne


class Posts(ReadMany):
    """The thread, oldest first."""

    serializer_class = PostSerializer
    pagination_class = AfterNumber

    def read(self) -> Any:
        return self.game.posts.select_related("author")


class OnePost(ReadOne):
    """One post of the thread."""

    serializer_class = PostSerializer

    def read(self, **parts: Any) -> Post | None:
        return self.game.posts.filter(number=parts["number"]).first()
