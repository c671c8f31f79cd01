"""Working expressions out. Each costs a step, besides what its sign or function spends."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from games.language import limits, tree
from games.language.check.scope import Findings
from games.language.errors import Fault
from games.language.run import library, operators, values
from games.language.run.budget import Budget
from games.language.run.values import GAME, NUMBERS, Number, Ref, Value
from games.language.run.world import World

# A function's own names, with their values.
Names = dict[str, Value]


class Evaluator(ABC):
    """`Caller` adds the calls, and `Runner` the statements. `bounded` is what becomes of a number past the limit."""

    def __init__(
        self,
        findings: Findings,
        world: World,
        budget: Budget,
        bounded: Callable[[Number], Number] = values.checked_number,
    ) -> None:
        self.findings = findings
        self.world = world
        self.budget = budget
        self.bounded = bounded
        self._constants: Names = {}
        self._by_class: dict[type, Callable[[Any, Names], Value]] = {
            tree.Literal: lambda node, _: node.value,
            tree.Name: self._name,
            tree.Attribute: lambda node, names: self.read(self.value(node.of, names), node.name),
            tree.Index: self._index,
            tree.Slice: self._slice,
            tree.ListOf: lambda node, names: values.as_list([self.value(each, names) for each in node.items]),
            tree.TableOf: self._table,
            tree.Template: self._template,
            tree.Arithmetic: self._arithmetic,
            tree.Minus: lambda node, names: self.arithmetic(-1, "*", self.value(node.operand, names)),
            tree.Not: lambda node, names: not self.value(node.operand, names),
            tree.Logic: self._logic,
            tree.Comparison: self._comparison,
            tree.Conditional: self._conditional,
            tree.Comprehension: self._comprehension,
            tree.Call: self.call,
            tree.MethodCall: self.call_method,
        }

    def value(self, node: tree.Expression, names: Names) -> Value:
        self.budget.spend(1)
        return self._by_class[type(node)](node, names)

    @abstractmethod
    def call(self, node: tree.Call, names: Names) -> Value: ...

    @abstractmethod
    def call_method(self, node: tree.MethodCall, names: Names) -> Value: ...

    def _name(self, node: tree.Name, names: Names) -> Value:
        name = node.name
        if name in names:
            return names[name]
        match name:
            case "now":
                return self.world.now
            case "game":
                return GAME
            case "members":
                return self.world.call(name, {})
        constant = self.findings.declarations.get(name)
        if not isinstance(constant, tree.Constant):
            raise Fault(f"Nothing has given {name} a value yet.")
        if name not in self._constants:
            self._constants[name] = self.value(constant.value, {})
        return self._constants[name]

    def read(self, holder: Value, name: str) -> Value:
        if isinstance(holder, datetime):
            return library.part_of_time(holder, name, self.world.zone)
        return self.world.read(as_holder(holder, name), name)

    def _index(self, node: tree.Index, names: Names) -> Value:
        return operators.item_at(self.value(node.of, names), self.value(node.index, names), self.budget)

    def _slice(self, node: tree.Slice, names: Names) -> Value:
        whole = self.value(node.of, names)
        ends = [self.value(end, names) if end else None for end in (node.start, node.stop, node.step)]
        return operators.sliced(whole, ends, self.budget)

    def _table(self, node: tree.TableOf, names: Names) -> Value:
        entries = {values.as_key(self.value(key, names)): self.value(value, names) for key, value in node.entries}
        return values.as_table(entries)

    def _template(self, node: tree.Template, names: Names) -> str:
        parts = [self.value(part, names) for part in node.parts]
        self.budget.spend(sum(map(values.weight, parts)))
        text = library.joined_texts(library.written(part, self.world.title, self.world.zone) for part in parts)
        self.budget.spend(len(text) // limits.CHARACTERS_A_STEP)
        return text

    def _arithmetic(self, node: tree.Arithmetic, names: Names) -> Value:
        return self.arithmetic(self.value(node.left, names), node.sign, self.value(node.right, names))

    def arithmetic(self, left: Value, sign: str, right: Value) -> Value:
        if type(left) in NUMBERS and type(right) in NUMBERS:
            return self.bounded(operators.ON_NUMBERS[sign](left, right))
        return operators.arithmetic(left, sign, right, self.budget)

    def _logic(self, node: tree.Logic, names: Names) -> bool:
        # An `or` is settled by the first operand that is true, and an `and` by the first that is false.
        settling = node.word == "or"
        for operand in node.operands:
            if bool(self.value(operand, names)) == settling:
                return settling
        return not settling

    def _comparison(self, node: tree.Comparison, names: Names) -> bool:
        left = self.value(node.operands[0], names)
        for sign, operand in zip(node.signs, itertools.islice(node.operands, 1, None), strict=True):
            right = self.value(operand, names)
            if not operators.compare(left, sign, right, self.budget):
                return False
            left = right
        return True

    def _conditional(self, node: tree.Conditional, names: Names) -> Value:
        return self.value(node.then if self.value(node.condition, names) else node.otherwise, names)

    def _comprehension(self, node: tree.Comprehension, names: Names) -> Value:
        return values.as_list(itertools.islice(self._generated(node, self.copy_of(names), 0), limits.ITEMS + 1))

    def copy_of(self, names: Names) -> Names:
        self.budget.spend(len(names) // values.ITEMS_COPIED_A_STEP)
        return dict(names)

    def items(self, node: tree.Expression, names: Names) -> Iterator[Value]:
        """Those of a list, a table or a text, or of a generator as each is wanted."""
        if isinstance(node, tree.Comprehension) and node.is_generator:
            yield from self._generated(node, self.copy_of(names), 0)
            return
        for item in values.as_items(self.value(node, names)):
            self.budget.spend(1)
            yield item

    def _generated(self, node: tree.Comprehension, names: Names, place: int) -> Iterator[Value]:
        clause = node.clauses[place]
        for item in self.items(clause.source, names):
            names[clause.name] = item
            if clause.conditions and not all(self.value(condition, names) for condition in clause.conditions):
                continue
            if place + 1 < len(node.clauses):
                yield from self._generated(node, names, place + 1)
            else:
                yield self.value(node.item, names)


def as_holder(value: Value, name: str) -> Ref:
    if not isinstance(value, Ref):
        raise Fault(f"This asks for the {name} of {values.called(value)}, which has none.")
    return value
