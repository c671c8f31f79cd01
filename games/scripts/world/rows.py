"""The things, proposals and other numbered rows that runs have read. Each type costs a fixed number of queries."""

import bisect
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from games.engine.models import Game
from games.engine.record.post_words import QuotedPosts
from games.language.run.budget import Budget
from games.language.run.values import Ref, Value
from games.language.types import KIND
from games.ledger.declarations.value_types import from_column, value_as_json
from games.scripts.extensions import RECORDS, Row
from games.scripts.programs import program_of
from games.scripts.world import stored_values
from games.scripts.world.player_words import member_ref, public
from games.state.kinds import Kind, kind_in_force
from games.state.models import Secrecy
from games.state.visibility import seen_by

Index = dict[tuple[Value, ...], list[Ref]]
# Most actions touch a row or two. Past this many of one type, all are read at once.
READ_SINGLY = 2
# `.all` costs only the things that it gives, so the first few ways of looking are free. After those, rows cost steps.
FREE_INDEXES = 5
ROWS_A_STEP = 4


class ThingRow(dict[str, Value]):
    """Each field is converted when it is first read."""

    def __init__(
        self, kind: Kind, fields: Mapping[str, Any], shown: Mapping[str, Any], built_in: Row, seals: QuotedPosts
    ) -> None:
        super().__init__(built_in)
        self.kind = kind
        self.fields = fields
        self.shown = shown
        self.seals = seals
        self.is_secret = False

    def __missing__(self, name: str) -> Value:
        rules = self.kind.by_name[name]
        if name in self.fields:
            self[name] = stored_values.from_stored(rules, from_column(self.fields[name]), self.shown[name], self.seals)
        else:
            start: Any = rules.starting_value()
            self[name] = stored_values.from_stored(rules, start, value_as_json(start))
        return self[name]


class Rows:
    """A run changes these in place. If it is dropped, they are forgotten and read again.

    Unless it `has_secrets`, it reads the game as if it had no secret things.
    """

    def __init__(self, game: Game, seals: QuotedPosts, *, has_secrets: bool) -> None:
        self.game = game
        self.seals = seals
        self.has_secrets = has_secrets
        self.vocabulary = program_of(game.settings).vocabulary
        self._indexes_made = 0
        self.forget()

    def forget(self) -> None:
        # By type and number. None stands for one that does not exist.
        self._rows: dict[str, dict[Any, Row | None]] = defaultdict(dict)
        self._complete: set[str] = set()
        self._indexes: dict[str, dict[tuple[str, ...], Index]] = defaultdict(dict)

    def get(self, ref: Ref, budget: Budget) -> Row | None:
        rows = self._rows[ref.type]
        if ref.key not in rows and ref.type not in self._complete:
            if len(rows) < READ_SINGLY:
                rows[ref.key] = self._load(ref.type, [int(ref.key)]).get(int(ref.key))
            else:
                self._load_all(ref.type, budget)
        return rows.get(ref.key)

    def value(self, row: Row, name: str, budget: Budget) -> Value:
        value = row[name]
        if callable(value):
            value = row[name] = value()
        return self.unless_gone(value, budget)

    def unless_gone(self, value: Value, budget: Budget) -> Value:
        """Whatever referred to a destroyed thing is None."""
        if isinstance(value, Ref) and value.type.startswith(KIND) and self.get(value, budget) is None:
            return None
        return value

    def find(self, type_name: str, equal: Mapping[str, Value], budget: Budget) -> Sequence[Ref]:
        names = tuple(sorted(equal))
        if names not in self._indexes[type_name]:
            self._load_all(type_name, budget)
            rows = self._rows[type_name]
            self._pay_for(len(rows) * max(1, len(names)), budget)
            index: Index = defaultdict(list)
            for number in sorted(rows):
                if (row := rows[number]) is not None:
                    index[self._key(row, names, budget)].append(Ref(type_name, number))
            self._indexes[type_name][names] = index
        try:
            return self._indexes[type_name][names].get(tuple(equal[name] for name in names), ())
        except TypeError:
            # A table cannot be hashed, and equals no field.
            return ()

    def add(self, ref: Ref, row: Row, budget: Budget) -> None:
        self._rows[ref.type][ref.key] = row
        self._file(ref, row, budget)

    def change(self, ref: Ref, row: Row, name: str, value: Value, budget: Budget) -> None:
        self._unfile(ref, row, budget)
        row[name] = value
        self._file(ref, row, budget)

    def drop(self, ref: Ref, row: Row, budget: Budget) -> None:
        self._unfile(ref, row, budget)
        self._rows[ref.type][ref.key] = None
        for type_name, indexes in self._indexes.items():
            fields = self.vocabulary.fields[type_name]
            for names in [names for names in indexes if any(fields[name].type.name == ref.type for name in names)]:
                del indexes[names]

    def _key(self, row: Row, names: Sequence[str], budget: Budget) -> tuple[Value, ...]:
        return tuple(self.value(row, name, budget) for name in names)

    def _file(self, ref: Ref, row: Row, budget: Budget) -> None:
        budget.spend(len(self._indexes[ref.type]))
        for names, index in self._indexes[ref.type].items():
            bisect.insort(index[self._key(row, names, budget)], ref, key=_number)

    def _unfile(self, ref: Ref, row: Row, budget: Budget) -> None:
        for names, index in self._indexes[ref.type].items():
            refs = index[self._key(row, names, budget)]
            del refs[bisect.bisect_left(refs, _number(ref), key=_number)]

    def _pay_for(self, rows: int, budget: Budget) -> None:
        self._indexes_made += 1
        if self._indexes_made > FREE_INDEXES:
            budget.spend(rows // ROWS_A_STEP)

    def _load_all(self, type_name: str, budget: Budget) -> None:
        if type_name not in self._complete:
            loaded = self._load(type_name, None)
            self._pay_for(len(loaded), budget)
            # What a run has changed since it was read singly must stay as it is.
            self._rows[type_name].update({**loaded, **self._rows[type_name]})
            self._complete.add(type_name)

    def _load(self, type_name: str, numbers: Collection[int] | None) -> Mapping[int, Row]:
        if type_name in RECORDS:
            return RECORDS[type_name].load(self.game, numbers)
        name = type_name.removeprefix(KIND)
        kind = kind_in_force(self.game.settings, name)
        if kind is None:
            return {}
        things = self.game.thing_versions.existing().filter(kind=name).order_by()
        if numbers is not None:
            things = things.filter(number__in=numbers)
        if not self.has_secrets:
            things = things.filter(seen_by(None))
        called = public(name)
        rows = {}
        columns = ("number", "owner__name", "fields", "shown", "secrecy")
        for number, owner, fields, shown, secrecy in things.values_list(*columns):
            built_in = {"number": number, "kind": called, "owner": member_ref(owner)}
            rows[number] = ThingRow(kind, fields, shown, built_in, self.seals)
            rows[number].is_secret = secrecy == Secrecy.SECRET
        if any(field.kind for field in kind.fields or ()):
            self.seals.load(stored_values.quotes_in([list(row.fields.values()) for row in rows.values()]))
        return rows


def _number(ref: Ref) -> int:
    return int(ref.key)
