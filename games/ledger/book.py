"""Reading and changing trackers. Every change is an entry that cites a rule and a post."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Q

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.models import Game, Member
from games.ledger import amounts, quotes, resets
from games.ledger.models import Entry, Holding, Stored, Word
from games.ledger.trackers import TRACKERS, Holds, Tracker, Value, value_in_words


@dataclass(frozen=True)
class ValuesChanged:
    """Entries have been written."""

    # Whose values they changed, where that is known and is only members'.
    members: Collection[Member] | None = None


class Values:
    """A game's values, each holder's read once. The member is None for a tracker of the game's own."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.trackers: dict[str, Tracker] = game.settings.all_of(TRACKERS)
        self._holdings: dict[tuple[int | None, str], Holding] = {}
        self._read: set[int | None] = set()
        # Holdings whose quotes are looked up together, once any value is asked for in words.
        self._unread: list[Holding] = []
        self._members: list[Member] | None = None
        self.quotes = quotes.QuoteReader(game)

    @property
    def members(self) -> list[Member]:
        """The current members. Asking for them reads everyone's values at once."""
        if self._members is None:
            self._members = list(self.game.members.current())
            self._load({None, *(member.pk for member in self._members)})
        return self._members

    def read(self, members: Iterable[Member]) -> None:
        """In one query, for a caller that will ask for each."""
        self._load({member.pk for member in members})

    def _load(self, holders: set[int | None]) -> None:
        if wanted := holders - self._read:
            whose = Q(member__in=wanted - {None}) | (Q(member=None) if None in wanted else Q(pk=None))
            found = list(self.game.holdings.filter(whose))
            self._holdings |= {(each.member_id, each.tracker): each for each in found}
            self._unread += found
            self._read |= wanted

    def holding(self, member: Member | None, name: str) -> Holding | None:
        holder = member.pk if member else None
        self._load({holder})
        return self._holdings.get((holder, name))

    def value(self, member: Member | None, name: str) -> Value:
        """As readers may see it."""
        held = self.holding(member, name)
        if held is None:
            return {Holds.NUMBER: Fraction(0), Holds.LIST: []}.get(self.trackers[name].holds, "")  # type: ignore[return-value]
        if held.words is not None:
            self.quotes.read(self._unread)
            self._unread = []
        return self.quotes.shown(held)

    def cited(self, member: Member | None, name: str) -> str:
        """In words that a headline or a note may hold."""
        held = self.holding(member, name)
        return self.quotes.cited(held) if held else value_in_words(self.value(member, name))

    def count(self, member: Member | None, name: str) -> Fraction:
        """A number, or a list's length."""
        held = self.holding(member, name)
        value = held.value if held else Fraction(0)
        return value if isinstance(value, Fraction) else Fraction(len(value))

    def for_formula(self, member: Member | None, names: frozenset[str] | set[str]) -> dict[str, Fraction]:
        """The values of those among `names` that are trackers. See `trackers.formula_names`."""
        found = {}
        for name, tracker in self.trackers.items():
            if tracker.is_games and f"game_{name}" in names:
                found[f"game_{name}"] = self.count(None, name)
            if not tracker.is_games and member and name in names:
                found[name] = self.count(member, name)
            if not tracker.is_games and f"total_{name}" in names:
                found[f"total_{name}"] = sum((self.count(each, name) for each in self.members), Fraction(0))
        return found


class Book(Values):
    """`rule` is the number of the rule behind a change, and `reason` plain text that holds no player's prose."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn.game)
        self.turn = turn
        self.entries: list[Entry] = []
        self._touched: dict[tuple[int | None, str], Holding] = {}

    def touch(self, member: Member | None, name: str) -> Holding:
        """The holding, made if need be, and saved when the book is closed."""
        held = self.holding(member, name) or Holding(game=self.game, member=member, tracker=name)
        self._holdings[held.member_id, name] = self._touched[held.member_id, name] = held
        return held

    def set(self, member: Member | None, name: str, value: Stored | Value, rule: str | None, reason: str) -> None:
        """The caller has checked the value. Setting what is there already makes no entry."""
        held = self.touch(member, name)
        before, words = held.millionths, held.words
        held.value = [*value] if isinstance(value, list) else value
        if (held.millionths, held.words) != (before, words):
            cited = {"post": self.turn.post.number, "at": self.turn.now, "rule": rule or "", "reason": reason}
            after = {"millionths": held.millionths, "words": held.words, "change_millionths": held.millionths - before}
            self.entries.append(Entry(game=self.game, member=member, tracker=name, **cited, **after))

    def set_typed(
        self, member: Member | None, name: str, value: Value, rule: str | None, reason: str, *, quoted: bool = True
    ) -> None:
        """As `set`, for what the actor has typed. Words that the value has already stay where they are kept.

        New ones are kept in the actor's post. `quoted` is off for a post that can never be hidden.
        """
        if isinstance(value, Fraction) or self.trackers[name].choices:
            self.set(member, name, value, rule, reason)
            return
        held, post = self.touch(member, name), self.turn.posts[0]
        self.quotes.add(post)
        self.quotes.read([held])
        old = quotes.words_in(held.words)
        spare = [(self.quotes.shown_word(held, word), word) for word in old]
        words: list[Word] = []
        for typed in value if isinstance(value, list) else [value]:
            if same := next((pair for pair in spare if pair[0] == typed), None):
                spare.remove(same)
                words.append(same[1])
            else:
                words.append(quotes.keep_in(post, typed) if quoted and typed else typed)
        self.set(member, name, words if isinstance(value, list) else words[0], rule, reason)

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
        tracker, before = self.trackers[name], self.count(member, name)
        wanted = before + Fraction(amount)
        # A value that an amendment has left outside its bounds may still move towards them.
        after = sorted((min(before, tracker.least), wanted, max(before, tracker.most)))[1]
        if after != wanted and not stop:
            side = (
                f"fall below {amounts.figures(tracker.least)}"
                if wanted < after
                else f"rise above {amounts.figures(tracker.most)}"
            )
            has = f"{member or 'The game'} has {amounts.figures(before)} {name}"
            raise self.refusal(name, f"{has}, which cannot {side}. This would make it {amounts.figures(wanted)}.")
        self.set(member, name, after, rule, reason)
        return after - before

    def take_back(
        self, member: Member | None, name: str, paid: Fraction, since: int, rule: str | None, reason: str
    ) -> str:
        """Reverses what the post `since` paid, unless that has been wiped already. Gives a sentence that says which."""
        who, what = member or "The game", f"{amounts.figures(abs(paid))} {name}"
        verb = "give" if paid > 0 else "get"
        if cause := resets.wiped_since(self.game, member, name, since):
            return f"{who} does not {verb} back {what}, since {cause}."
        moved = self.add_exactly(member, name, -paid, rule, reason, stop=True)
        if moved == -paid:
            return f"{who} {verb}s back {what}."
        return f"{who} {verb}s back {amounts.figures(abs(moved))} of {what}. {self.stopped(member, name)}."

    def stopped(self, member: Member | None, name: str) -> str:
        """For a change that a bound has cut short."""
        return f"A bound stops {member or 'the game'}'s {name} at {amounts.figures(self.count(member, name))}"

    def give(
        self, member: Member | None, name: str, item: Word, rule: str | None, reason: str, *, stop: bool = False
    ) -> bool:
        items = self._stored_items(member, name)
        if len(items) >= limits.LIST_ITEMS and not stop:
            raise self.refusal(
                name, f"{member or 'The game'}'s {name} is full: a list has {limits.LIST_ITEMS} items at the most."
            )
        self.set(member, name, [*items, item][: limits.LIST_ITEMS], rule, reason)
        return len(items) < limits.LIST_ITEMS

    def take(
        self, member: Member | None, name: str, item: str, rule: str | None, reason: str, *, stop: bool = False
    ) -> Word | None:
        """Gives the item as the list stored it. A hidden one answers both to its own words and to those shown for it."""
        held, items = self.touch(member, name), self._stored_items(member, name)
        self.quotes.read([held])

        def is_it(word: Word) -> bool:
            spellings = self.quotes.as_typed(word), self.quotes.shown_word(held, word)
            return any(each.casefold() == item.casefold() for each in spellings)

        found = next(filter(is_it, items), None)
        if found is not None:
            items.remove(found)
            self.set(member, name, items, rule, reason)
        elif not stop:
            raise self.refusal(name, f'{member or "The game"} has no "{item}" in {name}.')
        return found

    def _stored_items(self, member: Member | None, name: str) -> list[Word]:
        held = self.holding(member, name)
        return list(held.words) if held and isinstance(held.words, list) else []

    def refusal(self, name: str, detail: str) -> Refusal:
        return self.turn.refusal(TRACKERS[name], detail, "out_of_bounds")

    @property
    def changed(self) -> ValuesChanged:
        holders = {entry.member for entry in self.entries}
        return ValuesChanged(None if None in holders else {each for each in holders if each})

    def write(self) -> None:
        old = [held for held in self._touched.values() if held.pk]
        Holding.objects.bulk_create([held for held in self._touched.values() if not held.pk])
        changing = ["millionths", "words", "turn_part", "lapsed"]
        Holding.objects.bulk_create(old, update_conflicts=True, unique_fields=["id"], update_fields=changing)
        Entry.objects.bulk_create(self.entries)
        for entry in self.entries:
            self.turn.vouch_for_row("entries", entry.post, vars(entry) | {"member": entry.member and entry.member.name})


@contextmanager
def ledger(turn: Turn, *, quietly: bool = False) -> Iterator[Book]:
    """The changes are written together at the end, and only then, unless `quietly`, is a winner looked for."""
    book = Book(turn)
    yield book
    book.write()
    if book.entries and not quietly:
        turn.emit(book.changed)
