from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Q

from games.engine.actions import seats
from games.engine.actions.rate_limits import Rate
from games.engine.models import Account, Game
from games.pages import excerpts
from games.thread.search.indexes import Stretch, index
from games.thread.search.sources import SearchSource
from games.thread.search.terms import Terms

PAGE = 20
REACH = 5000
SEARCHES = Rate("searches", 60, 60, "a minute")


@dataclass(frozen=True)
class Hit:
    kind: str
    game: Game
    number: str
    title: str
    badge: str
    at: datetime | None
    passage: list[tuple[str, bool]]

    @property
    def url(self) -> str:
        return self.game.url(self.kind, self.number)

    @property
    def excerpt(self) -> str:
        return "".join(run for run, _ in self.passage)


@dataclass(frozen=True)
class Found:
    kind: str
    hits: list[Hit]
    # Where the next page begins, if there is one.
    before: int | None
    # The page is not full, and older texts are yet to be looked at.
    cut_short: bool = False


def ration(reader: "Account | None", address: str) -> None:
    """Raises TooOften."""
    SEARCHES.spend(reader.pk if reader else f"from-{address}")


@dataclass(frozen=True)
class Search:
    """In one game, which the caller has checked may be read, or else in the public games and the reader's own."""

    terms: Terms
    game: Game | None = None
    reader: "Account | None" = None

    def of(self, source: SearchSource, most: int, before: int | None = None) -> Found:
        """Newest first."""
        if not self.terms.wanted:
            return Found(source.kind, [], None)
        within = Q(game=self.game) if self.game else Q(game__in=seats.listed_for(self.reader).filter(practice=False))
        shown = source.model._default_manager.filter(within, source.shown)
        stretch = Stretch(source, shown, self.game.pk if self.game else None)
        stretch = self._within_reach(
            stretch if before is None else replace(stretch, before=min(before, stretch.before))
        )
        keys = index().newest(stretch, self.terms, most + 1)
        found = shown.filter(pk__in=keys[:most]).order_by("-pk")
        rows: list[Any] = list(found.prefetch_related("game", *source.related))
        hits = [
            Hit(
                source.kind,
                row.game,
                str(source.number(row)),
                source.title(row),
                source.badge(row),
                getattr(row, "at", None),
                self.terms.passage(
                    excerpts.as_text(row.html),
                    *(excerpts.one_line(" ".join(getattr(row, name))) for name in source.lists),
                ),
            )
            for row in rows
        ]
        return Found(
            source.kind,
            hits,
            keys[most - 1] if keys[most:] else stretch.first or None,
            cut_short=not keys[most:] and stretch.first > 0,
        )

    def _within_reach(self, stretch: Stretch) -> Stretch:
        """No index knows a phrase: each text that has its words must be read. So many are, and the rest on request."""
        if self.terms == self.terms.loosened:
            return stretch
        edge = index().newest(stretch, self.terms.loosened, 2, skip=REACH - 1)
        return replace(stretch, first=edge[0]) if edge[1:] else stretch
