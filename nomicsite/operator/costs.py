"""Every game, with what it costs the site. None of a game's words are read out."""

from enum import StrEnum
from typing import Any

from django.db.models import BigIntegerField, Case, F, FloatField, Func, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, Length

from games.engine.infra import work_log
from games.engine.models import Game, Post
from games.pictures.models import Picture, PictureFile

LISTED = 20
# Roughly, for a post's hashes, its headline and its place in the indexes.
BYTES_A_POST = 500


class Cost(StrEnum):
    WORK = "work"
    SIZE = "size"
    POSTS = "posts"


COLUMNS = {Cost.WORK: "work_seconds", Cost.SIZE: "size_in_bytes", Cost.POSTS: "last_post"}


def all_games() -> QuerySet[Game]:
    """One with no post is an import or a copy on its way in."""
    return Game.objects.filter(last_post__gt=0)


def with_costs() -> QuerySet[Any]:
    posts = Post.objects.filter(game=OuterRef("pk"))
    names = Picture.objects.filter(game=OuterRef(OuterRef("pk"))).values("name")
    words = _total(posts, Length("text") + Length("html") + Length("notes_html"))
    pictures = _total(PictureFile.objects.filter(name__in=names), Length("small") + Length("whole"))
    games = all_games().defer("settings_in_force", "summaries")
    return games.annotate(
        work_seconds=_recent_work(),
        size_in_bytes=words + pictures + Cast("last_post", BigIntegerField()) * BYTES_A_POST,
        active_at=Case(When(practice=True, then=F("practised_at")), default=F("clock")),
    )


def costliest(by: Cost, most: int) -> list[Any]:
    return list(with_costs().order_by(f"-{COLUMNS[by]}", "pk")[:most])


def _total(rows: QuerySet[Any], size: Any) -> Coalesce:
    # Django's own Sum would group the rows, and these make one group.
    summed = rows.order_by().values(total=Func(size, function="SUM", output_field=BigIntegerField()))
    return Coalesce(Subquery(summed), 0, output_field=BigIntegerField())


def _recent_work() -> Any:
    total: Any = Value(0.0)
    for day in work_log.recent_days():
        total += Coalesce(Cast(KT(f"work_by_day__{day}"), FloatField()), 0.0)
    return total
