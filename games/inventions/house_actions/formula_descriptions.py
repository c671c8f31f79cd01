"""A formula in plain words."""

import ast
import itertools
import re
from collections.abc import Collection
from dataclasses import dataclass

from games.language.formulas import TRUTHS, Formula
from games.engine.text.words import Titles, listed
from games.inventions.words import spaced

# By the prefix of a name, as in `target_coins`.
OWNERS = {"target": "the target's", "game": "the game's", "total": "the members' total"}
SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}
# Each follows "is" or "are".
COMPARISONS = {
    ast.Eq: "",
    ast.NotEq: " not",
    ast.Lt: " less than",
    ast.LtE: " at most",
    ast.Gt: " more than",
    ast.GtE: " at least",
}
CALLS = {
    "min": "the smallest of {}",
    "max": "the largest of {}",
    "round": "{} rounded",
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "abs": "{} without its sign",
}
CALLS_WITH_TWO_ARGUMENTS = CALLS | {"min": "the smaller of {}", "max": "the larger of {}"}


@dataclass(frozen=True)
class Naming:
    # The names that belong to no tracker: a house action's inputs, and its roll.
    given: Collection[str]
    titles: Titles


def name_in_words(name: str, naming: Naming) -> str:
    if name in naming.given:
        return f"the {spaced(name)}"
    prefix, _, tracker = name.partition("_")
    if tracker and prefix in OWNERS:
        return f"{OWNERS[prefix]} {naming.titles[tracker]}"
    return f"their {naming.titles[name]}"


def with_its_verb(name: str) -> str:
    """Gives "coins are" or "the stake is", judging by how the name ends."""
    is_plural = re.search("[^siu]s$", name)
    return f"{name} are" if is_plural else f"{name} is"


class FormulaDescriber:
    """Puts any part of one formula into words, with brackets wherever words alone could be read in two ways."""

    def __init__(self, formula: Formula, naming: Naming) -> None:
        self.text = formula.text
        self.naming = naming
        self.root = ast.parse(formula.text, mode="eval").body

    def condition(self, node: ast.expr) -> str:
        match node:
            case ast.Compare():
                return self._comparison(node)
            case ast.BoolOp(ast.And(), operands):
                return " and ".join(self._clause(operand) for operand in operands)
            case ast.BoolOp(ast.Or(), operands):
                return " or ".join(self._clause(operand) for operand in operands)
            case ast.UnaryOp(ast.Not(), operand):
                return f"it is not so that ({self.condition(operand)})"
        return f"{self._subject(node)} not 0"

    def amount(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name) if name.lower() not in TRUTHS:
                return name_in_words(name, self.naming)
            case ast.BinOp(left, ast.FloorDiv(), right):
                return f"({self._term(left)} ÷ {self._term(right)}, rounded down)"
            case ast.BinOp(left, ast.Mod(), right):
                return f"(the remainder of {self._term(left)} ÷ {self._term(right)})"
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.UnaryOp(ast.USub(), operand):
                return f"−{self._term(operand)}"
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._term(operand)
            case ast.Call(ast.Name(name), arguments):
                phrases = CALLS_WITH_TWO_ARGUMENTS if len(arguments) == 2 else CALLS
                return phrases[name].format(listed(map(self._term, arguments)))
            case ast.IfExp(test, then, otherwise):
                return f"({self.amount(then)} if {self.condition(test)}, or else {self.amount(otherwise)})"
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp():
                return f"(1 if {self.condition(node)}, or else 0)"
        return self.text[node.col_offset : node.end_col_offset]

    def _comparison(self, node: ast.Compare) -> str:
        """A chain such as `1 < coins < 5` is said one pair at a time."""
        pairs = itertools.pairwise([node.left, *node.comparators])
        clauses = []
        for sign, (left, right) in zip(node.ops, pairs, strict=True):
            clauses.append(f"{self._subject(left)}{COMPARISONS[type(sign)]} {self.amount(right)}")
        return " and ".join(clauses)

    def _arithmetic(self, node: ast.BinOp) -> str:
        # A run of sums, or a run of products, reads from left to right without brackets.
        continues_a_run = isinstance(node.left, ast.BinOp) and _is_sum(node.left) == _is_sum(node)
        left = self.amount(node.left) if continues_a_run else self._term(node.left)
        return f"{left} {SIGNS[type(node.op)]} {self._term(node.right)}"

    def _subject(self, node: ast.expr) -> str:
        if isinstance(node, ast.Name):
            return with_its_verb(self.amount(node))
        return f"{self.amount(node)} is"

    def _clause(self, node: ast.expr) -> str:
        """A condition inside another, in brackets if it has an "and" or an "or" of its own."""
        is_chain = isinstance(node, ast.Compare) and len(node.ops) > 1
        if is_chain or isinstance(node, ast.BoolOp):
            return f"({self.condition(node)})"
        return self.condition(node)

    def _term(self, node: ast.expr) -> str:
        """An amount inside another, in brackets if it is a calculation that has none yet."""
        is_arithmetic = isinstance(node, ast.BinOp) and type(node.op) in SIGNS
        if is_arithmetic or isinstance(node, ast.Call):
            return f"({self.amount(node)})"
        return self.amount(node)


def _is_sum(node: ast.BinOp) -> bool:
    return isinstance(node.op, ast.Add | ast.Sub)


def _without_its_minus(node: ast.expr) -> ast.expr | None:
    """Gives `3 * count` for `-3 * count`, and None if no leading minus covers the whole amount."""
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return operand
        case ast.BinOp(left, ast.Mult() | ast.Div() as sign, right):
            positive = _without_its_minus(left)
            if positive:
                return ast.BinOp(positive, sign, right)
    return None


def negated(text: str) -> str:
    """A formula with its sign changed, in brackets only where it needs them."""
    try:
        root = ast.parse(Formula.parse(f"-{text}").text, mode="eval").body
    except ValueError:
        return f"-({text})"
    return f"-{text}" if _without_its_minus(root) else f"-({text})"


def condition_in_words(formula: Formula, naming: Naming) -> str:
    describer = FormulaDescriber(formula, naming)
    return describer.condition(describer.root)


def amount_in_words(formula: Formula, naming: Naming) -> str:
    describer = FormulaDescriber(formula, naming)
    return describer.amount(describer.root)


def loss_in_words(formula: Formula, naming: Naming) -> str | None:
    """How much adding this formula takes away, or None unless it is written as a negative amount."""
    describer = FormulaDescriber(formula, naming)
    loss = _without_its_minus(describer.root)
    return describer.amount(loss) if loss else None
