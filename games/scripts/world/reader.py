"""Reading a game for one run, or for several that follow one another with nothing else between."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Max

from games.engine.actions.turn import Turn
from games.engine.models import Game, Member
from games.language.errors import Fault
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.values import GAME, Items, Ref, Value
from games.ledger.declarations.value_types import Stored, value_as_json, words_in
from games.ledger.reading.values import Values
from games.ledger.store import store_of
from games.scripts.extensions import GAME_FIELDS
from games.scripts.programs import program_of
from games.scripts.settings import zone_of
from games.scripts.world import stored_values
from games.scripts.world.player_words import member_ref, public
from games.scripts.world.rows import READ_SINGLY, Rows, ThingRow
from games.state.visibility import may_see


class GameReader:
    """Turn `has_secrets` off for a run whose outcome is shown and not kept. It then finds no secret things."""

    def __init__(
        self,
        game: Game,
        now: datetime,
        actor: Member | None = None,
        store: Values | None = None,
        *,
        has_secrets: bool = True,
    ) -> None:
        self.game = game
        self.now = now
        self.zone = zone_of(game.settings)
        self.program = program_of(game.settings)
        self.values = store or Values(game)
        self.rows = Rows(game, self.values.quotes, has_secrets=has_secrets)
        self._named: dict[object, Member] = {actor.name: actor} if actor and actor.pk else {}
        self._holders_read: set[Member] = set()
        self._game_fields: dict[str, Value] = {}

    @classmethod
    def of(cls, turn: Turn) -> "GameReader":
        return cls(turn.game, turn.now, turn.member, store_of(turn), has_secrets=not turn.rehearsal)

    def without_secrets(self) -> "GameReader":
        """Only a kind that is secret now can be read by a script and have secret things."""
        if not (self.rows.has_secrets and self.program.vocabulary.secret):
            return self
        return GameReader(self.game, self.now, store=self.values, has_secrets=False)

    def is_seen_by(self, member: Member | None, value: Value) -> bool:
        if not (isinstance(value, Ref) and value.type in self.program.vocabulary.secret):
            return True
        row = self.rows.get(value, Budget())
        if not isinstance(row, ThingRow):
            return False
        return may_see(member, row["owner"] and row["owner"].key, is_secret=row.is_secret)

    @cached_property
    def everyone(self) -> list[Member]:
        """All who have ever joined, in the order of joining."""
        everyone = list(self.game.members.exclude(joined_post=None).order_by("joined_post", "pk"))
        self._named = {member.name: member for member in everyone} | self._named
        return everyone

    @cached_property
    def current(self) -> dict[str, Member]:
        """By folded name."""
        return {member.folded_name: member for member in self.everyone if member.is_member}

    @cached_property
    def members(self) -> Items:
        return values.as_list(map(member_ref, self.current.values()))

    def holder(self, ref: Ref | None) -> Member | None:
        """None for the game itself, and for nobody."""
        if ref is None or ref == GAME:
            return None
        if ref.key not in self._named and not (self.everyone and ref.key in self._named):
            raise Fault("This names someone who has never been a member.")
        return self._named[ref.key]

    def has_tracker(self, holder: Ref, name: str) -> bool:
        tracker = self.values.trackers.get(name)
        return tracker is not None and tracker.is_games == (holder == GAME)

    def tracker(self, holder: Ref, name: str) -> Value:
        member = self.holder(holder)
        if member and member not in self._holders_read:
            self._holders_read.add(member)
            if len(self._holders_read) == READ_SINGLY + 1:
                self.values.preload(self.everyone)
                self.values.preload_seals()
        rules = self.values.trackers[name]
        held = self.values.holding(member, name)
        if held is None or not rules.can_keep(self.values.value(member, name) if words_in(held.words) else held.value):  # type: ignore[arg-type]
            # A script is being tried, and its proposal has yet to declare this tracker as it will be.
            start: Any = rules.starting_value()
            return stored_values.from_stored(rules, start, value_as_json(start))
        shown = self.values.value(member, name) if words_in(held.words) else []
        return stored_values.from_stored(rules, held.value, shown, self.values.quotes)

    def from_stored(self, name: str, stored: Stored) -> Value:
        """For a value that a tracker once had."""
        quotes = self.values.quotes
        return stored_values.from_stored(self.values.trackers[name], stored, quotes.shown_value(stored), quotes)

    def built_in(self, holder: Ref, name: str) -> Value:
        """For a member or the game."""
        member = self.holder(holder)
        match name:
            case "name" if member:
                return public(member.name)
            case "joined" if member:
                return member.joined_at
            case "active" if member:
                return member.is_available
            case "members" if not member:
                return self.members
            case _ if name in GAME_FIELDS and not member:
                if name not in self._game_fields:
                    self._game_fields[name] = GAME_FIELDS[name][1](self.game)
                return self._game_fields[name]
        raise Fault(f"There is no {name} for {values.called(holder)}.")

    def forget_game_fields(self) -> None:
        self._game_fields.clear()

    def count_things(self) -> tuple[int, int]:
        """The last number that a thing was given, and how many there are now."""
        versions = self.game.thing_versions
        return versions.aggregate(last=Max("number", default=0))["last"], versions.existing().count()
