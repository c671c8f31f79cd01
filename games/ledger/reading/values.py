"""Reading a game's values. They are changed through `games.ledger.store`."""

from collections.abc import Iterable, Set
from fractions import Fraction
from typing import cast

from django.db.models import Q

from games.engine.models import Game, Member
from games.engine.settings.definitions import Settings
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.trackers import TRACKERS, Tracker, called
from games.ledger.declarations.value_types import Stored, ThingValue, Value, Word, count_of
from games.ledger.models import Holding
from games.ledger.quotes import QuoteReader

# A member's primary key, or None for the game itself.
HolderKey = int | None


def holder_key(member: Member | None) -> HolderKey:
    return member.pk if member else None


class Values:
    """A game's values, each holder's read once. The member is None for a tracker of the game's own.

    A value that refers to a secret thing reads as none, unless the `reader` owns that thing.
    """

    def __init__(self, game: Game, reader: Member | None = None) -> None:
        self.game = game
        self.quotes = QuoteReader(game)
        self.referents = Referents(game, reader=reader)
        self._settings: Settings | None = None
        self._trackers: dict[str, Tracker] = {}
        self._holdings: dict[tuple[HolderKey, str], Holding] = {}
        self._loaded_holders: set[HolderKey] = set()
        # What these holdings quote or refer to is looked up together, once any value is asked for in words.
        self._awaiting_quotes: list[Holding] = []
        self._members: list[Member] | None = None

    @property
    def settings(self) -> Settings:
        return self.game.settings

    @property
    def trackers(self) -> dict[str, Tracker]:
        """The trackers in force, by name. An amendment can change them in the middle of a turn."""
        if self._settings is not self.settings:
            self._settings = self.settings
            self._trackers = self.settings.all_of(TRACKERS)
        return self._trackers

    @property
    def members(self) -> list[Member]:
        """The current members. Asking for them reads everyone's values at once."""
        if self._members is None:
            self._members = self._load_members()
        return self._members

    def _load_members(self) -> list[Member]:
        members = list(self.game.members.current())
        self.preload([None, *members])
        return members

    def preload(self, members: Iterable[Member | None]) -> None:
        """Reads their values in one query, for a caller that will ask for each."""
        wanted = {holder_key(member) for member in members} - self._loaded_holders
        if not wanted:
            return
        whose = Q(member__in=wanted - {None})
        if None in wanted:
            whose |= Q(member=None)
        for held in self._query(whose):
            self._holdings[held.member_id, held.tracker] = held
            self._awaiting_quotes.append(held)
        self._loaded_holders |= wanted

    def preload_seals(self) -> None:
        """Reads the seals that the values so far loaded refer to in one query, for a caller that will ask for each."""
        references = [held.value for held in self._awaiting_quotes]
        self.quotes.load(value.quote for value in references if isinstance(value, ThingValue) and value.quote)

    def _query(self, whose: Q) -> Iterable[Holding]:
        return self.game.holdings.filter(whose)

    def holding(self, member: Member | None, name: str) -> Holding | None:
        self.preload([member])
        return self._holdings.get((holder_key(member), name))

    def value(self, member: Member | None, name: str) -> Value:
        """The value as readers may see it, with no words from a hidden post."""
        held = self.holding(member, name)
        if held is None:
            return self.trackers[name].empty_value()
        if held.words is not None:
            self.quotes.preload(self._awaiting_quotes)
            self.referents.preload(each.value for each in self._awaiting_quotes)
            self._awaiting_quotes = []
        value = self.quotes.shown(held)
        if isinstance(value, ThingValue):
            return self.referents.resolved(value, self.trackers[name].kind)
        return value

    def stored(self, member: Member | None, name: str) -> Stored:
        held = self.holding(member, name)
        if held is None:
            return cast("Stored", self.trackers[name].empty_value())
        return held.value

    def cited(self, member: Member | None, name: str) -> str:
        """The value in words that a headline or a note may hold."""
        return self.quotes.cited_value(self.stored(member, name), self.holding(member, name))

    def cited_word(self, member: Member | None, name: str, word: Word) -> str:
        """One word that is or was in the value, as a headline or a note may hold it."""
        held = self.holding(member, name) or Holding(member=member, tracker=name)
        return self.quotes.cited_word(word, held)

    def count(self, member: Member | None, name: str) -> Fraction:
        """A number, a list's length, or 1 for a switch that is on."""
        held = self.holding(member, name)
        return count_of(held.value) if held else Fraction(0)

    def called(self, name: str) -> str:
        return called(self.settings, name)

    def for_formula(self, member: Member | None, names: Set[str]) -> dict[str, Fraction]:
        """The values of those among `names` that are trackers. See `trackers.formula_names`."""
        found = {}
        for name, tracker in self.trackers.items():
            if tracker.is_games:
                if f"game_{name}" in names:
                    found[f"game_{name}"] = self.count(None, name)
                continue
            if member and name in names:
                found[name] = self.count(member, name)
            if f"total_{name}" in names:
                found[f"total_{name}"] = sum((self.count(each, name) for each in self.members), Fraction(0))
        return found
