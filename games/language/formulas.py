"""A formula: one expression of the language, which gives a number.

A flat formula is only arithmetic on the names that its setting gives it, such as `yes > no`. It needs no game, and cannot fault.
"""

import ast
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from games.engine import limits
from games.engine.text.words import listed
from games.language import tree
from games.language.check.effects import effect_of
from games.language.check.functions import ACTS
from games.language.check.scope import Findings
from games.language.errors import Mistake, did_you_mean
from games.language.parse.expressions import TRUTHS, ExpressionReader
from games.language.parse.syntax import FILE_NAME, name_with_a_space
from games.language.program import Program
from games.language.run import values
from games.language.run.budget import Budget
from games.language.run.runner import Runner
from games.language.run.world import World
from games.language.types import NUMBER, Type, fits
from games.language.vocabulary import Vocabulary

Values = Mapping[str, Fraction | int]

TYPOGRAPHY = str.maketrans(
    {"\u2212": "-", "\u00d7": "*", "\u00f7": "/", "\u2265": ">=", "\u2264": "<=", "\u2260": "!="}
)
QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
STRAY = re.compile(r"[^A-Za-z0-9_ .,:()\[\]{}+\-*/%<>=!]")
GRAMMAR = "A formula has numbers, names, + - * / // %, comparisons, and, or, not, and `a if c else b`."
OF_ONE = ("round", "floor", "ceil", "abs")
OF_SEVERAL = ("min", "max")
# No tracker or input can be called by these.
RESERVED = frozenset({*OF_ONE, *OF_SEVERAL, *TRUTHS})
NO_SCRIPTS = Findings(Vocabulary())


@dataclass(frozen=True)
class Formula:
    text: str
    root: tree.Expression = field(compare=False, repr=False)
    names: frozenset[str] = field(compare=False)
    is_flat: bool = field(compare=False)
    # For one that is not flat: what works it out in a game. See `games.scripts.formulas`.
    in_game: Callable[[Values], Fraction] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def parse(cls, text: str) -> "Formula":
        """Raises ValueError, in words for the player."""
        if len(text) > limits.FORMULA_CHARACTERS:
            raise ValueError(f"A formula can have {limits.FORMULA_CHARACTERS} characters at the most.")
        text = " ".join(text.translate(TYPOGRAPHY).split())
        try:
            root = ExpressionReader(text).read(_python_tree(text), 0)
        except Mistake as mistake:
            raise ValueError(mistake.message) from None
        return cls(text, root, frozenset(tree.names_read(root)), all(_is_flat(node) for node, _ in tree.walk(root)))

    def check_names(self, known: Collection[str]) -> None:
        """Raises ValueError. One that is not flat is left to `checked`."""
        unknown = self.names.difference(known)
        if not (self.is_flat and unknown):
            return
        name = min(unknown)
        usable = listed(sorted(known)) if known else "no names"
        hint = did_you_mean(name, known) or f" It can use {usable}."
        raise ValueError(f"The formula names {name}, which does not exist here.{hint}")

    def checked(self, program: Program, flat_names: Collection[str], subjects: Mapping[str, Type]) -> Findings:
        """For one that is not flat. Its flat names shadow its subjects, such as `me`. Raises ValueError."""
        try:
            findings = program.checked((tree.Return(1, self.root),), {**subjects, **dict.fromkeys(flat_names, NUMBER)})
        except Mistake as mistake:
            raise ValueError(mistake.message) from None
        if ACTS & effect_of(findings, self.root):
            raise ValueError("A formula cannot change anything or draw.")
        if not fits(findings.types[self.root], NUMBER):
            raise ValueError(f"A formula must give a number, or True or False. This gives {findings.types[self.root]}.")
        return findings

    def value(self, given: Values) -> Fraction:
        """A name with no value counts as 0, so that repealing one rule cannot stop the clerk in another."""
        if self.in_game:
            return self.in_game(given)
        if not self.is_flat:
            raise RuntimeError(f"The formula {self.text} reads the game, and has not been given one.")
        names = {name: values.saturated(given.get(name, 0)) for name in self.names}
        return Fraction(Runner(NO_SCRIPTS, cast(World, None), Budget(), values.saturated).value(self.root, names))

    def holds(self, given: Values) -> bool:
        return bool(self.value(given))

    def __str__(self) -> str:
        return self.text


def _python_tree(text: str) -> ast.expr:
    code = QUOTED.sub("()", text)
    if stray := STRAY.search(code):
        raise ValueError(f"A formula cannot hold {stray[0]!r}. {GRAMMAR}")
    # Python would read "2if" and "1or", and has numbers such as 1e999 and 0xff.
    if glued := re.search(r"(?<![\w.])[0-9.]*[0-9]\.?[A-Za-z_]\w*", code):
        raise ValueError(f"{glued[0]} is neither a number nor a name. To multiply, write *.")
    try:
        return ast.parse(text, FILE_NAME, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        if re.search(r"(?<![<>=!])=(?!=)", code):
            raise ValueError("Compare with ==, >= or <=, not with a single =.") from None
        whole = f"This is not a whole formula: check its brackets and signs. {GRAMMAR}"
        raise ValueError(name_with_a_space(code) or whole) from None


def _is_flat(node: tree.Node) -> bool:
    match node:
        case tree.Literal():
            return isinstance(node.value, int | Fraction)
        case tree.Name():
            # A name in capitals is a script's constant.
            return not node.name.isupper()
        case tree.Comparison():
            return not {"in", "not in"} & set(node.signs)
        case tree.Call(keywords=()):
            count = len(node.arguments)
            return (node.name in OF_ONE and count == 1) or (node.name in OF_SEVERAL and count > 1)
    return isinstance(node, tree.Arithmetic | tree.Minus | tree.Not | tree.Logic | tree.Conditional)
