"""Finds a proposal's comments and quotations, so that no word in one is taken for an instruction."""

import bisect
import re
from typing import TypeAlias

from games.engine.actions.request_memo import memoized

Span: TypeAlias = tuple[int, int]

# A masked quotation is as long as the real one, so a position in either text is a position in the other.
OPEN, INSIDE, CLOSE = "\x01", "\x02", "\x03"
QUOTATION = f"{OPEN}{INSIDE}*+{CLOSE}"
LABEL = r"\s*+(?:[\w'’]{1,20} )?comments?\s*+:"
LABELLED = re.compile(LABEL, re.IGNORECASE)
SINGLY_QUOTED = re.compile(rf"(?<![^\s:(])['‘](?>(?:[^'‘’{OPEN}]|(?<=\w)['’](?=\w)){{1,400}})['’](?!\w)")
# As this site writes one: on a line of its own, however long, with its value in JSON.
SETTING = re.compile(
    r"^Set (?P<key>\w++(?>(?:\.[\w-]++)+)) in (?:Rule (?P<rule>\S++)|the new rule) to (?P<value>.+)\.$", re.MULTILINE
)


def _without_values(text: str) -> str:
    """The braces and quotation marks of a setting's value are not the proposal's."""
    values = [found.span("value") for found in SETTING.finditer(text) if len(found["value"]) > 1]
    return _overwritten(text, values, "x", "x", "x")


def comments_in(text: str) -> list[Span]:
    """Whatever is in braces, unless it is being quoted, and what is in square brackets and says that it is one."""
    text = _without_values(text)
    squares = [span for span in _paired(text, "[", "]") if LABELLED.match(text, span[0] + 1)]
    spans = _outermost(_paired(text, "{", "}") + squares)
    quotations = _quotations(blanked(text, spans))

    def is_quoted(span: Span) -> bool:
        at = bisect.bisect(quotations, span)
        return at > 0 and span[1] <= quotations[at - 1][1] and not LABELLED.match(text, span[0] + 1)

    return [span for span in spans if not is_quoted(span)]


def blanked(text: str, spans: list[Span]) -> str:
    return _overwritten(text, spans, " ", " ", " ")


@memoized
def masked(text: str) -> str:
    text = _without_values(text)
    text = _overwritten(text, _quotations(text), OPEN, INSIDE, CLOSE)
    return _overwritten(text, [found.span() for found in SINGLY_QUOTED.finditer(text)], OPEN, INSIDE, CLOSE)


def _overwritten(text: str, spans: list[Span], first: str, inside: str, last: str) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], first, inside * (end - start - 2), last]
        position = end
    return "".join([*pieces, text[position:]])


def _paired(text: str, opener: str, closer: str) -> list[Span]:
    spans, opened = [], []
    for found in re.finditer(f"[{re.escape(opener + closer)}]", text):
        if found[0] == opener:
            opened.append(found.start())
        elif opened:
            spans.append((opened.pop(), found.end()))
    return spans


def _quotations(text: str) -> list[Span]:
    """Players nest straight quotation marks, so only the spaces around one tell which way it faces."""
    spans: list[Span] = []
    opened: list[int] = []
    for found in re.finditer('["“”]', text):
        at = found.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        follows_gap = before.isspace() or before in "([" or (bool(opened) and opened[-1] == at - 1 and after.isalnum())
        if not opened or (
            not after.isspace() and follows_gap and (after not in ".,;:)" or text.startswith("..", at + 1))
        ):
            opened += [at] if not before.isalnum() else []
        else:
            spans.append((opened.pop(), at + 1))
    return _outermost(spans)


def _outermost(spans: list[Span]) -> list[Span]:
    outer: list[Span] = []
    for span in sorted(spans):
        if not outer or span[0] >= outer[-1][1]:
            outer.append(span)
    return outer
