"""The rulebook as it stands, or as it stood."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.rulebook import numbers, precedence
from games.rulebook.models import Revision, Rule, has_number


def last_post_of(game: Game, day: date) -> int:
    """By the end of that day, in the reader's zone."""
    if day >= timezone.localdate(game.clock):
        return game.last_post
    ends = datetime.combine(max(day, date(1969, 1, 1)) + timedelta(days=1), time(), timezone.get_current_timezone())
    return game.posts.filter(at__lt=ends).order_by("-at", "-number").values_list("number", flat=True).first() or 0


def as_of(game: Game, post: int) -> QuerySet[Revision]:
    """For each rule that was in force just after that post, the line that had its wording then."""
    made = Revision.objects.filter(rule=OuterRef("pk"), post__lte=post, has_wording=True)
    latest = game.rules.annotate(last=Subquery(made.order_by("-pk").values("pk")[:1])).values("last")
    return Revision.objects.filter(pk__in=latest, in_force=True)


def settings_as_of(game: Game, post: int | None) -> Settings:
    """Those in force just after that post, or now."""
    if post is None:
        return game.settings
    return Settings(precedence.in_force(as_of(game, post).exclude(settings={}).defer("text", "html")))


def repealed(game: Game) -> list[Any]:
    """For each rule that is out of force, the `number`, `title` and `post` of the line that last repealed it."""
    lines = Revision.objects.filter(rule__game=game, rule__in_force=False, in_force=False)
    latest = {line.rule: line for line in lines.values_list("rule", "number", "title", "post", named=True)}
    return sorted(latest.values(), key=lambda line: numbers.order(line.number))


def once_numbered(game: Game, number: str, post: int | None = None) -> Rule | None:
    """The rule that last had this number, by that post."""
    lines = Revision.objects.filter(has_number(number), rule__game=game, has_wording=True)
    line = (lines if post is None else lines.filter(post__lte=post)).last()
    return game.rules.get(pk=line.rule_id) if line else None
