"""Running statements and functions."""

from dataclasses import dataclass

from games.language import tree
from games.language.errors import Fault, Stop
from games.language.run.calls import Caller
from games.language.run.expressions import Names
from games.language.run.values import Value


@dataclass(frozen=True)
class Returned:
    value: Value


# Why a block ended early. None means that it ran to its end.
Jump = tree.Break | tree.Continue | Returned | None


class Runner(Caller):
    """Each method raises a Stop if the run cannot go on. Whatever it has changed by then is for the world to drop."""

    def call_function(self, name: str, arguments: list[Value], keywords: Names | None = None) -> Value:
        function = self.findings.function(name)
        if function is None:
            raise Fault(f"No script has a function called {name} now.")
        outer, self.running = self.running, name
        try:
            return self.run(function.body, self._parameters(function, arguments, keywords or {}))
        except Stop as stop:
            stop.function = stop.function or name
            stop.line = stop.line or function.line
            raise
        finally:
            self.running = outer

    def _parameters(self, function: tree.Function, arguments: list[Value], keywords: Names) -> Names:
        """A timer's function may have been amended since the timer was set, so its values may no longer suit it."""
        names = {each.name: value for each, value in zip(function.parameters, arguments, strict=False)} | keywords
        missing = [each for each in function.parameters if each.name not in names]
        if len(arguments) > len(function.parameters) or any(each.default is None for each in missing):
            raise Fault(f"{function.name} no longer takes the values that it was given.")
        self.budget.spend(len(function.parameters))
        only_me = {"me": names["me"]} if "me" in names else {}
        for parameter in missing:
            if parameter.default:
                names[parameter.name] = self.value(parameter.default, only_me)
        return names

    def run(self, statements: tree.Block, names: Names) -> Value:
        """Gives what they return."""
        jump = self._block(statements, names)
        return jump.value if isinstance(jump, Returned) else None

    def _block(self, statements: tree.Block, names: Names) -> Jump:
        for statement in statements:
            try:
                jump = self._statement(statement, names)
            except Stop as stop:
                stop.line = stop.line or statement.line
                raise
            if jump is not None:
                return jump
        return None

    def _statement(self, node: tree.Statement, names: Names) -> Jump:
        self.budget.spend(1)
        match node:
            case tree.Assignment():
                self._assign(node, names)
            case tree.Do():
                self.value(node.call, names)
            case tree.If():
                for condition, block in node.branches:
                    if self.value(condition, names):
                        return self._block(block, names)
                return self._block(node.otherwise, names)
            case tree.For():
                return self._loop(node, names)
            case tree.Return():
                return Returned(self.value(node.value, names) if node.value else None)
            case tree.Break() | tree.Continue():
                return node
        return None

    def _assign(self, node: tree.Assignment, names: Names) -> None:
        if node.sign:
            place = self.place(node.target, names)
            place.set(self.arithmetic(place.get(), node.sign, self.value(node.value, names)))
        else:
            value = self.value(node.value, names)
            self.place(node.target, names).set(value)

    def _loop(self, node: tree.For, names: Names) -> Returned | None:
        for item in self.items(node.source, names):
            names[node.name] = item
            jump = self._block(node.body, names)
            if isinstance(jump, Returned):
                return jump
            if isinstance(jump, tree.Break):
                break
        return None
