"""Finds a proposal's comments in braces, and masks its quotations so that no heading of a part is found in one."""

import bisect
import re
from typing import TypeAlias

from games.engine.actions.request_memo import memoized
from games.proposals.reader.grammar import words_before
from games.proposals.reader.quotations import opens, paired
from games.rulebook import numbers

Span: TypeAlias = tuple[int, int]

# A masked quotation is as long as the real one, so a position in either text is a position in the other.
OPEN, INSIDE, CLOSE = "\x01", "\x02", "\x03"
QUOTATION = f"{OPEN}{INSIDE}*+{CLOSE}"
LABEL = r"\s*+(?:[\w'’]{1,20} )?comments?\s*+:"
LABELLED = re.compile(LABEL, re.IGNORECASE)
SINGLY_QUOTED = re.compile(rf"(?<![^\s:(])['‘](?>(?:[^'‘’{OPEN}]|(?<=\w)['’](?=\w)){{1,400}})['’](?!\w)")
BLOCK = re.compile(r"^>.++|^```(?>(?:(?!```)[\s\S])*)```", re.MULTILINE)
# As this site writes one: on a line of its own, however long, with its value in JSON.
SETTING = re.compile(
    rf"^Set (?P<key>\w++(?>(?:\.[\w-]++)+)) in (?:Rule (?P<rule>{numbers.PATTERN})|the new rule) to (?P<value>.+)\.$",
    re.MULTILINE,
)


def _without_values(text: str) -> str:
    """The braces and quotation marks of a setting's value are not the proposal's."""
    values = [found.span("value") for found in SETTING.finditer(text) if len(found["value"]) > 1]
    return _overwritten(text, values, "x", "x", "x")


def _is_expected(text: str, braces: Span) -> bool:
    """Whether they stand where an instruction would have a quotation."""
    before = text[max(0, braces[0] - 200) : braces[0]].rstrip().lower()
    last_word = re.split(r"\W", before[-20:])[-1]
    return before.endswith((":", ":-")) or last_word in words_before("QUOTE")


def comments_in(text: str) -> list[Span]:
    """Whatever is in braces, unless it is a quotation or is within one, and what is in square brackets and says that it is one."""
    text = _without_values(text)
    squares = [span for span in _paired(text, "[", "]") if LABELLED.match(text, span[0] + 1)]
    braces = [
        span for span in _paired(text, "{", "}") if LABELLED.match(text, span[0] + 1) or not _is_expected(text, span)
    ]
    quoting = _outermost([span for span in _paired(text, "{", "}") if _is_expected(text, span)])
    spans = _outermost(braces + squares)
    quotations = _outermost(_quotations(blanked(text, spans)) + quoting)

    def is_quoted(span: Span) -> bool:
        at = bisect.bisect(quotations, span)
        return at > 0 and span[1] <= quotations[at - 1][1] and not LABELLED.match(text, span[0] + 1)

    return [span for span in spans if not is_quoted(span)]


def blanked(text: str, spans: list[Span]) -> str:
    return _overwritten(text, spans, " ", " ", " ")


@memoized
def masked(text: str) -> str:
    text = _without_values(text)
    blocks = [found.span() for found in BLOCK.finditer(text)] + _paired(text, "{", "}") + _paired(text, "«", "»")
    text = _overwritten(text, _outermost(_quotations(text) + blocks), OPEN, INSIDE, CLOSE)
    return _overwritten(text, [found.span() for found in SINGLY_QUOTED.finditer(text)], OPEN, INSIDE, CLOSE)


def _overwritten(text: str, spans: list[Span], first: str, inside: str, last: str) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], first, inside * (end - start - 2), last]
        position = end
    return "".join([*pieces, text[position:]])


def _paired(text: str, opener: str, closer: str) -> list[Span]:
    return list(paired(text, opener + closer).items())


def _quotations(text: str) -> list[Span]:
    spans: list[Span] = []
    opened: list[int] = []
    for found in re.finditer('["“”]', text):
        at = found.start()
        if not opened:
            opened += [] if text[at - 1 : at].isalnum() else [at]
        elif opens(text, at):
            opened.append(at)
        else:
            spans.append((opened.pop(), at + 1))
    return _outermost(spans)


def _outermost(spans: list[Span]) -> list[Span]:
    outer: list[Span] = []
    for span in sorted(spans):
        if not outer or span[0] >= outer[-1][1]:
            outer.append(span)
    return outer
