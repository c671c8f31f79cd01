"""A whole script as its functions and constants, or as bare statements."""

import ast
import functools
import re

from games.language import limits, tree
from games.language.errors import Mistake
from games.language.parse.decorators import read_decorator
from games.language.parse.expressions import UNSTORABLE, checked_name
from games.language.parse.statements import LACKING, StatementReader
from games.language.parse.syntax import python_tree, tidied

CONSTANT_NAME = re.compile(r"[A-Z][A-Z0-9_]*")
FUNCTION_NAME = re.compile(r"[a-z][A-Za-z0-9_]{0,39}")
WITH_OPTIONS = ("one_of", "some_of")


def _read(text: str) -> tuple[list[ast.stmt], StatementReader]:
    if len(text) > limits.SCRIPT_CHARACTERS:
        raise Mistake(1, f"A script can have {limits.SCRIPT_CHARACTERS:,} characters at the most.")
    text = tidied(text)
    return python_tree(text).body, StatementReader(text)


@functools.lru_cache(maxsize=1024)
def parse_script(text: str) -> tuple[tree.Declaration, ...]:
    """Raises the first Mistake."""
    nodes, reader = _read(text)
    _, nodes = _help_and_rest(nodes)
    return tuple(_declaration(node, reader) for node in nodes)


def parse_statements(text: str) -> tree.Block:
    """For a change that runs once. Raises the first Mistake."""
    nodes, reader = _read(text)
    return reader.block(_help_and_rest(nodes)[1])


def _help_and_rest(nodes: list[ast.stmt]) -> tuple[str, list[ast.stmt]]:
    match nodes:
        case [ast.Expr(ast.Constant(str(text))), *rest]:
            return " ".join(UNSTORABLE.sub("", text).split()), rest
    return "", nodes


def _declaration(node: ast.stmt, reader: StatementReader) -> tree.Declaration:
    line = node.lineno
    match node:
        case ast.FunctionDef():
            return _function(node, reader)
        case ast.Assign([ast.Name(name)], value) if CONSTANT_NAME.fullmatch(name):
            return tree.Constant(line, checked_name(name, line), reader.expressions.read(value, 0))
        case ast.Assign([ast.Name(name)]):
            raise Mistake(line, f"A value at the top of a script is a constant. Write it in capitals: {name.upper()}.")
        case ast.Import() | ast.ImportFrom() | ast.ClassDef():
            raise Mistake(line, LACKING[type(node)])
    raise Mistake(
        line,
        "The top of a script has only functions and constants. If this line belongs to the function above, begin it with "
        'four spaces. Otherwise put it in a new one, under something that says when it runs, such as @action("Buy a hat").',
    )


def _function(node: ast.FunctionDef, reader: StatementReader) -> tree.Function:
    line = node.lineno
    if not FUNCTION_NAME.fullmatch(node.name):
        raise Mistake(
            line, "A function's name begins with a small letter, and is up to 40 letters, digits and underscores."
        )
    occasions = tuple(read_decorator(each) for each in node.decorator_list)
    if sum(isinstance(each, tree.Button) for each in occasions) > 1:
        raise Mistake(line, "A function can be only one action.")
    if node.returns and not isinstance(node.returns, ast.Name | ast.Constant):
        # The check works out what a function gives, so this is read only to refuse what is no type.
        _type_name(node.returns, reader, 1)
    words, body = _help_and_rest(node.body)
    return tree.Function(line, node.name, _parameters(node, reader), reader.block(body), occasions, words)


def _parameters(node: ast.FunctionDef, reader: StatementReader) -> tuple[tree.Parameter, ...]:
    given = node.args
    if given.posonlyargs or given.vararg or given.kwonlyargs or given.kwarg:
        raise Mistake(node.lineno, "List a function's inputs by name, with no * or /.")
    if len(given.args) > limits.PARAMETERS:
        raise Mistake(node.lineno, f"A function can have {limits.PARAMETERS} inputs at the most.")
    defaults = [*[None] * (len(given.args) - len(given.defaults)), *given.defaults]
    parameters: dict[str, tree.Parameter] = {}
    for each, default in zip(given.args, defaults, strict=True):
        if each.arg in parameters:
            raise Mistake(each.lineno, f"Two inputs are called {each.arg}.")
        parameters[each.arg] = tree.Parameter(
            each.lineno,
            checked_name(each.arg, each.lineno),
            _type_name(each.annotation, reader, 0) if each.annotation else None,
            reader.expressions.read(default, 0) if default else None,
        )
    return tuple(parameters.values())


def _type_name(node: ast.expr, reader: StatementReader, depth: int) -> tree.TypeName:
    line = node.lineno
    match node:
        case ast.Name(name):
            return tree.TypeName(line, name)
        case ast.Call(ast.Name(name), [options], []) if name in WITH_OPTIONS and depth == 0:
            return tree.TypeName(line, name, options=reader.expressions.read(options, 0))
        case ast.Subscript(ast.Name(name), inner) if depth < limits.DEPTH:
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            return tree.TypeName(line, name, tuple(_type_name(each, reader, depth + 1) for each in parts))
        case ast.BinOp(_, ast.BitOr(), ast.Constant(None)):
            raise Mistake(line, "Leave out | None. A default makes an input optional, as in: friend: Member = None.")
    raise Mistake(line, 'This is not a type. Write one such as Whole, list[Member] or one_of(["wheat", "rye"]).')
