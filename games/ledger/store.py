"""Changing a game's values. A turn has one store, and each change in it becomes an entry of the ledger."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.db.models import Q

from games.engine import limits
from games.engine.actions.turn import Turn, TurnStore
from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.record.post_words import keep_in
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import ValueRules
from games.ledger.declarations.value_types import Stored, Value, Word, from_column, to_column, words_in
from games.ledger.events import ValuesChanged
from games.ledger.life_cycle import resets
from games.ledger.models import Entry, Holding
from games.ledger.reading.values import HolderKey, Values, holder_key
from games.ledger.vouched_tables import ENTRIES


@dataclass(frozen=True)
class ValueChange:
    """One value before and after a change, as it is stored. The member is None for a value of the game's own."""

    member: Member | None
    tracker: str
    # None if the holder had no such value yet.
    before: Stored | None
    after: Stored
    post: int
    rule: str | None
    reason: str

    def as_json(self) -> dict[str, Any]:
        before = None if self.before is None else to_column(self.before)
        return vars(self) | {"member": holder_key(self.member), "before": before, "after": to_column(self.after)}

    @classmethod
    def from_json(cls, kept: dict[str, Any], members: dict[int, Member]) -> "ValueChange":
        before = None if kept["before"] is None else from_column(kept["before"])
        return replace(cls(**kept), member=members.get(kept["member"]), before=before, after=from_column(kept["after"]))


def values_changed(changes: Iterable[ValueChange]) -> ValuesChanged:
    """The event that reports these changes."""
    members = set()
    for change in changes:
        if change.member is None:
            return ValuesChanged()
        members.add(change.member)
    return ValuesChanged(members)


class Store(Values, TurnStore):
    """A turn's values, with the changes that it has made so far. Get it with `store_of`.

    In every method, `rule` is the number of the rule behind the change, and `reason` is plain text that holds none of
    a player's own words.
    """

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn.game)
        self.turn = turn
        # Every change of the turn, in order, whether or not it has been written.
        self.changes: list[ValueChange] = []
        self._changes_written = 0
        self._changes_taken = 0
        self._to_report: list[ValueChange] = []
        # Inside an `unreported` block, changes are gathered here instead.
        self._withheld: list[ValueChange] | None = None
        self._unwritten_holdings: dict[tuple[HolderKey, str], Holding] = {}

    @property
    def members(self) -> list[Member]:
        """The current members, read afresh each time, since they can join and leave in the middle of a turn."""
        return self._load_members()

    def _query(self, whose: Q) -> Iterable[Holding]:
        # Unlike `game.holdings`, this writes nothing first. A holder who has not been read has no changes to write.
        return Holding.objects.filter(whose, game=self.game)

    def _to_change(self, member: Member | None, name: str) -> Holding:
        """The holding, made if need be, and marked to be written. Change it at once, before any other query."""
        held = self.holding(member, name) or Holding(game=self.game, member=member, tracker=name)
        key = (holder_key(member), name)
        self._holdings[key] = held
        self._unwritten_holdings[key] = held
        return held

    # Any value

    def set(self, member: Member | None, name: str, value: Stored | Value, rule: str | None, reason: str) -> None:
        """The caller has checked the value. Setting what is there already is no change."""
        is_new = self.holding(member, name) is None
        held = self._to_change(member, name)
        before = held.value
        held.value = [*value] if isinstance(value, list) else value
        if held.value == before:
            return
        change = ValueChange(
            member=member,
            tracker=name,
            before=None if is_new else before,
            after=held.value,
            post=self.turn.post.number,
            rule=rule,
            reason=reason,
        )
        self.changes.append(change)
        if self._withheld is None:
            self._to_report.append(change)
        else:
            self._withheld.append(change)

    def set_typed(
        self, member: Member | None, name: str, value: Value, rule: str | None, reason: str, *, quoted: bool = True
    ) -> None:
        """Sets a value that the actor has typed. Turn `quoted` off for a post that can never be hidden."""
        held = self.holding(member, name)
        before = held.value if held else None
        self.set(member, name, self.quoted(self.trackers[name], value, before, held, keep=quoted), rule, reason)

    def quoted(
        self, rules: ValueRules, value: Value, before: Stored | None, row: Holding | None = None, *, keep: bool = True
    ) -> Stored:
        """What to store for a value that the actor has typed.

        Words that it had `before` stay where they are kept. New ones are kept in the actor's post, unless `keep` is off.
        """
        if not isinstance(value, str | list):
            return value
        if rules.choices:
            return [*value] if isinstance(value, list) else value
        post = self.turn.posts[0]
        self.quotes.add(post)
        self.quotes.preload_words(words_in(before))
        reusable: dict[str, list[Word]] = {}
        for word in words_in(before):
            reusable.setdefault(self.quotes.shown_word(word, row), []).append(word)
        words: list[Word] = []
        for typed in value if isinstance(value, list) else [value]:
            if reusable.get(typed):
                words.append(reusable[typed].pop(0))
            elif keep and typed:
                words.append(keep_in(post, typed))
            else:
                words.append(typed)
        return words if isinstance(value, list) else words[0]

    def set_lapsed(self, member: Member | None, name: str, *, lapsed: bool) -> None:
        """A member whose value has lapsed gets a starting value if they join again."""
        self._to_change(member, name).lapsed = lapsed

    def refusal(self, name: str, detail: str) -> Refusal:
        """A refusal that cites the tracker's rule."""
        return self.turn.refusal(TRACKERS[name], detail, "out_of_bounds")

    # Numbers

    def add(
        self,
        member: Member | None,
        name: str,
        amount: amounts.Number,
        rule: str | None,
        reason: str,
        *,
        stop: bool = False,
    ) -> Fraction:
        """As `add_exactly`, once the amount is rounded to the tracker's decimal places."""
        rounded = amounts.rounded(amount, self.trackers[name].places)
        return self.add_exactly(member, name, rounded, rule, reason, stop=stop)

    def add_exactly(
        self,
        member: Member | None,
        name: str,
        amount: amounts.Number,
        rule: str | None,
        reason: str,
        *,
        stop: bool = False,
    ) -> Fraction:
        """Gives what was added. Past a bound it is refused, or with `stop`, the value stops there.

        A value keeps its digits when an amendment takes decimal places away, so a difference from it is not rounded.
        """
        tracker = self.trackers[name]
        before = self.count(member, name)
        wanted = before + Fraction(amount)
        after = tracker.reached(before, wanted)
        if after != wanted and not stop:
            raise self.refusal(name, tracker.why_not(str(member or "The game"), self.called(name), before, wanted))
        self.set(member, name, after, rule, reason)
        return after - before

    def take_back(
        self, member: Member | None, name: str, paid: Fraction, since: int, rule: str | None, reason: str
    ) -> str:
        """Reverses what the post `since` paid, unless that has been wiped already. Gives a sentence that says which."""
        who = member or "The game"
        what = amounts.of(abs(paid), self.called(name))
        verb = "give" if paid > 0 else "get"
        if cause := resets.wiped_since(self.game, member, name, since):
            return f"{who} does not {verb} back {what}, since {cause}."
        moved = self.add_exactly(member, name, -paid, rule, reason, stop=True)
        if moved == -paid:
            return f"{who} {verb}s back {what}."
        return f"{who} {verb}s back {amounts.figures(abs(moved))} of {what}. {self.why_stopped(member, name)}."

    def why_stopped(self, member: Member | None, name: str) -> str:
        """The words for a change that a bound has just cut short."""
        return (
            f"A bound stops {member or 'the game'}'s {self.called(name)} at {amounts.figures(self.count(member, name))}"
        )

    def turn_part(self, member: Member | None, name: str) -> Fraction:
        """The part of a number that is set at each turn of play, and not added to."""
        held = self.holding(member, name)
        return amounts.unscaled(held.turn_part) if held else Fraction(0)

    def set_turn_part(self, member: Member | None, name: str, part: amounts.Number) -> None:
        """It says how much of the number is that part, and leaves the number as it is."""
        self._to_change(member, name).turn_part = amounts.scaled(part)

    # Lists

    def give(
        self, member: Member | None, name: str, item: Word, rule: str | None, reason: str, *, stop: bool = False
    ) -> bool:
        """Adds an item to a list, and says whether there was room. A full list is refused, unless `stop` is on."""
        items = self._stored_items(member, name)
        has_room = len(items) < limits.LIST_ITEMS
        if not has_room and not stop:
            full = f"{member or 'The game'}'s {self.called(name)} is full"
            raise self.refusal(name, f"{full}: a list has {limits.LIST_ITEMS} items at the most.")
        if has_room:
            self.set(member, name, [*items, item], rule, reason)
        return has_room

    def take(
        self, member: Member | None, name: str, item: str, rule: str | None, reason: str, *, stop: bool = False
    ) -> Word | None:
        """Removes an item from a list, and gives it as it was stored. A missing one is refused, unless `stop` is on."""
        found = self._find_item(member, name, item)
        if found is None:
            if stop:
                return None
            raise self.refusal(name, f'{member or "The game"} has no "{item}" in {self.called(name)}.')
        items = self._stored_items(member, name)
        items.remove(found)
        self.set(member, name, items, rule, reason)
        return found

    def _find_item(self, member: Member | None, name: str, item: str) -> Word | None:
        """A hidden item answers both to its own words and to those that are shown for it."""
        held = self.holding(member, name)
        if held is None:
            return None
        self.quotes.preload([held])
        for word in self._stored_items(member, name):
            spellings = (self.quotes.typed_word(word), self.quotes.shown_word(word, held))
            if any(each.casefold() == item.casefold() for each in spellings):
                return word
        return None

    def _stored_items(self, member: Member | None, name: str) -> list[Word]:
        held = self.holding(member, name)
        if held is None or not isinstance(held.words, list):
            return []
        return list(held.words)

    # Reporting and writing

    def report_changes(self) -> None:
        """Sends `ValuesChanged` for what has not been reported yet, so that the clerk looks for a winner.

        The turn does this as it finishes. Call it sooner where a win must come before whatever happens next.
        """
        changes = self._to_report
        if changes:
            self._to_report = []
            self.turn.emit(values_changed(changes))

    @contextmanager
    def unreported(self) -> Iterator[list[ValueChange]]:
        """Changes made in this block are never reported by the store. They are gathered in the list that it gives.

        It is for a step after which nobody may win yet, such as scoring a proposal that has still to take effect.
        """
        outer = self._withheld
        self._withheld = []
        try:
            yield self._withheld
        finally:
            self._withheld = outer

    def take_net_changes(self) -> list[tuple[ValueChange, ValueChange]]:
        """The first and the last change to each value, since this was last called. A starting value is no change."""
        ends: dict[tuple[Member | None, str], tuple[ValueChange, ValueChange]] = {}
        for change in self.changes[self._changes_taken :]:
            if change.before is not None:
                first, _ = ends.get((change.member, change.tracker), (change, change))
                ends[change.member, change.tracker] = (first, change)
        self._changes_taken = len(self.changes)
        return list(ends.values())

    def suspended(self) -> dict[str, Any]:
        # A report says only whose values have changed.
        one_for_each_holder = {change.member: change for change in self._to_report}
        return {
            "not_taken": [change.as_json() for ends in self.take_net_changes() for change in ends],
            "to_report": [change.as_json() for change in one_for_each_holder.values()],
        }

    def resume(self, state: dict[str, Any]) -> None:
        members = self.game.members.in_bulk()
        self.changes = [ValueChange.from_json(each, members) for each in state["not_taken"]]
        self._changes_written = len(self.changes)
        self._to_report = [ValueChange.from_json(each, members) for each in state["to_report"]]
        for post in self.turn.posts:
            self.quotes.add(post)

    def finish(self) -> None:
        # A listener may answer a report by changing more values.
        while self._to_report:
            self.report_changes()

    def write(self) -> None:
        self._write_holdings()
        self._write_entries()

    def _write_holdings(self) -> None:
        new = [held for held in self._unwritten_holdings.values() if held.pk is None]
        stored = [held for held in self._unwritten_holdings.values() if held.pk is not None]
        Holding.objects.bulk_create(new)
        # One statement updates them all, and is quicker to build than that of `bulk_update`.
        columns = ["millionths", "words", "turn_part", "lapsed"]
        Holding.objects.bulk_create(stored, update_conflicts=True, unique_fields=["id"], update_fields=columns)
        self._unwritten_holdings = {}

    def _write_entries(self) -> None:
        entries = [self._entry_for(change) for change in self.changes[self._changes_written :]]
        Entry.objects.bulk_create(entries)
        self._changes_written = len(self.changes)
        for entry in entries:
            name = entry.member.name if entry.member else None
            self.turn.vouch_for_row(ENTRIES.name, entry.post, vars(entry) | {"member": name})

    def _entry_for(self, change: ValueChange) -> Entry:
        entry = Entry(
            game=self.game,
            member=change.member,
            tracker=change.tracker,
            post=change.post,
            at=self.turn.now,
            rule=change.rule or "",
            reason=change.reason,
        )
        entry.value = change.after
        # Words count as 0, which matters when an amendment changes a tracker's type.
        number_before = change.before if isinstance(change.before, Fraction) else 0
        entry.change_millionths = entry.millionths - amounts.scaled(number_before)
        return entry


def store_of(turn: Turn) -> Store:
    """The turn's one store of values, through which every change to them goes."""
    return turn.store(Store)
