"""The lists of games on the front page, and finding one to join."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT

from games.engine.actions.definitions import ADMISSION, Admission
from games.engine.models import Game, Member, Post, Standing, Visibility
from games.engine.time import clock
from games.members.game_details import description_of
from games.presets.catalogue import Preset, presets

LATELY = timedelta(days=14)
FETCHED_AT_ONCE = 50
WORDS_SOUGHT = 10


@dataclass(frozen=True)
class GameLine:
    game: Game
    # The one that it began from, if this site has that.
    preset: Preset | None
    description: str
    admission: Admission
    members: int
    posting_lately: int


def admission_to(game: Game) -> Admission:
    return game.settings.get(ADMISSION) or Admission.OPEN


def _posts_of_late() -> QuerySet[Post]:
    """People's, since the clerk goes on posting in a game that everyone has left."""
    return Post.objects.filter(at__gte=clock.now() - LATELY, author__isnull=False).order_by()


def lines_of(games: list[Game]) -> list[GameLine]:
    members = Member.objects.filter(game__in=games, standing=Standing.MEMBER)
    counts = dict(members.order_by().values_list("game").annotate(Count("pk")))
    posting = dict(_posts_of_late().filter(game__in=games).values_list("game").annotate(Count("author", distinct=True)))
    return [
        GameLine(
            game,
            presets().get(game.preset),
            description_of(game),
            admission_to(game),
            counts.get(game.pk, 0),
            posting.get(game.pk, 0),
        )
        for game in games
    ]


def matching(games: QuerySet[Game], words: str) -> QuerySet[Game]:
    """Those that have each word in their name, their description or their preset's name."""
    described = games.alias(description=KT("summaries__description__text"))
    for word in words.split()[:WORDS_SOUGHT]:
        described = described.filter(
            Q(name__icontains=word) | Q(description__icontains=word) | Q(preset__icontains=word)
        )
    return described


def joinable(games: QuerySet[Game]) -> Iterator[Game]:
    """Those in play, in which someone has posted lately and which anyone may join. The liveliest come first."""
    people = _posts_of_late().filter(game=OuterRef("pk")).values("game").annotate(people=Count("author", distinct=True))
    in_play = games.filter(archived=False, paused_at=None, practice=False)
    active = in_play.alias(people=Subquery(people.values("people"))).filter(people__gt=0)
    for game in active.order_by("-people", "-clock", "-pk").iterator(FETCHED_AT_ONCE):
        if admission_to(game) is Admission.OPEN:
            yield game


def public_games(words: str, *, to_join: bool, start: int, most: int) -> list[Game]:
    games = matching(Game.objects.filter(visibility=Visibility.PUBLIC, practice=False), words)
    if to_join:
        return list(itertools.islice(joinable(games), start, start + most))
    return list(games.order_by("archived", "-clock", "-pk")[start : start + most])
