"""Text from elsewhere made clean, and the two ways in which a reader complains."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from games.engine import limits

LINE_END = re.compile("\r*+\n|\r++|[\v\f\x85\u2028\u2029]")
SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# A terminal's colour codes, soft hyphens, and spaces of no width.
UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|[\xad\u200b\u2060\ufeff]")
WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|html|\?xml)", re.IGNORECASE)
BINARY = "This is a binary file, not text. Save it as plain text, or paste its words."


class Unreadable(ValueError):
    """Nothing can be made of the text. The message is for whoever sent it."""


@dataclass(frozen=True, order=True)
class Remark:
    """A warning: what was left out or was not understood, and the line on which it begins."""

    line: int
    message: str
    text: str = ""


class Line(NamedTuple):
    number: int
    text: str


def cleaned(text: str, *, keep_tabs: bool = False) -> str:
    """With one kind of line end and of space, and nothing that cannot be seen."""
    if len(text) > limits.READ_CHARACTERS:
        raise Unreadable(f"This is too long: it can have {limits.READ_CHARACTERS:,} characters at the most.")
    text, controls = CONTROL.subn("", LINE_END.sub(_line_end, UNSEEN.sub("", text).rstrip("\x1a")))
    if controls > len(text) / 100:
        raise Unreadable(BINARY)
    if text.count("\n") > limits.READ_LINES:
        raise Unreadable(f"This is too long: it can have {limits.READ_LINES:,} lines at the most.")
    text = SPACE.sub(" ", text)
    if WEB_PAGE.match(text):
        raise Unreadable("This is a web page's HTML. Open it in a browser, and copy the words from there.")
    if not text.strip():
        raise Unreadable("This is empty.")
    # In short runs, since normalising one endless run of accents takes quadratic time.
    text = re.sub(r"[^\0-\x7f]{1,40}|[A-Za-z][^\0-\x7f]{1,40}", lambda run: unicodedata.normalize("NFC", run[0]), text)
    return "\n".join(line.rstrip() if keep_tabs else line.rstrip().expandtabs() for line in text.split("\n"))


def _line_end(found: re.Match[str]) -> str:
    return "\n" * (1 if found[0].endswith("\n") else len(found[0]))


def lines_of(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]


def indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def one_line(text: str) -> str:
    return " ".join(text.split())


def trimmed(lines: list[Line]) -> list[Line]:
    """Without the empty lines at either end."""
    filled = [at for at, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def left_out(lines: list[Line], message: str) -> list[Remark]:
    """No warning, if they hold no words."""
    worded = [at for at, line in enumerate(lines) if re.search(r"[^\W_]", line.text)]
    if not worded:
        return []
    return [
        Remark(lines[worded[0]].number, message, "\n".join(line.text for line in lines[worded[0] : worded[-1] + 1]))
    ]
