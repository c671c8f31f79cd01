"""The tree of a script. Nodes are compared by identity, so that later stages can keep notes on each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from games.language.periods import Recurrence


@dataclass(frozen=True, eq=False)
class Node:
    line: int


@dataclass(frozen=True, eq=False)
class Expression(Node):
    pass


@dataclass(frozen=True, eq=False)
class Literal(Expression):
    value: int | Fraction | bool | str | None


@dataclass(frozen=True, eq=False)
class Name(Expression):
    name: str


@dataclass(frozen=True, eq=False)
class Attribute(Expression):
    of: Expression
    name: str


@dataclass(frozen=True, eq=False)
class Index(Expression):
    of: Expression
    index: Expression


@dataclass(frozen=True, eq=False)
class Slice(Expression):
    of: Expression
    start: Expression | None
    stop: Expression | None
    step: Expression | None


@dataclass(frozen=True, eq=False)
class ListOf(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class TableOf(Expression):
    entries: tuple[tuple[Expression, Expression], ...]


@dataclass(frozen=True, eq=False)
class Template(Expression):
    """An f-string."""

    parts: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Arithmetic(Expression):
    left: Expression
    sign: str
    right: Expression


@dataclass(frozen=True, eq=False)
class Minus(Expression):
    operand: Expression


@dataclass(frozen=True, eq=False)
class Not(Expression):
    operand: Expression


@dataclass(frozen=True, eq=False)
class Logic(Expression):
    # "and" or "or".
    word: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Comparison(Expression):
    """A chain such as `1 < coins <= 5` has one more operand than it has signs."""

    operands: tuple[Expression, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, eq=False)
class Clause(Node):
    """One `for` of a comprehension, with its `if`s."""

    name: str
    source: Expression
    conditions: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Comprehension(Expression):
    clauses: tuple[Clause, ...]
    item: Expression
    # A generator's items are worked out one at a time, so that `any` and `all` can stop early.
    is_generator: bool


@dataclass(frozen=True, eq=False)
class Key(Expression):
    """A lambda, which is only ever the `key=` of a call."""

    name: str
    body: Expression


# The values that a call gives by name.
Keywords = Sequence[tuple[str, Expression]]


@dataclass(frozen=True, eq=False)
class Call(Expression):
    name: str
    arguments: tuple[Expression, ...] = ()
    keywords: tuple[tuple[str, Expression], ...] = ()


@dataclass(frozen=True, eq=False)
class MethodCall(Expression):
    of: Expression
    name: str
    arguments: tuple[Expression, ...] = ()
    keywords: tuple[tuple[str, Expression], ...] = ()


@dataclass(frozen=True, eq=False)
class Statement(Node):
    pass


Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Assignment(Statement):
    target: Expression
    value: Expression
    # The `+` of `+=`. It is empty for a plain `=`.
    sign: str = ""


@dataclass(frozen=True, eq=False)
class If(Statement):
    # The `if` and each `elif`.
    branches: tuple[tuple[Expression, Block], ...]
    otherwise: Block = ()


@dataclass(frozen=True, eq=False)
class For(Statement):
    name: str
    source: Expression
    body: Block


@dataclass(frozen=True, eq=False)
class Break(Statement):
    pass


@dataclass(frozen=True, eq=False)
class Continue(Statement):
    pass


@dataclass(frozen=True, eq=False)
class Pass(Statement):
    pass


@dataclass(frozen=True, eq=False)
class Return(Statement):
    value: Expression | None


@dataclass(frozen=True, eq=False)
class Do(Statement):
    call: Call | MethodCall


@dataclass(frozen=True, eq=False)
class TypeName(Node):
    """A parameter's type as it is written: `Whole`, `list[Member]`, or `one_of` with its options."""

    name: str
    parts: tuple["TypeName", ...] = ()
    options: Expression | None = None


@dataclass(frozen=True, eq=False)
class Parameter(Node):
    name: str
    type_name: TypeName | None = None
    default: Expression | None = None

    @property
    def options(self) -> Expression | None:
        return self.type_name.options if self.type_name else None


@dataclass(frozen=True, eq=False)
class Occasion(Node):
    """A decorator, which says when its function runs."""


@dataclass(frozen=True, eq=False)
class Button(Occasion):
    """`@action`."""

    title: str
    who: str | None = None
    every: timedelta | None = None
    per: str | None = None
    times: int = 1
    group: str | None = None


@dataclass(frozen=True, eq=False)
class When(Occasion):
    event: str


@dataclass(frozen=True, eq=False)
class Before(Occasion):
    action: str


@dataclass(frozen=True, eq=False)
class Every(Occasion):
    recurrence: Recurrence


@dataclass(frozen=True, eq=False)
class Function(Node):
    name: str
    parameters: tuple[Parameter, ...]
    body: Block
    occasions: tuple[Occasion, ...] = ()
    help: str = ""

    @property
    def button(self) -> Button | None:
        return next((each for each in self.occasions if isinstance(each, Button)), None)


@dataclass(frozen=True, eq=False)
class Constant(Node):
    name: str
    value: Expression


Declaration = Function | Constant


def children(node: Node) -> Iterator[Node]:
    """In the order in which they are written."""
    return _nodes_in(tuple(vars(node).values()))


def _nodes_in(parts: tuple[object, ...]) -> Iterator[Node]:
    for part in parts:
        if isinstance(part, Node):
            yield part
        elif isinstance(part, tuple):
            yield from _nodes_in(part)


def walk(*roots: Node) -> Iterator[tuple[Node, int]]:
    """Every node under these, each with how deep it lies."""
    waiting = [(root, 0) for root in reversed(roots)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        waiting += [(child, depth + 1) for child in reversed(list(children(node)))]


def names_read(*roots: Node) -> set[str]:
    """All the names that they use, less those that their own comprehensions and keys give."""
    names: set[str] = set()
    for root in roots:
        match root:
            case Name(name=name):
                names.add(name)
            case Key(name=name, body=body):
                names |= names_read(body) - {name}
            case Comprehension(clauses=clauses, item=item):
                inner = names_read(item)
                for clause in reversed(clauses):
                    inner = (inner | names_read(*clause.conditions)) - {clause.name} | names_read(clause.source)
                names |= inner
            case _:
                names |= names_read(*children(root))
    return names
