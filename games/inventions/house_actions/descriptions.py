"""House actions and their formulas in plain words, made from what they do and not from what their authors say."""

import ast
import contextlib
import re
from collections.abc import Collection
from datetime import timedelta
from typing import TYPE_CHECKING

from games.engine.settings.formulas import TRUTHS, Formula
from games.engine.text.words import capitalised, listed
from games.engine.time import durations

if TYPE_CHECKING:
    from games.inventions.house_actions.definitions import Effect, HouseAction

OWNERS = {"actor": "their", "target": "the target's", "game": "the game's", "total": "the members' total"}
SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}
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
NUMBER = r"([0-9]+(?:\.[0-9]+)?)"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def name_in_words(name: str, given: Collection[str]) -> str:
    """`given` are the names that are no tracker's: the inputs and the roll."""
    owner, _, rest = name.partition("_")
    if name in given:
        return f"the {spaced(name)}"
    return (
        f"{OWNERS[owner]} {spaced(rest)}" if rest and owner in OWNERS and owner != "actor" else f"their {spaced(name)}"
    )


def with_its_verb(name: str) -> str:
    """Coins are, and a stake is."""
    return f"{name} {'are' if re.search('[^siu]s$', name) else 'is'}"


class FormulaDescriber:
    """Brackets go wherever words alone could be read in two ways."""

    def __init__(self, formula: Formula, given: Collection[str] = ()) -> None:
        self.text, self.given = formula.text, given
        self.whole = ast.parse(formula.text, mode="eval").body

    def condition(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, signs, rights):
                steps = zip((left, *rights), signs, rights, strict=False)
                return " and ".join(
                    f"{self._subject(one)}{COMPARISONS[type(sign)]} {self.amount(other)}" for one, sign, other in steps
                )
            case ast.BoolOp(sign, operands):
                parts = [f"({self.condition(each)})" if _is_joined(each) else self.condition(each) for each in operands]
                return (" and " if isinstance(sign, ast.And) else " or ").join(parts)
            case ast.UnaryOp(ast.Not(), operand):
                return f"it is not so that ({self.condition(operand)})"
        return f"{self._subject(node)} not 0"

    def amount(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name) if name.lower() not in TRUTHS:
                return name_in_words(name, self.given)
            case ast.BinOp(left, ast.FloorDiv(), right):
                return f"({self._term(left)} ÷ {self._term(right)}, rounded down)"
            case ast.BinOp(left, ast.Mod(), right):
                return f"(the remainder of {self._term(left)} ÷ {self._term(right)})"
            case ast.BinOp(left, sign, right):
                in_a_row = isinstance(left, ast.BinOp) and _is_sum(left) == _is_sum(node)
                return f"{self.amount(left) if in_a_row else self._term(left)} {SIGNS[type(sign)]} {self._term(right)}"
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return f"{'−' if isinstance(sign, ast.USub) else ''}{self._term(operand)}"
            case ast.Call(ast.Name(name), arguments):
                words = CALLS[name].replace("est of", "er of") if len(arguments) == 2 else CALLS[name]
                return words.format(listed(map(self._term, arguments)))
            case ast.IfExp(test, then, otherwise):
                return f"({self.amount(then)} if {self.condition(test)}, or else {self.amount(otherwise)})"
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp():
                return f"(1 if {self.condition(node)}, or else 0)"
        return self.text[node.col_offset : node.end_col_offset]

    def _subject(self, node: ast.expr) -> str:
        return with_its_verb(self.amount(node)) if isinstance(node, ast.Name) else f"{self.amount(node)} is"

    def _term(self, node: ast.expr) -> str:
        is_long = isinstance(node, ast.Call) or (isinstance(node, ast.BinOp) and type(node.op) in SIGNS)
        return f"({self.amount(node)})" if is_long else self.amount(node)


def _is_sum(node: ast.BinOp) -> bool:
    return isinstance(node.op, ast.Add | ast.Sub)


def _is_joined(node: ast.expr) -> bool:
    return isinstance(node, ast.BoolOp) or (isinstance(node, ast.Compare) and len(node.ops) > 1)


def _without_its_minus(node: ast.expr) -> ast.expr | None:
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return operand
        case ast.BinOp(left, ast.Mult() | ast.Div() as sign, right) if positive := _without_its_minus(left):
            return ast.BinOp(positive, sign, right)
    return None


def negated(text: str) -> str:
    """A formula with its sign changed, in brackets only where it needs them."""
    with contextlib.suppress(ValueError):
        if _without_its_minus(FormulaDescriber(Formula.parse(f"-{text}")).whole):
            return f"-{text}"
    return f"-({text})"


def condition_in_words(formula: Formula, given: Collection[str] = ()) -> str:
    speaker = FormulaDescriber(formula, given)
    return speaker.condition(speaker.whole)


def amount_in_words(formula: Formula, given: Collection[str] = ()) -> str:
    speaker = FormulaDescriber(formula, given)
    return speaker.amount(speaker.whole)


def how_often(every: timedelta) -> str:
    units = {"week": timedelta(weeks=1), "day": timedelta(days=1), "minute": timedelta(minutes=1)}
    once = {length: f"once a {unit}" for unit, length in units.items()} | {timedelta(hours=1): "once an hour"}
    return once.get(every) or f"once in {durations.in_words(every)}"


def _effect(effect: "Effect", given: Collection[str]) -> str:
    held = f"{OWNERS[effect.whose.value]} {spaced(effect.tracker)}"
    if effect.add:
        speaker = FormulaDescriber(effect.add, given)
        taken = _without_its_minus(speaker.whole)
        does = f"takes {speaker.amount(taken)} from" if taken else f"adds {speaker.amount(speaker.whole)} to"
        words = f"{does} {held}"
    elif effect.set:
        words = f"sets {held} to {amount_in_words(effect.set, given)}"
    else:
        words = f'puts "{effect.give}" in {held}' if effect.give else f'takes "{effect.take}" out of {held}'
    return f"{words} if {condition_in_words(effect.if_, given)}" if effect.if_ else words


def _purchase(house: "HouseAction") -> str | None:
    """The commonest action of all has a shorter way of being said."""
    plain = [each for each in house.effects if each.add and not each.if_ and each.whose.value == "actor"]
    if house.dice or house.has_target or len(house.numbers) != 1 or not len(house.effects) == len(plain) == 2:
        return None
    [count] = house.numbers
    for goods, money in (plain, plain[::-1]):
        price = re.fullmatch(rf"-{NUMBER}\*{count}|-{count}\*{NUMBER}", str(money.add).replace(" ", ""))
        if price and str(goods.add) == count:
            words = f"buy {spaced(goods.tracker)} at {price[1] or price[2]} {spaced(money.tracker)} each"
            if house.when is None:
                return words
            most = re.fullmatch(rf"{goods.tracker}\+{count}<={NUMBER}", house.when.text.replace(" ", ""))
            return f"{words}, up to {most[1]}" if most else f"{words}, if {condition_in_words(house.when, [count])}"
    return None


def action_in_words(house: "HouseAction") -> str:
    given = [*house.numbers, *["roll"] * bool(house.dice)]
    often = f"{how_often(house.every)}, " if house.every else ""
    rolls = [f"rolls {house.dice}"] if house.dice else []
    steps = [*rolls, *(_effect(each, given) for each in house.effects)]
    does = f"{'; '.join(steps[:-1])}; and {steps[-1]}" if len(steps) > 2 else ", and ".join(steps)
    condition = house.when and condition_in_words(house.when, given)
    if house.is_clerks:
        return capitalised(
            f"{often}for each active member, {f'if {condition}, ' if condition else ''}the clerk {does}."
        )
    who = f"whoever holds the office of {spaced(house.office)}" if house.office else "a member"
    if purchase := _purchase(house):
        return capitalised(f"{often}{who} may {purchase}.")
    chosen = ["another member (the target)"] * house.has_target
    chosen += [f"a number (the {spaced(name)})" for name in house.numbers]
    may = f"{often}{who} may {f'choose {listed(chosen)}' if chosen else 'do this'}"
    return f"{capitalised(may)}{f', if {condition}' if condition else ''}. The clerk then {does}."
