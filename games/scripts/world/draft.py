"""The world of one run. What it changes is only a draft until `commit` stores it, but a draw is made at once, and stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.models import Member
from games.engine.registry import Registry
from games.engine.settings.definitions import Setting
from games.engine.text.words import capitalised
from games.language.dice import Dice
from games.language.errors import Fault, Stop
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.library import written
from games.language.run.values import GAME, Items, Ref, Value
from games.language.types import KIND, MEMBER
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Holds
from games.scripts.extensions import RECORDS, THE_PRESENT, Row
from games.scripts.world import stored_values
from games.scripts.world.player_words import GameText, WordTracker, member_ref, public
from games.scripts.world.reader import GameReader
from games.scripts.world.rows import ThingRow
from games.state.kinds import KINDS, Kind

OWNER = ValueRules(type=Holds.MEMBER)


class OutOfBounds(Stop):
    """A run that can still be refused would break a bound. `setting` declares the value, unless it is the script's own."""

    def __init__(self, message: str, setting: Setting[Any] | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class AtADraw(Stop):
    """A run that is only being tried has come to a draw, which it must not give away."""


class Deeds(Protocol):
    """What one family of functions, such as the timers', has been asked to do. `Draft.deeds` makes it."""

    def in_words(self) -> list[str]:
        """For a preview."""

    def carry_out(self, turn: Turn) -> None: ...


class Dealer(Protocol):
    def roll(self, dice: Dice) -> int: ...

    def draw(self, labels: list[str], count: int) -> list[int]: ...


D = TypeVar("D", bound=Deeds)


@dataclass(frozen=True)
class Cause:
    """Why a run's changes are made, as the ledger and the things' histories give it."""

    title: str
    rule: str | None
    # The member whose action this is, if it is one.
    actor: Member | None = None
    # Texts that the rules spell out, besides those in their scripts.
    texts: frozenset[str] = frozenset()
    # It can reach a secret kind, so its inputs, its draws and the values that it keeps for later are sealed.
    is_sealed: bool = False


class Unsealing(NamedTuple):
    """Where a run called `unseal()`. The things that it made after that, and its later draws, stay secret."""

    last_thing: int
    last_draw: int


@dataclass
class Changes:
    # Each change to a tracker, in order, as its holder, its name and its new value.
    trackers: list[tuple[Ref, str, Value]] = field(default_factory=list)
    # By holder and name, for trackers and fields alike.
    before: dict[tuple[Ref, str], Value] = field(default_factory=dict)
    after: dict[tuple[Ref, str], Value] = field(default_factory=dict)
    made: dict[Ref, Row] = field(default_factory=dict)
    destroyed: dict[Ref, Row] = field(default_factory=dict)
    revealed: dict[Ref, None] = field(default_factory=dict)
    unsealing: Unsealing | None = None
    said: list[str] = field(default_factory=list)
    # Where a bound cut a change short.
    stopped: dict[tuple[Ref, str], None] = field(default_factory=dict)
    # The script's own words for an item that it removed, by the item. The list's may be a player's.
    removed_as: dict[str, str] = field(default_factory=dict)


class Draft:
    """While it `can_refuse`, a broken bound stops the run. Afterwards the value stops at the bound, and the run goes on."""

    def __init__(self, reader: GameReader, cause: Cause, budget: Budget, *, can_refuse: bool) -> None:
        self.reader = reader
        self.cause = cause
        self.budget = budget
        self.can_refuse = can_refuse
        self.changes = Changes()
        self.words = WordTracker(
            reader.program.texts | cause.texts if cause.texts else reader.program.texts, reader.values.quotes
        )
        # With none, the run is only being tried.
        self.dealer: Dealer | None = None
        self.all_deeds: dict[object, Deeds] = {}
        self.has_changed_things = False
        self._things_so_far: tuple[int, int] | None = None

    @property
    def now(self) -> datetime:
        return self.reader.now

    @property
    def zone(self) -> tzinfo:
        return self.reader.zone

    def deeds(self, kind: Callable[["Draft"], D]) -> D:
        if kind not in self.all_deeds:
            self.all_deeds[kind] = kind(self)
        return cast(D, self.all_deeds[kind])

    def drop(self) -> None:
        if self.has_changed_things:
            self.reader.rows.forget()

    # Reading

    def read(self, holder: Ref, name: str) -> Value:
        if holder.type not in (MEMBER.name, GAME.type):
            value = self.reader.rows.value(self._row(holder, name), name, self.budget)
            value = self.now if value is THE_PRESENT else value
        elif (holder, name) in self.changes.after:
            value = self.reader.rows.unless_gone(self.changes.after[holder, name], self.budget)
        elif self.reader.has_tracker(holder, name):
            value = self.reader.rows.unless_gone(self.reader.tracker(holder, name), self.budget)
        else:
            return self.reader.built_in(holder, name)
        if isinstance(value, Items | values.Table):
            self.budget.spend(len(value) // 10)
        self.words.note_read(value)
        return value

    def _row(self, holder: Ref, name: str) -> Row:
        if name not in self.reader.program.vocabulary.fields.get(holder.type, ()):
            raise Fault(f"There is no {name} for {values.called(holder)}.")
        row = self.reader.rows.get(holder, self.budget)
        if row is None:
            raise Fault(f"This asks for the {name} of {self.cited(holder)}, which is gone.")
        return row

    def find(self, type_name: str, equal: Mapping[str, Value]) -> Sequence[Ref]:
        return self.reader.rows.find(type_name, equal, self.budget)

    def kind_of(self, type_name: str) -> Kind:
        return self.reader.game.settings[KINDS[type_name.removeprefix(KIND)]]

    def row_of(self, thing: Ref) -> Row | None:
        """Even if this run has destroyed it, or made it and was only being tried."""
        changes = self.changes
        return changes.destroyed.get(thing) or changes.made.get(thing) or self.reader.rows.get(thing, Budget())

    def is_secret(self, value: Value) -> bool:
        """Whether it is a thing that only its owner may see, at this point of the run."""
        if not (isinstance(value, Ref) and value.type in self.reader.program.vocabulary.secret):
            return False
        unsealing = self.changes.unsealing
        if value in self.changes.revealed or (unsealing and int(value.key) <= unsealing.last_thing):
            return False
        row = self.row_of(value)
        return row.is_secret if isinstance(row, ThingRow) else True

    def kind_title(self, thing: Ref) -> str:
        name = thing.type.removeprefix(KIND)
        return title_of(name, self.reader.game.settings.get(KINDS[name]))

    def numbered(self, of: Ref) -> str:
        """With its number, which for a secret thing only its owner may be told."""
        if of.type.startswith(KIND):
            return f"{self.kind_title(of)} (thing {of.key})"
        if of.type in (MEMBER.name, GAME.type):
            return str(of.key) or "the game"
        return f"{of.type} {of.key}"

    def cited(self, of: Ref) -> str:
        """As a note may name it."""
        return f"a secret {self.kind_title(of)}" if self.is_secret(of) else self.numbered(of)

    def name_of(self, of: Ref) -> str:
        """What a thing's field `name` has, if it has one. It may be a secret."""
        has_a_name = of.type.startswith(KIND) and "name" in self.reader.program.vocabulary.fields.get(of.type, ())
        name = self.read(of, "name") if has_a_name and self.reader.rows.get(of, self.budget) else None
        return name if isinstance(name, str) else ""

    def title(self, of: Ref) -> str:
        if self.is_secret(of):
            return self.kind_title(of)
        return self.name_of(of) or self.cited(of)

    # Changing

    def rules_of(self, holder: Ref, name: str) -> tuple[ValueRules, Setting[Any]]:
        """Raises a Fault unless a script can set it."""
        if holder.type in (MEMBER.name, GAME.type) and self.reader.has_tracker(holder, name):
            return self.reader.values.trackers[name], TRACKERS[name]
        if holder.type.startswith(KIND):
            self._row(holder, name)
            if rules := (OWNER if name == "owner" else self.kind_of(holder.type).by_name.get(name)):
                return rules, KINDS[holder.type.removeprefix(KIND)]
        declared = RECORDS[holder.type].declared if holder.type in RECORDS else None
        if declared and declared.family[name] in self.reader.game.settings:
            return self.reader.game.settings[declared.family[name]], declared.family[name]
        raise Fault(f"A script cannot change the {name} of {values.called(holder)}.")

    def called(self, holder: Ref, name: str) -> str:
        return self.reader.program.vocabulary.fields[holder.type][name].title or name.replace("_", " ")

    def write(self, holder: Ref, name: str, value: Value) -> None:
        rules, _ = self.rules_of(holder, name)
        before = self.read(holder, name)
        self.budget.spend(values.weight(value))
        value = self._within_bounds(holder, name, before, stored_values.fitted(rules, name, value))
        if value == before:
            return
        self.changes.before.setdefault((holder, name), before)
        self.changes.after[holder, name] = value
        if holder.type.startswith(KIND) or holder.type in RECORDS:
            self.has_changed_things = True
            self.reader.rows.change(holder, self._row(holder, name), name, value, self.budget)
        else:
            self.changes.trackers.append((holder, name, value))

    def _within_bounds(self, holder: Ref, name: str, before: Value, value: Value) -> Value:
        rules, setting = self.rules_of(holder, name)
        who = self.cited(holder)
        if rules.holds is Holds.LIST and len(value) > limits.LIST_ITEMS:
            full = f"{_capital(who, holder)}'s {self.called(holder, name)} is full"
            self._meet_a_bound(holder, name, f"{full}: a list has {limits.LIST_ITEMS} items at the most.", setting)
            return values.as_list(value[: limits.LIST_ITEMS])
        if rules.holds is not Holds.NUMBER:
            return value
        # A value keeps its digits when an amendment takes decimal places away, so a whole change to it is not rounded.
        if (Fraction(value - before) * 10**rules.places).denominator != 1:
            value = amounts.rounded(value, rules.places)
        reached = rules.reached(before, value)
        if reached != value:
            self._meet_a_bound(
                holder, name, rules.why_not(_capital(who, holder), self.called(holder, name), before, value), setting
            )
        return values.simplest(reached)

    def _meet_a_bound(self, holder: Ref, name: str, message: str, setting: Setting[Any]) -> None:
        if self.can_refuse:
            raise self._out_of_bounds(holder, name, message, setting)
        self.changes.stopped[holder, name] = None

    def _out_of_bounds(self, holder: Ref, name: str, message: str, setting: Setting[Any]) -> OutOfBounds:
        """In a sealed run, the amount and even the holder may follow from a secret."""
        if not self.cause.is_sealed:
            return OutOfBounds(message, setting)
        is_the_actors = holder == member_ref(self.cause.actor)
        what = f"{'your' if is_the_actors else 'some'} {self.called(holder, name)}"
        return OutOfBounds(f"This would change {what} in a way that its rule does not allow.", setting)

    def remove(self, holder: Ref, name: str, item: Value) -> None:
        rules, setting = self.rules_of(holder, name)
        if rules.holds is not Holds.LIST:
            raise Fault(f"Only a list has .remove(), and the {name} is no list.")
        items = self.read(holder, name)
        self.budget.spend(len(items))
        at = self._place_of(stored_values.as_line(item), items)
        if at is not None:
            self.changes.removed_as[items[at]] = item
            self.write(holder, name, values.as_list((*items[:at], *items[at + 1 :])))
        elif self.can_refuse:
            who = _capital(self.cited(holder), holder)
            raise self._out_of_bounds(holder, name, f'{who} has no "{item}" in {self.called(holder, name)}.', setting)

    def _place_of(self, item: str, items: Items) -> int | None:
        """In any case of letters. A hidden item answers both to its own words and to those that are shown for it."""
        if item in items:
            return items.index(item)
        for at, each in enumerate(items):
            typed = self.words.quotes.typed_word(each.word) if isinstance(each, GameText) and each.word else each
            if item.casefold() in (each.casefold(), typed.casefold()):
                return at
        return None

    def lacks(self, what: str) -> None:
        if self.can_refuse:
            raise OutOfBounds("This would take an item from a list that lacks it." if self.cause.is_sealed else what)

    @property
    def things_so_far(self) -> tuple[int, int]:
        """The last number that a thing was given, and how many there are, counting any that this run has destroyed."""
        self._things_so_far = self._things_so_far or self.reader.count_things()
        return self._things_so_far

    def make(self, type_name: str, fields: Mapping[str, Value]) -> Ref:
        last, count = self.things_so_far
        if count - len(self.changes.destroyed) >= limits.THINGS:
            raise Fault(f"A game can have {limits.THINGS:,} things at the most.")
        self._things_so_far = (last + 1, count + 1)
        made = Ref(type_name, last + 1)
        built_in = {"number": made.key, "kind": public(type_name.removeprefix(KIND)), "owner": None}
        self.has_changed_things = True
        row = ThingRow(self.kind_of(type_name), {}, {}, built_in, self.reader.values.quotes)
        row.is_secret = bool(row.kind.secret)
        self.changes.made[made] = row
        self.reader.rows.add(made, row, self.budget)
        for name, value in fields.items():
            self.write(made, name, value)
        return made

    def destroy(self, thing: Value) -> None:
        if not (isinstance(thing, Ref) and thing.type.startswith(KIND)):
            raise Fault(f"Only a thing can be destroyed, and this is {values.called(thing)}.")
        row = self._row(thing, "number")
        self.budget.spend_changes()
        self.has_changed_things = True
        self.changes.destroyed[thing] = row
        self.reader.rows.drop(thing, row, self.budget)

    def call(self, name: str, given: Mapping[str, Value]) -> Value:
        return CALLS[name](self, given)

    # Drawing

    def _dealer(self) -> Dealer:
        if self.dealer is None:
            raise AtADraw
        self.can_refuse = False
        return self.dealer

    def roll(self, dice: Dice) -> int:
        return self._dealer().roll(dice)

    def draw(self, options: Sequence[Value], count: int) -> list[Value]:
        labels = [self._label(option) or f"item {place}" for place, option in enumerate(options, 1)]
        return [options[place] for place in self._dealer().draw(labels, count)]

    def _label(self, option: Value) -> str | None:
        """Only a sealed draw can be among secret things, and their numbers let it be checked once it is unsealed."""
        return self.numbered(option) if isinstance(option, Ref) else self.cited_value(option)

    def cited_value(self, value: Value) -> str | None:
        """In words that a note or a draw may hold. None for a player's own words, and for what is too long."""
        if isinstance(value, Items | values.Table):
            return None
        if isinstance(value, str):
            return "".join(value) if self.words.is_public(value) and len(value) <= limits.LINE_CHARACTERS else None
        return written(value, self.cited, self.zone)


def _capital(who: str, holder: Ref) -> str:
    """A member's name is left as it is."""
    return who if holder.type == MEMBER.name else capitalised(who)


# What carries out each function that reads or changes the game. It is given the values by name.
CALLS: Registry[str, Callable[[Draft, Mapping[str, Value]], Value]] = Registry("function for scripts")
