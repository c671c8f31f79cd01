"""Expressions as noun phrases and as clauses, with brackets wherever words alone could be read in two ways."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from games.engine.text.words import listed, plain_number
from games.language import tree
from games.language.check.scope import Findings
from games.language.describe import grammar
from games.language.describe.grammar import spaced
from games.language.types import ANY, GAME, MEMBER, NUMBER, TIME, TRUTH, Type, with_article
from games.language.vocabulary import Field

SIGNS = {"+": "+", "-": "\u2212", "*": "\u00d7", "/": "\u00f7"}
# Each follows "is" or "are".
COMPARISONS = {"==": "", "!=": " not", "<": " less than", "<=": " at most", ">": " more than", ">=": " at least"}
OF_TIMES = COMPARISONS | {"<": " before", "<=": " no later than", ">": " after", ">=": " no earlier than"}
OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
OPPOSITES |= {opposite: sign for sign, opposite in OPPOSITES.items()}
GAME_NAMES = {"now": "the present time", "game": "the game", "members": "the members", "me": "the member"}
# The words for these run on past their number, even if that is written out.
READ_AS_A_CLAUSE = ("round", "floor", "ceil", "abs")
# "The to" would stop a reader, so these are quoted.
NOT_NOUNS = ("to", "at", "by", "on", "of", "into", "who", "whom", "what", "which", "when", "where", "why", "each", "it")


@dataclass(frozen=True)
class Naming:
    """What some names are called, where that is not simply "the" and the name."""

    words: Mapping[str, str] = field(default_factory=dict)
    # Of a formula's flat names, those that are a member's switch, with its title.
    switches: Mapping[str, str] = field(default_factory=dict)


class Phraser(ABC):
    """`CallPhraser` adds the calls. It works on a tree that has not passed the check too, though less well."""

    def __init__(self, findings: Findings, naming: Naming) -> None:
        self.findings = findings
        self.vocabulary = findings.vocabulary
        self.naming = naming
        # Whom the sentence is about, if it is a member, whose values are then "theirs".
        self.about = ""

    def type_of(self, node: tree.Node) -> Type:
        return self.findings.types.get(node, ANY)

    @abstractmethod
    def call(self, node: tree.Call | tree.MethodCall) -> str: ...

    @abstractmethod
    def call_as_condition(self, node: tree.Call | tree.MethodCall, *, negated: bool) -> str | None: ...

    def name(self, name: str) -> str:
        if words := self.naming.words.get(name) or GAME_NAMES.get(name):
            return words
        if len(name) == 1:
            return name.upper()
        noun = spaced(name).lower()
        return f'the "{noun}"' if noun in NOT_NOUNS else f"the {noun}"

    def value(self, node: tree.Expression) -> str:  # noqa: C901
        match node:
            case tree.Literal():
                return _literal(node.value)
            case tree.Name():
                return self.name(node.name)
            case tree.Attribute():
                return self._attribute(node)
            case tree.Index():
                return self._index(node)
            case tree.Slice():
                return self._slice(node)
            case tree.ListOf():
                return f"the list of {listed(map(self.term, node.items))}" if node.items else "an empty list"
            case tree.TableOf():
                entries = [f"{self.term(value)} for {self.term(key)}" for key, value in node.entries]
                return f"a table that has {listed(entries)}" if entries else "an empty table"
            case tree.Template():
                return '"' + "".join(map(self._part_of_a_text, node.parts)) + '"'
            case tree.Arithmetic():
                return self._arithmetic(node)
            case tree.Minus():
                return f"\u2212{self.term(node.operand)}"
            case tree.Conditional():
                return f"({self.value(node.then)} if {self.condition(node.condition)}, or else {self.value(node.otherwise)})"
            case tree.Comprehension():
                return self.comprehension(node)
            case tree.Call() | tree.MethodCall():
                return self.call(node)
            case tree.Key():
                return self.value(node.body)
        return f"(1 if {self.condition(node)}, or else 0)"

    def value_as(self, node: tree.Expression, wanted: Type) -> str:
        """Where a truth is wanted as itself, and not as 1 or 0, and None as nobody."""
        if isinstance(node, tree.Literal) and node.value is None and wanted == MEMBER:
            return "nobody"
        if wanted != NUMBER and isinstance(node, tree.Comparison | tree.Logic | tree.Not):
            return f"whether {self.condition(node)}"
        return self.value(node)

    def term(self, node: tree.Expression) -> str:
        """A value inside another, in brackets if it could run on into the words that follow."""
        match node:
            case tree.Arithmetic() if node.sign in SIGNS:
                return f"({self.value(node)})"
            case tree.Call(arguments=(tree.Literal(),), keywords=()) if node.name not in READ_AS_A_CLAUSE:
                return self.value(node)
            case tree.Call() | tree.MethodCall() | tree.Comprehension() | tree.Slice() | tree.ListOf() | tree.TableOf():
                return f"({self.value(node)})"
        return self.value(node)

    def field(self, node: tree.Attribute) -> Field:
        return self.vocabulary.fields_of(self.type_of(node.of)).get(node.name) or Field(self.type_of(node))

    def title(self, node: tree.Attribute) -> str:
        return self.field(node).title or spaced(node.name)

    def _attribute(self, node: tree.Attribute) -> str:
        owner = self.term(node.of)
        if owner == self.about:
            return f"their {self.title(node)}"
        if node.name == "date" and self.type_of(node.of) == TIME:
            return "the start of today" if owner == GAME_NAMES["now"] else f"(the start of the day of {owner})"
        if owner == GAME_NAMES["now"]:
            return f"the present {self.title(node)}"
        if isinstance(node.of, tree.Name | tree.Attribute):
            return f"{grammar.possessive(owner)} {self.title(node)}"
        return f"the {self.title(node)} of {owner}"

    def _index(self, node: tree.Index) -> str:
        whole = self.term(node.of)
        if self.type_of(node.of).name not in ("list", "text"):
            if isinstance(node.of, tree.Name) and grammar.is_plural(whole):
                return f"{grammar.singular(whole)} for {self.term(node.index)}"
            return f"the entry for {self.term(node.index)} in {whole}"
        place = whole_number(node.index)
        if place in grammar.ORDINALS:
            return f"the {grammar.ORDINALS[place]} of {whole}"
        return f"item {self.term(node.index)} (counting from 0) of {whole}"

    def _slice(self, node: tree.Slice) -> str:
        whole = self.term(node.of)
        start, stop = whole_number(node.start), whole_number(node.stop)
        if node.step is None and node.start is None and stop is not None:
            return f"the first {stop} of {whole}" if stop >= 0 else f"all but the last {-stop} of {whole}"
        if node.step is None and node.stop is None and start is not None:
            return f"all but the first {start} of {whole}" if start >= 0 else f"the last {-start} of {whole}"
        ends = {"from place": node.start, "up to but not including place": node.stop, "in steps of": node.step}
        parts = [f"{lead} {self.term(end)}" for lead, end in ends.items() if end]
        return f"the part of {whole} {', '.join(parts)} (counting from 0)" if parts else whole

    def _part_of_a_text(self, node: tree.Expression) -> str:
        if isinstance(node, tree.Literal) and isinstance(node.value, str):
            return _on_one_line(node.value)
        return f"[{self.value(node)}]"

    def _arithmetic(self, node: tree.Arithmetic) -> str:
        if node.sign == "//":
            return f"({self.term(node.left)} \u00f7 {self.term(node.right)}, rounded down)"
        if node.sign == "%":
            return f"(the remainder of {self.term(node.left)} \u00f7 {self.term(node.right)})"
        # A run of sums, or a run of products, reads from left to right without brackets.
        continues_a_run = isinstance(node.left, tree.Arithmetic) and (node.left.sign in "+-") == (node.sign in "+-")
        left = self.value(node.left) if continues_a_run else self.term(node.left)
        sign = "followed by" if self.type_of(node).name in ("text", "list") else SIGNS[node.sign]
        return f"{left} {sign} {self.term(node.right)}"

    def comprehension(self, node: tree.Comprehension) -> str:
        match node:
            case tree.Comprehension(clauses=(only,), item=tree.Name(name=name)) if name == only.name:
                return f"every {self.clauses(node)}"
        return f"{self.term(node.item)} for each {self.clauses(node)}"

    def clauses(self, node: tree.Comprehension) -> str:
        """Words that can follow "each", "some" or "no"."""
        parts = []
        for clause in node.clauses:
            conditions = " and ".join(self._clause(each, negated=False) for each in clause.conditions)
            parts.append(self.each(clause.name, clause.source) + (f" where {conditions}" if conditions else ""))
        return ", and each ".join(parts)

    def each(self, name: str, source: tree.Expression) -> str:
        among = self.value(source)
        noun = self.name(name).removeprefix("the ")
        # "Each crop among the crops that are ripe" says it twice.
        if among == f"the {grammar.plural(noun)}":
            return noun
        return f"{noun} among {among}"

    # Conditions

    def condition(self, node: tree.Expression, *, negated: bool = False) -> str:
        """A `not` is carried inwards, so that it lands on a verb."""
        match node:
            case tree.Not():
                return self.condition(node.operand, negated=not negated)
            case tree.Logic():
                word = "and" if (node.word == "and") != negated else "or"
                return f" {word} ".join(self._clause(operand, negated=negated) for operand in node.operands)
            case tree.Comparison():
                pairs = zip(node.signs, itertools.pairwise(node.operands), strict=True)
                clauses = [
                    self._compared(left, OPPOSITES[sign] if negated else sign, right) for sign, (left, right) in pairs
                ]
                return (" or " if negated else " and ").join(clauses)
            case tree.Call() | tree.MethodCall() if words := self.call_as_condition(node, negated=negated):
                return words
        return self._truth_of(node, negated=negated)

    def _clause(self, node: tree.Expression, *, negated: bool) -> str:
        """A condition inside another, in brackets if it has an "and" or an "or" of its own."""
        inner = node
        while isinstance(inner, tree.Not):
            inner = inner.operand
        is_chain = isinstance(inner, tree.Comparison) and len(inner.signs) > 1
        words = self.condition(node, negated=negated)
        return f"({words})" if is_chain or isinstance(inner, tree.Logic | tree.Call | tree.MethodCall) else words

    def _subject(self, node: tree.Expression) -> str:
        if isinstance(node, tree.Name | tree.Attribute):
            return grammar.with_its_verb(self.value(node))
        return f"{self.value(node)} is"

    def _compared(self, left: tree.Expression, sign: str, right: tree.Expression) -> str:
        match sign, right:
            case "in" | "not in", _:
                return self._membership(left, right, negated=sign == "not in")
            case "==" | "!=", tree.Literal(value=None):
                return self._existence(left, negated=sign == "==")
            case "==" | "!=", tree.Literal(value=bool(truth)) if self.type_of(left) == TRUTH:
                return self.condition(left, negated=truth != (sign == "=="))
        match left, right:
            case tree.Arithmetic(sign="%", right=tree.Literal(value=int(every))), tree.Literal(value=0) if every > 1:
                if sign in ("==", "!="):
                    multiple = "even" if every == 2 else f"a multiple of {every}"
                    return f"{self._subject(left.left)}{COMPARISONS[sign]} {multiple}"
        comparisons = OF_TIMES if self.type_of(left).name == "time" else COMPARISONS
        return f"{self._subject(left)}{comparisons[sign]} {self.value(right)}"

    def _membership(self, item: tree.Expression, whole: tree.Expression, *, negated: bool) -> str:
        is_it = self._subject(item) + (" not" if negated else "")
        if isinstance(whole, tree.ListOf) and whole.items:
            return f"{is_it} one of {listed(map(self.term, whole.items), 'or')}"
        words = self.value(whole)
        is_one_holder = isinstance(whole, tree.Name | tree.Attribute) and not grammar.is_plural(words)
        return f"{is_it} {'among' if self.type_of(whole).name == 'list' and not is_one_holder else 'in'} {words}"

    def _existence(self, node: tree.Expression, *, negated: bool) -> str:
        if isinstance(node, tree.Attribute):
            has = f"no {self.title(node)}" if negated else with_article(self.title(node))
            return f"{self.term(node.of)} has {has}"
        words = self.value(node)
        noun = words.removeprefix("the first ").removeprefix("the ")
        if noun == words:
            return f"{words} {'is nothing' if negated else 'is something'}"
        return f"there is no {noun}" if negated else f"there is {with_article(noun)}"

    def _truth_of(self, node: tree.Expression, *, negated: bool) -> str:
        """Of a value that stands alone as a condition."""
        found = self.type_of(node)
        if isinstance(node, tree.Name) and node.name in self.naming.switches:
            return f"they are {'not ' if negated else ''}{self.naming.switches[node.name]}"
        if isinstance(node, tree.Literal):
            return "always" if bool(node.value) != negated else "never"
        if found == TRUTH and isinstance(node, tree.Attribute) and self.type_of(node.of) != GAME:
            return f"{self.term(node.of)} is {'not ' if negated else ''}{self.title(node)}"
        if found == TRUTH:
            return f"{self._subject(node)} {'no' if negated else 'yes'}"
        if isinstance(node, tree.MethodCall) and node.name == "all":
            return f"there are {'no' if negated else 'some'} {self.value(node).removeprefix('the ')}"
        if found.name in ("list", "table", "text"):
            return f"{self._subject(node)} {'empty' if negated else 'not empty'}"
        if found.name in ("number", "duration", "any"):
            return f"{self._subject(node)} {'0' if negated else 'not 0'}"
        return self._existence(node, negated=negated)


def _literal(value: object) -> str:
    match value:
        case None:
            return "nothing"
        case bool():
            return "yes" if value else "no"
        case str():
            return f'"{_on_one_line(value)}"'
    return _exactly(value)


def _exactly(number: object) -> str:
    """A written number has at most 15 decimal places, and the read-back leaves none out."""
    assert isinstance(number, int | Fraction)  # noqa: S101
    return plain_number(Decimal(f"{int(number * 10**15)}e-15"))


def _on_one_line(text: str) -> str:
    """The read-back's own lines show what is inside what, so a text must not begin one."""
    return " ".join(text.splitlines())


def whole_number(node: tree.Expression | None) -> int | None:
    match node:
        case tree.Literal(value=int(number)):
            return number
        case tree.Minus(operand=tree.Literal(value=int(number))):
            return -number
    return None


def without_its_minus(node: tree.Expression) -> tree.Expression | None:
    """Gives `3 * count` for `-3 * count`, and None if no leading minus covers the whole amount."""
    if isinstance(node, tree.Minus):
        return node.operand
    if isinstance(node, tree.Arithmetic) and node.sign in ("*", "/") and (positive := without_its_minus(node.left)):
        return tree.Arithmetic(node.line, positive, node.sign, node.right)
    return None
