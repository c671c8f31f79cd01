"""The rulebook as it stands, or as it stood."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from django.db.models import Max
from django.utils import timezone

from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.rulebook import precedence
from games.rulebook.models import Revision, Rule, Wording


def last_post_of(game: Game, day: date) -> int:
    """By the end of that day, in the reader's zone."""
    if day >= timezone.localdate(game.clock):
        return game.last_post
    ends = datetime.combine(max(day, date(1969, 1, 1)) + timedelta(days=1), time(), timezone.get_current_timezone())
    return game.posts.filter(at__lt=ends).order_by("-at", "-number").values_list("number", flat=True).first() or 0


def as_of(game: Game, post: int | None) -> Sequence[Wording]:
    """The rules in force just after that post, or now."""
    return game.rules.standing() if post is None else revisions_as_of(game, post)


def revisions_as_of(game: Game, post: int) -> list[Revision]:
    made = Revision.objects.filter(rule__game=game, post__lte=post, has_wording=True)
    latest = made.order_by().values("rule").annotate(last=Max("pk")).values("last")
    return sorted(Revision.objects.filter(pk__in=latest, in_force=True), key=lambda each: each.order)


def settings_as_of(game: Game, post: int | None) -> Settings:
    """Those in force just after that post, or now."""
    if post is None:
        return game.settings
    return Settings(precedence.in_force(revisions_as_of(game, post)))


def repealed(game: Game) -> list[Revision]:
    """For each rule that is out of force, the line that last repealed it."""
    lines = Revision.objects.filter(rule__game=game, rule__in_force=False, in_force=False)
    latest = {line.rule_id: line for line in lines.only("rule", "number", "title", "post")}
    return sorted(latest.values(), key=lambda line: line.order)


def once_numbered(game: Game, number: str, post: int | None = None) -> Rule | None:
    """The rule that last had this number, by that post."""
    lines = Revision.objects.filter(rule__game=game, number=number.lower(), has_wording=True)
    line = (lines if post is None else lines.filter(post__lte=post)).last()
    return game.rules.get(pk=line.rule_id) if line else None


def matching(rules: Sequence[Wording], words: str) -> list[Wording]:
    wanted = words.casefold().split()
    return [
        rule
        for rule in rules
        if all(word in f"rule {rule.number} {rule.title} {rule.category} {rule.text}".casefold() for word in wanted)
    ]


def by_category(rules: Sequence[Wording]) -> list[tuple[str, list[Wording]]]:
    categories: dict[str, list[Wording]] = {}
    for rule in rules:
        categories.setdefault(rule.category, []).append(rule)
    return sorted(categories.items(), key=lambda each: not each[0])
