"""Python's reading of a text, and a player's words for why it could not be read."""

import ast
import keyword
import re
import warnings
from textwrap import dedent

from games.language.errors import Mistake

FILE_NAME = "<script>"
# Python warns of `1if` and of an escape such as "\d", and reads both as a player would mean them.
warnings.filterwarnings("ignore", module=FILE_NAME)

QUOTED = re.compile(r"""("[^"]*"|'[^']*'|#.*)""")
TWO_WORDS = re.compile(r"(?<![\w\"'])(?=([A-Za-z]\w*) +([A-Za-z]\w*))")
# By some of Python's own message: what to say instead.
MESSAGES = {
    "expected ':'": "This line needs a colon at its end.",
    "expected an indented block": "The lines under a def, an if or a for must be indented. Begin this with four spaces.",
    "unexpected indent": "This line is indented, but the line before does not end with a colon.",
    "unindent": "This line's indent matches none of the lines above it. Line it up with one of them.",
    "inconsistent use of tabs": "The indents mix tabs and spaces. Use four spaces for each step.",
    "unterminated": "A text here has no closing quotation mark.",
    "was never closed": "A bracket that opens here is never closed.",
    "unmatched": "A bracket closes here that was never opened.",
    "does not match opening": "A bracket here is closed by one of another shape.",
    "Maybe you meant '=='": "A single = sets a value. To compare two values, write ==.",
    "invalid decimal literal": "A name cannot begin with a digit. To multiply, write *.",
    "leading zeros": "Write this number with no 0 in front of it.",
    "forgot a comma": "A comma or a sign is missing between two values.",
    "f-string": "In a text that begins with f, each { needs a value and then a }.",
    "too many": "This has too many brackets or indents inside one another.",
    "positional argument follows": "In a call, values that have names go after those that have none.",
    "default argument": "Put the inputs that have defaults last.",
    "without a default follows": "Put the inputs that have defaults last.",
}
# By a pattern in the line, outside its texts and its comment.
SLIPS = {
    "[\u2018\u2019\u201c\u201d]": 'These quotation marks are curly. Type straight ones, like "these".',
    "[\u00d7\u00f7\u2212\u2013\u2264\u2265\u2260]": "Write signs as a keyboard has them: - * / <= >= and !=.",
    r"&&|\|\||!(?!=)": "Write these in words: and, or, not.",
    r"\belse +if\b": "Write elif for else if.",
    r"=[<>]": "Write >= or <=, with the = last.",
    r"(\+\+|--)\s*$": "To add 1, write += 1. To take 1 away, write -= 1.",
    r"[-+*/=]\s*$": "This line ends too soon: a value must follow its last sign.",
}


def tidied(text: str) -> str:
    """A script that is pasted from a page is often indented as a whole, and with spaces that do not break."""
    return dedent(text.replace("\u00a0", " ").removeprefix("\ufeff"))


def python_tree(text: str) -> ast.Module:
    try:
        return ast.parse(text, FILE_NAME)
    except SyntaxError as error:
        lines = text.split("\n")
        line = min(error.lineno or 1, len(lines))
        raise Mistake(line, _explained(error.msg, lines[line - 1])) from None
    except (ValueError, MemoryError, RecursionError):
        raise Mistake(1, "This script is too deeply nested, or holds something that is not text.") from None


def _explained(message: str, line: str) -> str:
    code = QUOTED.sub(lambda found: "" if found[0].startswith("#") else '""', line)
    for pattern, words in SLIPS.items():
        if re.search(pattern, code):
            return words
    if joined := name_with_a_space(code):
        return joined
    for fragment, words in MESSAGES.items():
        if fragment in message:
            return words
    return "The clerk cannot read this line. Check its brackets, its signs and its spelling."


def name_with_a_space(code: str) -> str:
    """What to say if two words stand side by side, and otherwise nothing."""
    for first, second in TWO_WORDS.findall(code):
        if not (keyword.iskeyword(first) or keyword.iskeyword(second)):
            return f"A name cannot have a space in it. Did you mean {first}_{second}?"
    return ""
