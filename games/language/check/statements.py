"""The check of a block of statements."""

from collections.abc import Mapping

from games.language import tree
from games.language.check.calls import CallChecker, check_settable
from games.language.check.expressions import arithmetic, check_choice, item_of
from games.language.check.scope import Findings
from games.language.errors import Mistake
from games.language.types import NONE, Type, fits, joined
from games.language.vocabulary import LIST_METHODS, Effect


class StatementChecker(CallChecker):
    def __init__(self, findings: Findings, names: Mapping[str, Type]) -> None:
        super().__init__(findings, names)
        # The type of what has been returned so far.
        self.gives = NONE

    def block(self, statements: tree.Block) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: tree.Statement) -> None:
        match node:
            case tree.Assignment():
                self._assignment(node)
            case tree.If():
                for condition, block in node.branches:
                    self.type_of(condition)
                    self.block(block)
                self.block(node.otherwise)
            case tree.For():
                self.names[node.name] = item_of(self.type_of(node.source), node.line)
                self.block(node.body)
            case tree.Return(value=tree.Expression() as value):
                self.gives = joined(self.gives, self.type_of(value))
            case tree.Do():
                self.type_of(node.call)
                self._check_does_something(node.call)

    def _check_does_something(self, call: tree.Call | tree.MethodCall) -> None:
        if isinstance(call, tree.MethodCall):
            is_idle = call.name not in LIST_METHODS
        else:
            is_pure = self.findings.effect_of_calling(call.name) in (Effect.NOTHING, Effect.READS)
            is_idle = self.vocabulary.is_built_in(call.name) and (is_pure or call.name == "shuffle")
        if is_idle:
            raise Mistake(call.line, f"{call.name} gives a value and changes nothing. Keep it, as in: result = ...")

    def _assignment(self, node: tree.Assignment) -> None:
        target = node.target
        if isinstance(target, tree.Attribute) and not node.sign:
            field = self.field(target)
            self.findings.types[target] = field.type
            self.check_setting(field, target.name, node.value)
            return
        given = self.type_of(node.value)
        if isinstance(target, tree.Name):
            self._check_is_free(target)
        if node.sign or isinstance(target, tree.Index):
            before = self.type_of(target)
            self.check_can_change(target)
            if node.sign:
                given = arithmetic(node.line, before, node.sign, given)
            self._check_still_fits(node, before, given)
        self.widen(target, given)

    def _check_is_free(self, target: tree.Name) -> None:
        if isinstance(self.findings.declarations.get(target.name), tree.Constant):
            raise Mistake(target.line, f"{target.name} is a constant, so only a proposal can change it.")
        if target.name in self.vocabulary.classes:
            raise Mistake(target.line, f"{target.name} is a kind of thing. Choose another name.")

    def _check_still_fits(self, node: tree.Assignment, before: Type, after: Type) -> None:
        place = node.target
        if isinstance(place, tree.Index) and self.findings.types[place.of].name == "text":
            raise Mistake(node.line, "A text cannot be changed letter by letter. Make a new one.")
        while isinstance(place, tree.Index):
            place = place.of
        if isinstance(place, tree.Attribute):
            check_settable(self.field(place), place.name, node.line)
            if not fits(after, before):
                raise Mistake(node.line, f"The {place.name} must be {before}, and this makes it {after}.")
            check_choice(node.value, before)
