"""Formulas: arithmetic on exact fractions, with no way to reach Python's objects."""

import ast
import difflib
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from games.engine import limits
from games.engine.text.words import listed

Values = Mapping[str, Fraction | int]
Step = Callable[[Values], Fraction]

LARGEST = 10**limits.FORMULA_DIGITS
LITERAL = re.compile(r"[0-9]{1,15}(\.[0-9]{0,15})?|\.[0-9]{1,15}")
TYPOGRAPHY = str.maketrans(
    {"\u2212": "-", "\u00d7": "*", "\u00f7": "/", "\u2265": ">=", "\u2264": "<=", "\u2260": "!="}
)
STRAY = re.compile(r"[^A-Za-z0-9_ .,()+\-*/%<>=!]")
GRAMMAR = "A formula has numbers, names, + - * / // %, comparisons, and, or, not, and `a if c else b`."


def half_away_from_zero(value: Fraction) -> int:
    return math.floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1)


def _or_zero(divide: Callable[[Fraction, Fraction], Any]) -> Callable[[Fraction, Fraction], Any]:
    return lambda left, right: divide(left, right) if right else 0


ARITHMETIC: dict[type, Callable[[Fraction, Fraction], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _or_zero(operator.truediv),
    ast.FloorDiv: _or_zero(operator.floordiv),
    ast.Mod: _or_zero(operator.mod),
}
SIGNS: dict[type, Callable[[Fraction], Any]] = {ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_}
COMPARISONS: dict[type, Callable[[Fraction, Fraction], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
OF_ONE: dict[str, Callable[[Fraction], Any]] = {
    "round": half_away_from_zero,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
}
OF_SEVERAL: dict[str, Callable[..., Any]] = {"min": min, "max": max}
TRUTHS = {"true": 1, "false": 0}


@dataclass(frozen=True)
class Formula:
    text: str
    names: frozenset[str] = field(compare=False)
    _step: Step = field(compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> "Formula":
        """Raises ValueError, in words for the player."""
        if len(text) > limits.FORMULA_CHARACTERS:
            raise ValueError(f"A formula can have {limits.FORMULA_CHARACTERS} characters at the most.")
        text = " ".join(text.translate(TYPOGRAPHY).split())
        if stray := STRAY.search(text):
            raise ValueError(f"A formula cannot hold {stray[0]!r}. {GRAMMAR}")
        if re.search(r"(?<![<>=!])=(?!=)", text):
            raise ValueError("Compare with ==, >= or <=, not with a single =.")
        try:
            # Python reads "2if" and "1or" with a warning, and has numbers such as 1e999 and 0xff.
            if glued := re.search(r"(?<!\w)[0-9][0-9.]*[A-Za-z_]\w*", text):
                raise ValueError(f"{glued[0]} is neither a number nor a name. To multiply, write *.")
            tree = ast.parse(text, mode="eval")
        except (SyntaxError, MemoryError, RecursionError):
            raise ValueError(f"This is not a whole formula: check its brackets and signs. {GRAMMAR}") from None
        reader = _Reader(text)
        step = reader.step(tree.body, depth=0)
        return cls(text, frozenset(reader.names), step)

    def check_names(self, known: Collection[str]) -> None:
        for name in sorted(self.names.difference(known)):
            near = difflib.get_close_matches(name, list(known), n=1)
            hint = (
                f"Did you mean {near[0]}?" if near else f"It can use {listed(sorted(known)) if known else 'no names'}."
            )
            raise ValueError(f"The formula names {name}, which does not exist here. {hint}")

    def value(self, values: Values) -> Fraction:
        """A name with no value counts as 0, so that repealing one rule cannot stop the clerk in another."""
        return self._step(values)

    def holds(self, values: Values) -> bool:
        return bool(self._step(values))

    def __str__(self) -> str:
        return self.text


def _bounded(value: Fraction | int) -> Fraction:
    """Past the bound a value stops growing: an error here would stop a vote from being counted."""
    return Fraction(max(-LARGEST, min(LARGEST, value))).limit_denominator(LARGEST)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: set[str] = set()

    def step(self, node: ast.expr, depth: int) -> Step:
        if depth > limits.FORMULA_DEPTH:
            raise ValueError(f"A formula can be {limits.FORMULA_DEPTH} steps deep at the most.")

        def steps(*nodes: ast.expr) -> list[Step]:
            return [self.step(each, depth + 1) for each in nodes]

        def applying(function: Callable[..., Any], *nodes: ast.expr) -> Step:
            parts = steps(*nodes)
            return lambda values: _bounded(function(*(part(values) for part in parts)))

        written = self.text[node.col_offset : node.end_col_offset]
        match node:
            case ast.Constant() | ast.Name() if written.lower() in TRUTHS or LITERAL.fullmatch(written):
                constant = Fraction(TRUTHS.get(written.lower(), written))
                return lambda _: constant
            case ast.Name(name):
                self.names.add(name)
                return lambda values: _bounded(values.get(name, 0))
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return applying(ARITHMETIC[type(sign)], left, right)
            case ast.UnaryOp(sign, operand) if type(sign) in SIGNS:
                return applying(SIGNS[type(sign)], operand)
            case ast.BoolOp(sign, operands):
                join = all if isinstance(sign, ast.And) else any
                return applying(lambda *each: join(each), *operands)
            case ast.IfExp(test, then, otherwise):
                return applying(lambda holds, yes, no: yes if holds else no, test, then, otherwise)
            case ast.Compare(left, signs, rights) if all(type(sign) in COMPARISONS for sign in signs):
                tests = [COMPARISONS[type(sign)] for sign in signs]
                return applying(
                    lambda *each: all(test(each[at], each[at + 1]) for at, test in enumerate(tests)), left, *rights
                )
            case ast.Call(ast.Name(name), arguments, []):
                return applying(_function(name, len(arguments)), *arguments)
            case ast.Constant(int() | float()):
                raise ValueError(f"{written} is too long: a number has at most 15 digits on each side of its point.")
        raise ValueError(f"A formula cannot hold {written!r}. {GRAMMAR}")


def _function(name: str, count: int) -> Callable[..., Any]:
    if name in OF_ONE:
        if count != 1:
            raise ValueError(f"{name} takes one value.")
        return OF_ONE[name]
    if name in OF_SEVERAL:
        if count < 2:
            raise ValueError(f"{name} takes two values or more.")
        return OF_SEVERAL[name]
    raise ValueError(f"There is no function {name}. There are {listed([*OF_ONE, *OF_SEVERAL])}.")
