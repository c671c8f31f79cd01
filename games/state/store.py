"""Changing a game's things. Each change is a new version of the thing, which its post's hash covers."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Max

from games.engine import limits
from games.engine.actions.turn import Turn, TurnStore
from games.engine.models import Member
from games.ledger.declarations.value_types import Stored, Value, to_column
from games.ledger.events import ValuesChanged
from games.ledger.life_cycle.victory import WHEN
from games.ledger.store import store_of
from games.state import readable_columns
from games.state.kinds import KINDS
from games.state.models import EXISTS_NOW, Secrecy, ThingVersion
from games.state.vouched_tables import VERSIONS

BATCH = 500


class ThingStore(TurnStore):
    """A turn's things, with the changes that it has made so far. Get it with `things_of`.

    The caller has checked the values, and the right to change them. `rule` and `reason` are as in the ledger's store.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.values = store_of(turn)
        # Unlike `game.thing_versions`, this writes nothing first.
        self._stored = ThingVersion.objects.filter(game=turn.game)
        self._latest: dict[int, ThingVersion] = {}
        self._unwritten: list[ThingVersion] = []
        # The keys of stored versions, by the post that has replaced them.
        self._replaced: dict[int, list[int]] = defaultdict(list)
        self._last_number: int | None = None
        self._count: int | None = None
        self._has_unreported_changes = False

    def latest(self, thing: ThingVersion) -> ThingVersion:
        """The thing as this turn has left it so far, given a version that was the latest when it was read."""
        return self._latest.setdefault(thing.number, thing)

    def make(
        self,
        kind: str,
        owner: Member | None,
        fields: Mapping[str, Stored | Value],
        rule: str | None,
        reason: str,
        *,
        has_room: bool = False,
        revealed: bool = False,
    ) -> ThingVersion:
        """A field that is not given has its starting value. `has_room` is for a caller that has counted already.

        One of a secret kind is secret, unless it is made `revealed`.
        """
        if not has_room:
            self.check_room(kind, 1)
        declared = self.turn.settings[KINDS[kind]]
        starts = {field.name: field.starting_value() for field in declared.fields or ()}
        thing = ThingVersion(number=self._next_number(), kind=kind, owner=owner, fields=_columns({**starts, **fields}))
        if declared.secret:
            thing.secrecy = Secrecy.REVEALED if revealed else Secrecy.SECRET
        self._count = self.count() + 1
        return self._add(thing, rule, reason)

    def change(
        self,
        thing: ThingVersion,
        owner: Member | None,
        fields: Mapping[str, Stored | Value],
        rule: str | None,
        reason: str,
    ) -> ThingVersion:
        """Gives it this owner and these fields, and leaves its other fields. What is there already is no change."""
        before = self.latest(thing)
        after = before.successor(owner=owner, fields=before.fields | _columns(fields))
        if (after.owner_id, after.fields) == (before.owner_id, before.fields):
            return before
        return self._replace(before, after, rule, reason)

    def destroy(self, thing: ThingVersion, rule: str | None, reason: str) -> ThingVersion:
        before = self.latest(thing)
        self._count = self.count() - 1
        return self._replace(before, before.successor(destroyed=True), rule, reason)

    def restore(self, thing: ThingVersion, fields: Mapping[str, Value], rule: str | None, reason: str) -> ThingVersion:
        """Brings a destroyed thing back under its number, with `fields` for any that its kind has gained since."""
        before = self.latest(thing)
        self.check_room(before.kind, 1)
        self._count = self.count() + 1
        after = before.successor(destroyed=False, fields=before.fields | _columns(fields))
        return self._replace(before, after, rule, reason)

    def set_secrecy(
        self, thing: ThingVersion, secrecy: Secrecy, fields: Mapping[str, Stored], rule: str | None, reason: str
    ) -> ThingVersion:
        """See `games.state.secrets`, which sees to the words in `fields`."""
        before = self.latest(thing)
        after = before.successor(secrecy=secrecy, fields=before.fields | _columns(fields))
        return self._replace(before, after, rule, reason)

    def carry_over(self, thing: ThingVersion, reason: str) -> ThingVersion:
        """For a thing that keeps its number in a copy of the game, and none of its history."""
        return self._add(thing, None, reason)

    def unseal(self, but: int | None) -> None:
        """Every version so far becomes public, but for those of that post."""
        self.write()
        self._stored.filter(secrecy=Secrecy.SECRET).exclude(post=but or 0).update(secrecy=Secrecy.UNSEALED)
        for version in self._latest.values():
            if version.is_secret and version.post != but:
                version.secrecy = Secrecy.UNSEALED
        self.values.referents.forget_things()

    def count(self) -> int:
        """How many things the game has."""
        if self._count is None:
            self._count = self._stored.filter(EXISTS_NOW).count()
        return self._count

    def check_room(self, kind: str, wanted: int) -> None:
        if self.count() + wanted > limits.THINGS:
            detail = f"A game can have {limits.THINGS:,} things at the most, and this one has {self.count():,}."
            raise self.turn.refusal(KINDS[kind], detail, "too_many_things")

    def _next_number(self) -> int:
        if self._last_number is None:
            self._last_number = self._stored.aggregate(last=Max("number"))["last"] or 0
        self._last_number += 1
        return self._last_number

    def _replace(self, before: ThingVersion, after: ThingVersion, rule: str | None, reason: str) -> ThingVersion:
        self._add(after, rule, reason)
        before.replaced_post = after.post
        if before.pk is not None:
            self._replaced[after.post].append(before.pk)
        return after

    def _add(self, version: ThingVersion, rule: str | None, reason: str) -> ThingVersion:
        version.game = self.turn.game
        post = self.turn.sealed_post() if version.is_secret else self.turn.post
        version.post = post.number
        version.at = self.turn.now
        version.rule = rule or ""
        version.reason = reason
        readable_columns.fill_in([version], self.values.quotes)
        self._latest[version.number] = version
        self._unwritten.append(version)
        self._has_unreported_changes = True
        self.values.referents.forget_thing(version.number)
        return version

    def finish(self) -> None:
        """A formula that is not flat may count things, so a change to any of them can make a winner."""
        when = self.turn.settings.get(WHEN)
        if self._has_unreported_changes and when and not when.is_flat:
            self._has_unreported_changes = False
            self.turn.emit(ValuesChanged())

    def suspended(self) -> bool:
        return self._has_unreported_changes

    def resume(self, state: bool) -> None:
        self._has_unreported_changes = state

    def write(self) -> None:
        # First, since a thing can have only one latest version.
        for post, keys in self._replaced.items():
            for start in range(0, len(keys), BATCH):
                self._stored.filter(pk__in=keys[start : start + BATCH]).update(replaced_post=post)
        ThingVersion.objects.bulk_create(self._unwritten, batch_size=BATCH)
        for version in self._unwritten:
            owner = version.owner.name if version.owner else None
            row = vars(version) | {"owner": owner}
            self.turn.vouch_for_row(VERSIONS.name, version.post, row, sealed=version.is_secret)
        self._replaced.clear()
        self._unwritten = []


def _columns(fields: Mapping[str, Stored | Value]) -> dict[str, Any]:
    return {name: to_column(value) for name, value in fields.items()}


def things_of(turn: Turn) -> ThingStore:
    """The turn's one store of things, through which every change to them goes."""
    return turn.store(ThingStore)
