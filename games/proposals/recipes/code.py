"""Pieces of script, filled in from templates in such a way that a player's words can only ever be text."""

import json
import re
from collections.abc import Iterable
from textwrap import dedent, indent

TEXT_OR_BLANK = re.compile(r'(?P<text>(?P<f>f?)"[^"\n]*")|\$(?P<name>\w+)')
BLANK = re.compile(r"\$(\w+)")
WHOLE_LINE = re.compile(r"(?P<margin> *)\$(?P<name>\w+)")


class Code(str):
    """Script that a recipe wrote. Any other `str` may be a player's words."""

    __slots__ = ()


NOTHING = Code()


def code(template: str, /, **values: str | int) -> Code:
    """Puts each value in place of its `$name`.

    A plain `str` can stand only between quotation marks, where it is escaped. Code that has a line to itself may be
    several lines, or none.
    """
    lines = []
    for line in dedent(template).strip("\n").rstrip().split("\n"):
        if alone := WHOLE_LINE.fullmatch(line):
            block = _as_code(values[alone["name"]])
            if block:
                lines.append(indent(block, alone["margin"]))
        else:
            lines.append(TEXT_OR_BLANK.sub(lambda found: _filled(found, values), line))
    return Code("\n".join(lines))


def joined(pieces: Iterable[Code], between: str = "\n") -> Code:
    return Code(between.join(_as_code(piece) for piece in pieces if piece))


def list_of(texts: Iterable[str]) -> Code:
    return code("[$items]", items=joined((code('"$text"', text=text) for text in texts), ", "))


def _filled(found: re.Match[str], values: dict[str, str | int]) -> str:
    if found["name"]:
        return _as_code(values[found["name"]])
    return BLANK.sub(lambda blank: _as_text(values[blank[1]], has_braces=bool(found["f"])), found["text"])


def _as_code(value: str | int) -> str:
    if not isinstance(value, Code | int):
        raise TypeError(f"{value!r} is not Code, so it can stand only between quotation marks.")
    return str(value)


def _as_text(value: str | int, *, has_braces: bool) -> str:
    if isinstance(value, Code | int):
        return str(value)
    escaped = json.dumps(value, ensure_ascii=False)[1:-1]
    if has_braces:
        return escaped.replace("{", "{{").replace("}", "}}")
    return escaped
