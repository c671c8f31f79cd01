"""A game's values as they stood just after some post, worked out from the ledger."""

from collections.abc import Iterable

from django.db.models import Max, Q

from games.engine.models import Game, Member
from games.engine.settings.definitions import Settings
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.value_types import Holds
from games.ledger.models import Holding
from games.ledger.reading.values import Values, holder_key
from games.members.past_members import members_as_of
from games.rulebook.past_rulebooks import settings_as_of


class PastValues(Values):
    def __init__(self, game: Game, as_of: int, reader: Member | None = None) -> None:
        super().__init__(game)
        self.as_of = as_of
        self.referents = Referents(game, as_of, reader)
        self._settings_then = settings_as_of(game, as_of)

    @property
    def settings(self) -> Settings:
        return self._settings_then

    def _load_members(self) -> list[Member]:
        members = members_as_of(self.game, self.as_of)
        self.preload([None, *members])
        return members

    def _query(self, whose: Q) -> Iterable[Holding]:
        made = self.game.entries.filter(whose, post__lte=self.as_of).order_by()
        latest = made.values("member", "tracker").annotate(last=Max("pk")).values("last")
        rows = self.game.entries.filter(pk__in=latest).values("member_id", "tracker", "millionths", "words")
        return [Holding(game=self.game, **row) for row in rows]

    def holding(self, member: Member | None, name: str) -> Holding | None:
        """A number that has always been 0 has no entry."""
        held = super().holding(member, name)
        tracker = self.trackers.get(name)
        if held is None and tracker and tracker.holds is Holds.NUMBER:
            return Holding(game=self.game, member_id=holder_key(member), tracker=name)
        return held


def values_as_of(game: Game, post: int | None, reader: Member | None = None) -> Values:
    return Values(game, reader) if post is None else PastValues(game, post, reader)
