"""Statements as the lines of an outline."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from games.engine.text.words import capitalised, listed
from games.language import tree
from games.language.check.scope import Findings
from games.language.describe import grammar
from games.language.describe.calls import CallPhraser
from games.language.describe.phrases import Naming, whole_number, without_its_minus
from games.language.types import GAME, MEMBER, NUMBER, TIME, TRUTH

GOES_AHEAD = "and the rest still goes ahead"
LEAKS = "This could give a secret away."


class Line(NamedTuple):
    depth: int
    text: str
    # It tells of a cost that may not be paid in full, or of a secret that may get out.
    is_warning: bool = False


class StatementDescriber(CallPhraser):
    """`unrefusable` are the statements at which a bound only stops a value, since nothing can be refused there."""

    def __init__(self, findings: Findings, naming: Naming, unrefusable: Collection[tree.Node]) -> None:
        super().__init__(findings, naming)
        self.unrefusable = unrefusable
        # The statements that could give a secret away.
        self.leaks: Collection[tree.Node] = ()

    def block(self, statements: tree.Block, depth: int) -> Iterator[Line]:
        for statement in statements:
            if isinstance(statement, tree.If):
                yield from self._if(statement, depth)
            elif isinstance(statement, tree.For):
                yield Line(depth, self._loop_heading(statement))
                yield from self.block(statement.body, depth + 1)
            else:
                yield Line(depth, _sentence(self._simple(statement)))
                self.about = ""
                if statement in self.unrefusable and (warning := self._unpaid_cost(statement)):
                    yield Line(depth + 1, warning, is_warning=True)
                if statement in self.leaks:
                    yield Line(depth + 1, LEAKS, is_warning=True)

    def _if(self, node: tree.If, depth: int) -> Iterator[Line]:
        for place, (condition, block) in enumerate(node.branches):
            yield Line(depth, f"{'Otherwise, if' if place else 'If'} {self.condition(condition)}:")
            yield from self.block(block, depth + 1)
        if node.otherwise:
            yield Line(depth, "Otherwise:")
            yield from self.block(node.otherwise, depth + 1)

    def _loop_heading(self, node: tree.For) -> str:
        match node.source:
            case tree.Call(name="range", arguments=(count,)) if node.name not in tree.names_read(*node.body):
                if isinstance(count, tree.Literal):
                    return f"{self.value(count)} times over:"
                return f"As many times as {self.value(count)}:"
        return f"For each {self.each(node.name, node.source)}:"

    def _simple(self, node: tree.Statement) -> str:
        match node:
            case tree.Assignment() if node.sign:
                return self._update(node)
            case tree.Assignment():
                return self._assignment(node)
            case tree.Do(call=tree.MethodCall() as call):
                return self._list_change(call)
            case tree.Do(call=tree.Call() as call):
                return self._deed(call)
            case tree.Return(value=tree.Expression() as value):
                return f"the result is {self.value_as(value, self.type_of(value))}"
            case tree.Return():
                return "it ends here"
            case tree.Break():
                return "it leaves this loop"
            case tree.Continue():
                return "it goes on to the next"
        return "nothing happens"

    def _assignment(self, node: tree.Assignment) -> str:
        target = node.target
        if isinstance(target, tree.Name):
            return f"take {self.name(target.name)} to be {self.value_as(node.value, self.type_of(node.value))}"
        wanted = self.type_of(target)
        if mark := self._mark(target, node.value):
            return mark
        place = self._begin_about(target)
        return f"{grammar.with_its_verb(place)} set to {self.value_as(node.value, wanted)}"

    def _mark(self, target: tree.Expression, value: tree.Expression) -> str | None:
        """Gives "the crop is now ripe"."""
        if not isinstance(target, tree.Attribute) or not isinstance(value, tree.Literal):
            return None
        if self.type_of(target) != TRUTH or self.type_of(target.of) == GAME:
            return None
        return f"{self.term(target.of)} is now {'' if value.value else 'not '}{self.title(target)}"

    def _begin_about(self, target: tree.Expression) -> str:
        """Names a place. If it is a member's, their other values are "theirs" for the rest of the sentence."""
        place = self.value(target)
        if isinstance(target, tree.Attribute) and self.type_of(target.of) == MEMBER:
            self.about = self.term(target.of)
        return place

    def _update(self, node: tree.Assignment) -> str:
        target = node.target
        place = self._begin_about(target)
        if node.sign == "*":
            return f"{grammar.with_its_verb(place)} multiplied by {self.value(node.value)}"
        if isinstance(node.value, tree.ListOf) and len(node.value.items) == 1:
            return f"{self.term(node.value.items[0])} is added to {place}"
        if self.type_of(target).name in ("text", "list"):
            return f"{self.term(node.value)} is added to the end of {place}"
        is_gain, amount = _change_made(node)
        if self.about and isinstance(target, tree.Attribute) and self.type_of(target) == NUMBER:
            title = self.title(target)
            # "Gains the price in wood" would be read as one phrase, "the price in wood".
            if grammar.is_plural(title) or whole_number(amount):
                return f"{self.about} {'gains' if is_gain else 'loses'} {self._amount(amount, title)}"
        verb = "go" if grammar.is_plural(place) else "goes"
        return f"{place} {verb} {'up' if is_gain else 'down'} by {self.value(amount)}"

    def _amount(self, amount: tree.Expression, title: str) -> str:
        """Gives "1 point, plus 1 for each of their ducks"."""
        first = amount
        rest: list[str] = []
        while isinstance(first, tree.Arithmetic) and first.sign in ("+", "-"):
            rest.insert(0, f", {'plus' if first.sign == '+' else 'minus'} {self._part_of_an_amount(first.right)}")
            first = first.left
        if not grammar.is_plural(title):
            return f"{self.term(amount)} {title}"
        if isinstance(first, tree.Literal):
            noun = grammar.singular(title) if first.value == 1 else title
            return f"{self.value(first)} {noun}{''.join(rest)}"
        return f"{title} equal to {self.value(amount)}"

    def _part_of_an_amount(self, node: tree.Expression) -> str:
        match node:
            case tree.Call(name="len", arguments=(tree.Comprehension() as counted,)):
                return f"1 for each {self.clauses(counted)}"
        words = self.value(node) if isinstance(node, tree.Call) and node.name == "len" else self.term(node)
        if words.startswith("their ") and grammar.is_plural(words):
            return f"1 for each of {words}"
        return words

    def _list_change(self, node: tree.MethodCall) -> str:
        item = listed(map(self.term, node.arguments))
        if node.name == "append":
            return f"{item} is added to {self.value(node.of)}"
        return f"{item} is taken out of {self.value(node.of)}" if node.name == "remove" else self.call(node)

    def _deed(self, node: tree.Call) -> str:
        if node.name in self.vocabulary.classes:
            return f"the clerk makes {self.call(node)}"
        match node.name, node.arguments:
            case "require", (condition, *message):
                messages = [*message, *(value for _, value in node.keywords)]
                why = "".join(f" (or else: {self.value(each)})" for each in messages)
                if _is_negative(condition):
                    because = "".join(f" (and says: {self.value(each)})" for each in messages)
                    return f"it goes no further if {self.condition(condition, negated=True)}{because}"
                return f"it goes no further unless {self.condition(condition)}{why}"
            case "after", (when, tree.Name(name=function), *values):
                lead = "at" if self.type_of(when) == TIME else "after"
                return f"{lead} {self.value(when)}, the clerk does {self.doing(function, values)}"
            case "cancel", (tree.Name(name=function), *values):
                return f"every timer for {self.doing(function, values)} is cancelled"
            case "ask", (question, tree.Name(name=function), *values):
                return self._motion(question, function, values, dict(node.keywords))
        if self.vocabulary.is_built_in(node.name):
            return self.call(node)
        return f"the clerk does {self.doing(node.name, node.arguments, node.keywords)}"

    def _motion(
        self,
        question: tree.Expression,
        function: str,
        values: Sequence[tree.Expression],
        options: Mapping[str, tree.Expression],
    ) -> str:
        among = self._those_asked(options.get("among"))
        within = self.value(options["within"]) if "within" in options else "3 days"
        words = f"the clerk asks {among} {self.term(question)}, and waits up to {within}."
        words += f" If {self._way_to_carry(options)}, it does {self.doing(function, values)}"
        if isinstance(otherwise := options.get("otherwise"), tree.Name):
            words += f". If not, it does {self.doing(otherwise.name, values)}"
        return words

    def _those_asked(self, among: tree.Expression | None) -> str:
        if among is None:
            return "the members (but for anyone whose action this is)"
        if isinstance(among, tree.ListOf) and among.items:
            return listed(map(self.term, among.items))
        return self.term(among)

    def _way_to_carry(self, options: Mapping[str, tree.Expression]) -> str:
        if whole_number(options.get("support")) == 1:
            return "one of them says yes"
        if "support" in options:
            return f"{self.term(options['support'])} of them say yes"
        if whole_number(options.get("objections")) == 1:
            return "none of them has said no by the end"
        if "objections" in options:
            return f"fewer than {self.term(options['objections'])} of them have said no by the end"
        majority = options.get("majority")
        if majority is None or (isinstance(majority, tree.Literal) and not majority.value):
            return "all who are asked say yes"
        words = "more of them have said yes than no by the end"
        if isinstance(majority, tree.Literal):
            return words
        return f"({words} if {self.condition(majority)}, or else all who are asked say yes)"

    def _unpaid_cost(self, node: tree.Statement) -> str | None:
        """Whoever cannot pay would otherwise get what the rest gives for less, or for nothing."""
        match node:
            case tree.Assignment(target=tree.Attribute() as target, sign="+" | "-"):
                floor = self.field(target).floor
                if floor is not None and not _change_made(node)[0]:
                    least = self.value(tree.Literal(node.line, floor))
                    return f"If {self.value(target)} would fall below {least}, that is where it stops, {GOES_AHEAD}."
            case tree.Do(call=tree.MethodCall(name="remove", of=tree.Attribute() as place)):
                return f"If that is not in {self.value(place)}, nothing is taken out, {GOES_AHEAD}."
        return None


def _is_negative(condition: tree.Expression) -> bool:
    """After "unless", such a condition would make a double negative."""
    match condition:
        case tree.Comparison(signs=("==" | "!=" as sign,), operands=(_, tree.Literal(value=None))):
            return sign == "=="
        case tree.Not() | tree.Comparison(signs=("!=" | "not in",)):
            return True
    return False


def _change_made(node: tree.Assignment) -> tuple[bool, tree.Expression]:
    """Whether a `+=` or `-=` is written as a gain, and of what. Adding `-3` is a loss of 3."""
    positive = without_its_minus(node.value)
    return (node.sign == "+") == (positive is None), positive or node.value


def _sentence(words: str) -> str:
    return capitalised(words) + ("" if words.endswith(('."', '!"', '?"')) else ".")
