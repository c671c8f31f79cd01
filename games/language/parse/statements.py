"""Python's statements as the language's own."""

import ast

from games.language import limits, tree
from games.language.errors import Mistake
from games.language.parse.expressions import SIGNS, ExpressionReader, loop_name

UPDATES = ("+", "-", "*")
NO_IMPORT = "There is no import. Everything that a script can use is there already."
LACKING: dict[type, str] = {
    ast.While: "There is no while, since it might never end. Use a for, as in: for step in range(10).",
    ast.Import: NO_IMPORT,
    ast.ImportFrom: NO_IMPORT,
    ast.ClassDef: "There is no class. To have a new sort of thing, add a kind of thing to the proposal.",
    ast.Try: "There is no try. Test with if first, or refuse with require.",
    ast.FunctionDef: "A function cannot be inside anything else. Move it to the top of a script.",
    ast.Assert: "Write require(...) in place of assert.",
    ast.Raise: 'To refuse, write require(False, "Why not.").',
    ast.Delete: "There is no del. Use destroy for a thing, or remove for an item of a list.",
    ast.Global: "There is no global. To keep a value between runs, add a tracker of the game's own.",
    ast.AugAssign: "A value can be changed with +=, -= and *=. For anything else, write it out: x = x / 2.",
    ast.AnnAssign: "Only a function's inputs are given types. Write this with none, as in: total = 0.",
    ast.Assign: "Set one value on each line.",
    ast.For: "A for cannot have an else.",
    ast.Break: "A break can only be inside a for.",
    ast.Continue: "A continue can only be inside a for.",
}


class StatementReader:
    def __init__(self, text: str) -> None:
        self.expressions = ExpressionReader(text)

    def block(self, nodes: list[ast.stmt], depth: int = 0, *, in_loop: bool = False) -> tree.Block:
        if nodes and depth > limits.DEPTH:
            raise Mistake(nodes[0].lineno, f"This is more than {limits.DEPTH} steps deep. Move a part to a function.")
        return tuple(self._statement(node, depth, in_loop=in_loop) for node in nodes)

    def _statement(self, node: ast.stmt, depth: int, *, in_loop: bool) -> tree.Statement:
        line = node.lineno

        def value(inner: ast.expr) -> tree.Expression:
            return self.expressions.read(inner, depth)

        match node:
            case ast.Assign([target], given):
                return tree.Assignment(line, _settable(value(target)), value(given))
            case ast.AugAssign(target, sign, given) if SIGNS.get(type(sign)) in UPDATES:
                return tree.Assignment(line, _settable(value(target)), value(given), SIGNS[type(sign)])
            case ast.If():
                return self._if(node, depth, in_loop=in_loop)
            case ast.For(target, source, body, []):
                return tree.For(line, loop_name(target), value(source), self.block(body, depth + 1, in_loop=True))
            case ast.Break() if in_loop:
                return tree.Break(line)
            case ast.Continue() if in_loop:
                return tree.Continue(line)
            case ast.Pass():
                return tree.Pass(line)
            case ast.Return(given):
                return tree.Return(line, value(given) if given else None)
            case ast.Expr(ast.Call() as call):
                return tree.Do(line, self.expressions.call(call, depth))
            case ast.Expr(ast.Compare()):
                raise Mistake(line, "This compares two values and does nothing. To set one, write a single =.")
            case ast.Expr(ast.Constant(str())):
                raise Mistake(
                    line, "This text does nothing. To have the clerk say it, write say(...). A comment begins with #."
                )
            case ast.Expr():
                raise Mistake(line, "This line works a value out and does nothing with it.")
        raise Mistake(line, LACKING.get(type(node), "The language has nothing like this."))

    def _if(self, node: ast.If, depth: int, *, in_loop: bool) -> tree.If:
        """Python nests each `elif` in the `else` before it, but a long chain of them is no deeper to a reader."""
        branches = []
        rest: list[ast.stmt] = [node]
        while len(rest) == 1 and isinstance(rest[0], ast.If):
            condition = self.expressions.read(rest[0].test, depth)
            branches.append((condition, self.block(rest[0].body, depth + 1, in_loop=in_loop)))
            rest = rest[0].orelse
        return tree.If(node.lineno, tuple(branches), self.block(rest, depth + 1, in_loop=in_loop))


def is_a_place(node: tree.Expression) -> bool:
    """Whether something can be kept there: under a name, in a tracker or field, or in an item of one of those."""
    while isinstance(node, tree.Index):
        node = node.of
    return isinstance(node, tree.Name | tree.Attribute)


def _settable(target: tree.Expression) -> tree.Expression:
    if not is_a_place(target):
        raise Mistake(target.line, "Only a name, a tracker, a field or an item of a list or table can be set.")
    return target
