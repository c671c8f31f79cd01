"""Python's expressions as the language's own."""

import ast
import re
from fractions import Fraction

from games.language import limits, tree
from games.language.errors import Mistake

NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{0,15})?|\.[0-9]{1,15}")
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,59}")
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Formulas have always taken these in any case of letters.
TRUTHS = {"true": True, "false": False}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
}
LACKING: dict[type, str] = {
    ast.Tuple: "Values with commas between need square brackets, as in [1, 2]. Write a number with no commas.",
    ast.Set: "Write a list in square brackets, as in [1, 2].",
    ast.SetComp: "Write a list in square brackets, as in [x for x in members].",
    ast.DictComp: "To fill a table, start with {} and assign into it in a for loop.",
    ast.Lambda: "A lambda can only be the key= of min, max or sorted. Write a function with def.",
    ast.BinOp: "The signs are + - * / // and %. For a power, write power(2, 10).",
}


class ExpressionReader:
    def __init__(self, text: str) -> None:
        # Python counts columns in bytes.
        self._lines = text.encode(errors="replace").split(b"\n")

    def read(self, node: ast.expr, depth: int) -> tree.Expression:  # noqa: C901
        line = node.lineno
        if depth > limits.DEPTH:
            raise Mistake(line, f"This is more than {limits.DEPTH} steps deep. Work a part of it out first.")

        def part(inner: ast.expr) -> tree.Expression:
            return self.read(inner, depth + 1)

        def parts(inner: list[ast.expr]) -> tuple[tree.Expression, ...]:
            return tuple(part(each) for each in inner)

        match node:
            case ast.Constant():
                return self._literal(node)
            case ast.Name(name) if name.lower() in TRUTHS:
                return tree.Literal(line, TRUTHS[name.lower()])
            case ast.Name(name):
                return tree.Name(line, checked_name(name, line))
            case ast.Attribute(of, name):
                return tree.Attribute(line, part(of), checked_name(name, line))
            case ast.Subscript(of, ast.Slice(start, stop, step)):
                ends = [part(each) if each else None for each in (start, stop, step)]
                return tree.Slice(line, part(of), *ends)
            case ast.Subscript(of, index):
                return tree.Index(line, part(of), part(index))
            case ast.List(items):
                return tree.ListOf(line, parts(items))
            case ast.Dict(keys, values) if all(keys):
                return tree.TableOf(line, tuple(zip(parts([key for key in keys if key]), parts(values), strict=True)))
            case ast.JoinedStr(pieces):
                return tree.Template(line, parts([_without_its_braces(each, line) for each in pieces]))
            case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
                return tree.Arithmetic(line, part(left), SIGNS[type(sign)], part(right))
            case ast.UnaryOp(ast.USub(), operand):
                return tree.Minus(line, part(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return part(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return tree.Not(line, part(operand))
            case ast.BoolOp(word, operands):
                return tree.Logic(line, "and" if isinstance(word, ast.And) else "or", parts(operands))
            case ast.Compare(left, signs, rights):
                return _comparison(line, parts([left, *rights]), [COMPARISONS[type(sign)] for sign in signs])
            case ast.IfExp(condition, then, otherwise):
                return tree.Conditional(line, part(condition), part(then), part(otherwise))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node, depth)
            case ast.Call():
                return self.call(node, depth)
        raise Mistake(line, LACKING.get(type(node), "The language has nothing like this."))

    def _literal(self, node: ast.Constant) -> tree.Literal:
        match node.value:
            case None | bool():
                return tree.Literal(node.lineno, node.value)
            case str(text) if not UNSTORABLE.search(text):
                return tree.Literal(node.lineno, text)
            case int() | float():
                return tree.Literal(node.lineno, self._number(node, node.value))
        raise Mistake(node.lineno, "This is neither a number nor a plain text.")

    def _number(self, node: ast.expr, value: float) -> int | Fraction:
        """It is read from the text, since Python has already rounded 0.1."""
        written = self._lines[min(node.lineno, len(self._lines)) - 1][node.col_offset : node.end_col_offset]
        digits = written.decode(errors="replace").replace("_", "")
        if not (NUMBER.fullmatch(digits) and float(digits) == value):
            # Inside an f-string, older Pythons lose a number's place in the text.
            digits = repr(value) if abs(value) < 10**15 else ""
        if not NUMBER.fullmatch(digits):
            raise Mistake(node.lineno, "This is too long: a number has at most 15 digits on each side of its point.")
        number = Fraction(digits)
        return int(number) if number.denominator == 1 else number

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, depth: int) -> tree.Comprehension:
        clauses = []
        for each in node.generators:
            depth += 1
            if each.is_async:
                raise Mistake(node.lineno, "The language has no async.")
            source = self.read(each.iter, depth)
            conditions = tuple(self.read(condition, depth) for condition in each.ifs)
            clauses.append(tree.Clause(node.lineno, loop_name(each.target), source, conditions))
        item = self.read(node.elt, depth + 1)
        return tree.Comprehension(node.lineno, tuple(clauses), item, isinstance(node, ast.GeneratorExp))

    def call(self, node: ast.Call, depth: int) -> tree.Call | tree.MethodCall:
        line = node.lineno
        arguments = tuple(self.read(each, depth + 1) for each in node.args)
        keywords: dict[str, tree.Expression] = {}
        for each in node.keywords:
            if each.arg is None or each.arg in keywords:
                raise Mistake(line, "Give each value of a call once, by its own name.")
            keywords[checked_name(each.arg, line)] = self._keyword(each, depth + 1)
        match node.func:
            case ast.Name(name):
                return tree.Call(line, checked_name(name, line), arguments, tuple(keywords.items()))
            case ast.Attribute(of, name):
                owner = self.read(of, depth + 1)
                return tree.MethodCall(line, owner, checked_name(name, line), arguments, tuple(keywords.items()))
        raise Mistake(line, "Only a function can be called, by its name. To multiply, write *.")

    def _keyword(self, given: ast.keyword, depth: int) -> tree.Expression:
        match given:
            case ast.keyword("key", ast.Lambda(ast.arguments([], [only], None, [], [], None, []), body)):
                return tree.Key(given.lineno, checked_name(only.arg, given.lineno), self.read(body, depth + 1))
            case ast.keyword("key", ast.Name("len" | "abs" as name)):
                return tree.Key(given.lineno, "item", tree.Call(given.lineno, name, (tree.Name(given.lineno, "item"),)))
        return self.read(given.value, depth)


def checked_name(name: str, line: int) -> str:
    if not NAME.fullmatch(name):
        raise Mistake(line, "A name begins with a letter, and is up to 60 English letters, digits and underscores.")
    return name


def loop_name(target: ast.expr) -> str:
    if not isinstance(target, ast.Name):
        raise Mistake(target.lineno, "A for takes one name, as in: for player in members.")
    return checked_name(target.id, target.lineno)


def _without_its_braces(piece: ast.expr, line: int) -> ast.expr:
    if not isinstance(piece, ast.FormattedValue):
        return piece
    if piece.format_spec or piece.conversion != -1:
        raise Mistake(line, "Put only a value between the braces, with no format code. To round it, use round.")
    return piece.value


def _comparison(line: int, operands: tuple[tree.Expression, ...], signs: list[str]) -> tree.Comparison:
    for sign, right in zip(signs, operands[1:], strict=True):
        is_none = isinstance(right, tree.Literal) and right.value is None
        if sign in ("is", "is not") and not is_none:
            raise Mistake(line, 'The word "is" goes only with None. To compare two values, write == or !=.')
    return tree.Comparison(line, operands, tuple({"is": "==", "is not": "!="}.get(sign, sign) for sign in signs))
