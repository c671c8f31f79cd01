"""The type of each expression. Where it cannot be told, the expression is let through, and the run checks it."""

import contextlib
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from games.language import tree
from games.language.check import hints
from games.language.check.scope import Findings
from games.language.errors import Mistake, did_you_mean
from games.language.types import (
    ANY,
    DURATION,
    GAME,
    MEMBER,
    NONE,
    NUMBER,
    TEXT,
    TIME,
    TRUTH,
    Type,
    fits,
    joined,
    list_of,
    table_of,
)
from games.language.vocabulary import GAME_NAMES, METHODS, TIME_FIELDS, Field, class_name

# Besides two numbers, and two lists with `+`.
ARITHMETIC = {
    ("text", "+", "text"): TEXT,
    ("time", "+", "duration"): TIME,
    ("duration", "+", "time"): TIME,
    ("time", "-", "duration"): TIME,
    ("time", "-", "time"): DURATION,
    ("duration", "+", "duration"): DURATION,
    ("duration", "-", "duration"): DURATION,
    ("duration", "%", "duration"): DURATION,
    ("duration", "*", "number"): DURATION,
    ("number", "*", "duration"): DURATION,
    ("duration", "/", "number"): DURATION,
    ("duration", "//", "number"): DURATION,
    ("duration", "/", "duration"): NUMBER,
    ("duration", "//", "duration"): NUMBER,
}
IN_AN_ORDER = ("number", "truth", "text", "time", "duration", "list", "any", "none")


class ExpressionChecker(ABC):
    """Each method raises the first Mistake that it finds. `CallChecker` adds the calls."""

    def __init__(self, findings: Findings, names: Mapping[str, Type]) -> None:
        self.findings = findings
        self.vocabulary = findings.vocabulary
        self.names = dict(names)

    def type_of(self, node: tree.Expression) -> Type:
        found = self._type_of(node)
        self.findings.types[node] = found
        return found

    def expect(self, node: tree.Expression, wanted: Type, what: str) -> Type:
        given = self.type_of(node)
        if not fits(given, wanted):
            raise Mistake(node.line, f"{what} must be {wanted}, and this is {given}.{hints.how_to_mend(given, wanted)}")
        check_choice(node, wanted)
        return given

    @contextlib.contextmanager
    def names_of_its_own(self) -> Iterator[None]:
        outer = self.names
        self.names = dict(outer)
        yield
        self.names = outer

    @abstractmethod
    def type_of_call(self, node: tree.Call | tree.MethodCall) -> Type: ...

    def _type_of(self, node: tree.Expression) -> Type:  # noqa: C901
        match node:
            case tree.Literal():
                return _type_of_literal(node.value)
            case tree.Name():
                return self._name(node)
            case tree.Attribute():
                return self.field(node).type
            case tree.Index():
                return self._index(node)
            case tree.Slice():
                return self._slice(node)
            case tree.ListOf():
                return list_of(joined(*map(self.type_of, node.items)))
            case tree.TableOf():
                keys = [self.type_of(key) for key, _ in node.entries]
                return table_of(joined(*keys), joined(*(self.type_of(value) for _, value in node.entries)))
            case tree.Arithmetic():
                return arithmetic(node.line, self.type_of(node.left), node.sign, self.type_of(node.right))
            case tree.Minus():
                return arithmetic(node.line, NUMBER, "*", self.type_of(node.operand))
            case tree.Comparison():
                return self._comparison(node)
            case tree.Conditional():
                self.type_of(node.condition)
                return joined(self.type_of(node.then), self.type_of(node.otherwise))
            case tree.Comprehension():
                return self._comprehension(node)
            case tree.Call() | tree.MethodCall():
                return self.type_of_call(node)
            case tree.Key():
                raise Mistake(node.line, "A lambda can only be the key= of min, max or sorted.")
        for part in tree.children(node):
            if isinstance(part, tree.Expression):
                self.type_of(part)
        return TEXT if isinstance(node, tree.Template) else TRUTH

    def _name(self, node: tree.Name) -> Type:
        name = node.name
        if name in self.names:
            return self.names[name]
        if name in GAME_NAMES:
            return GAME_NAMES[name]
        if isinstance(self.findings.declarations.get(name), tree.Constant):
            return self.findings.gives.get(name, ANY)
        raise Mistake(node.line, self._why_unknown(name))

    def _why_unknown(self, name: str) -> str:
        if name in self.vocabulary.classes:
            return f"{name} is a kind. {name}.all() lists them, and {name}.first() gives one."
        if self.findings.function(name) or self.vocabulary.is_built_in(name):
            return f"{name} is a function. To use it, write {name}(...)."
        if name in self.vocabulary.fields_of(MEMBER):
            whose = next((each for each, found in self.names.items() if found == MEMBER), "player")
            return f"Say whose {name} you mean, as in {whose}.{name}."
        if name in self.vocabulary.fields_of(GAME):
            return f"That is the game's own, so write game.{name}."
        if name == "me":
            return "There is no me here, since no one member runs this. To reach each, write: for player in members."
        if name == "today":
            return "Write now.date for the start of today, or now.weekday for its name."
        known = [*self.names, *GAME_NAMES, *self.findings.declarations, *self.vocabulary.classes, "None"]
        return f"Nothing is called {name} here.{did_you_mean(name, known) or ' A text needs quotation marks.'}"

    def field(self, node: tree.Attribute) -> Field:
        owner = self.type_of(node.of)
        if owner.is_unknown:
            return self._field_of_anything(node)
        fields = self.vocabulary.fields_of(owner)
        if node.name in fields:
            return fields[node.name]
        if owner == MEMBER and node.name in self.vocabulary.fields_of(GAME):
            raise Mistake(node.line, f"That is the game's own, so write game.{node.name}.")
        if owner == GAME and node.name in self.vocabulary.fields_of(MEMBER):
            raise Mistake(node.line, f"Each member has their own {node.name}, so say whose, as in me.{node.name}.")
        raise Mistake(node.line, f"There is no {node.name} for {owner}.{self._instead_of_field(owner, node.name)}")

    def _instead_of_field(self, owner: Type, name: str) -> str:
        kind = class_name(name.removesuffix("s"))
        if owner == MEMBER and kind in self.vocabulary.classes:
            whose = "owner" if self.vocabulary.classes[kind].is_thing else "author"
            return f" To list a member's, write {kind}.all({whose}=me)."
        if owner == GAME and name in GAME_NAMES:
            return f" Write {name} by itself."
        if owner in (TRUTH, DURATION):
            return hints.how_to_mend(owner, NUMBER)
        if name in METHODS.get(owner.name, ()):
            return f" Write .{name}(), with its brackets."
        hint = did_you_mean(name, self.vocabulary.fields_of(owner))
        if not hint and owner in (MEMBER, GAME):
            return " To have one, add a tracker of that name."
        return hint

    def _field_of_anything(self, node: tree.Attribute) -> Field:
        every_type = [TIME_FIELDS, *self.vocabulary.fields.values()]
        found = [fields[node.name] for fields in every_type if node.name in fields]
        if not found:
            hint = did_you_mean(node.name, itertools.chain(*every_type))
            raise Mistake(node.line, f"Nothing in this game has a {node.name}.{hint}")
        return Field(joined(*(each.type for each in found)), is_settable=any(each.is_settable for each in found))

    def _index(self, node: tree.Index) -> Type:
        whole = self.type_of(node.of)
        if whole.name == "table":
            self.expect(node.index, whole.parts[0], "This table's key")
            return whole.parts[1]
        if whole.is_unknown:
            self.type_of(node.index)
            return ANY
        self.expect(node.index, NUMBER, "A place in a list")
        return item_of(whole, node.line)

    def _slice(self, node: tree.Slice) -> Type:
        whole = self.type_of(node.of)
        if whole.name not in ("list", "text") and not whole.is_unknown:
            raise Mistake(node.line, f"Only a list or a text can be sliced, and this is {whole}.")
        for end in filter(None, (node.start, node.stop, node.step)):
            self.expect(end, NUMBER, "A place in a list")
        return TEXT if whole.name == "text" else whole

    def _comparison(self, node: tree.Comparison) -> Type:
        typed = [(operand, self.type_of(operand)) for operand in node.operands]
        for sign, ((left, left_type), (right, right_type)) in zip(node.signs, itertools.pairwise(typed), strict=True):
            other = item_of(right_type, node.line) if sign in ("in", "not in") else right_type
            if not (fits(left_type, other) or fits(other, left_type)):
                hint = "" if TRUTH in (other, left_type) else hints.how_to_mend(other, left_type)
                raise Mistake(node.line, f"This compares {left_type} with {other}.{hint}")
            if sign in ("<", "<=", ">", ">="):
                check_order(left_type, node.line)
            elif not (sign in ("in", "not in") and right_type.name == "text"):
                check_choice(left, other)
                check_choice(right, left_type if sign in ("==", "!=") else list_of(left_type))
        return TRUTH

    def _comprehension(self, node: tree.Comprehension) -> Type:
        with self.names_of_its_own():
            for clause in node.clauses:
                self.names[clause.name] = item_of(self.type_of(clause.source), clause.line)
                for condition in clause.conditions:
                    self.type_of(condition)
            return list_of(self.type_of(node.item))


def _type_of_literal(value: object) -> Type:
    match value:
        case None:
            return NONE
        case bool():
            return TRUTH
        case str():
            return TEXT
    return NUMBER


def item_of(whole: Type, line: int) -> Type:
    """What a `for` over it gives."""
    if whole.name in ("list", "table"):
        return whole.parts[0]
    if whole.name == "text":
        return TEXT
    if whole.is_unknown:
        return ANY
    hint = " To count up to a number, write range(...)." if whole == NUMBER else ""
    raise Mistake(line, f"This is {whole}, so it has no items.{hint}")


def arithmetic(line: int, left: Type, sign: str, right: Type) -> Type:
    if left.is_unknown or right.is_unknown:
        return ANY
    if left.is_numeric and right.is_numeric:
        return NUMBER
    if sign == "+" and left.name == right.name == "list":
        return joined(left, right)
    names = ["number" if each.is_numeric else each.name for each in (left, right)]
    if (names[0], sign, names[1]) in ARITHMETIC:
        return ARITHMETIC[names[0], sign, names[1]]
    hint = ""
    if "list" in names and sign in "+-":
        hint = " To put an item in a list, use .append(...). To take one out, use .remove(...)."
    elif "text" in names and sign == "+":
        hint = ' To put a value in a text, write f"You have {me.coins}."'
    elif "time" in names or "duration" in names:
        hint = hints.A_LENGTH_OF_TIME
    raise Mistake(line, f"The sign {sign} cannot go between {left} and {right}.{hint}")


def check_order(of: Type, line: int) -> None:
    if of.name not in IN_AN_ORDER:
        raise Mistake(line, f"This is {of}, and those have no order. Compare something of theirs, such as a number.")


def check_choice(node: tree.Expression, wanted: Type) -> None:
    """A text that is written out must be among those that are allowed."""
    match node:
        case tree.Literal(value=str(text)) if wanted.choices and text not in wanted.choices:
            raise Mistake(node.line, f'"{text[:60]}" is not {wanted}.{did_you_mean(text, wanted.choices)}')
        case tree.ListOf() if wanted.name == "list":
            for item in node.items:
                check_choice(item, wanted.parts[0])
        case tree.Conditional():
            check_choice(node.then, wanted)
            check_choice(node.otherwise, wanted)
