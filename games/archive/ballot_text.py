"""A week's ballot as plain text, in the layout that Mornington Nomic used and that `parse-proposals` reads."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.engine.text import line_wraps
from games.engine.text.source import indent, one_line
from games.proposals.reader.masks import SETTING

if TYPE_CHECKING:
    from games.rulebook.changes.base import ChangeKind

WIDTH = 80
RULING = "-" * WIDTH


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    # Its author's prose. Beside changes it has no effect of its own, so it is written as a comment.
    text: str = ""
    changes: Sequence["ChangeKind"] = ()
    # Once it is decided: "Adopted, with 3 for and 1 against."
    result: str = ""


def ballot_text(game_name: str, heading: str, entries: Iterable[Entry]) -> str:
    """`heading` is such as "Proposals for Voting on in Week 35"."""
    banner = "\n\n".join(_harmless(one_line(line)).center(WIDTH).rstrip() for line in (game_name.upper(), heading))
    return (
        "".join(f"{RULING}\n{block}\n" for block in [banner, *(f"\n{_entry(each)}\n" for each in entries)])
        + f"{RULING}\n"
    )


def _entry(entry: Entry) -> str:
    if len(entry.changes) > 1:
        kind = "Other, Multiple"
        blocks = []
        for position, change in enumerate(entry.changes, 1):
            heading = f"{position}. {change.ballot_heading()} [{change.ballot_type}]"
            blocks.append(f"{heading}\n\n{_wrapped(change.in_full())}")
    elif entry.changes:
        kind = entry.changes[0].ballot_type
        blocks = [_wrapped(entry.changes[0].in_full())]
    else:
        kind = "Other"
        blocks = [_wrapped(entry.text)]
    comment = entry.text if entry.changes else ""
    for label, words in (("Comment", comment), ("Result", entry.result)):
        # A brace of its own would end the comment early.
        blocks += [_wrapped(f"{{ {label}: {words.replace('{', '(').replace('}', ')')} }}")] if words else []
    heading = f"Proposal {entry.number} - {_harmless(one_line(entry.title))} [{kind}]"
    return "\n\n".join(filter(None, [heading, *blocks]))


def _harmless(text: str) -> str:
    """Nobody's words may pass for the ruling between two proposals."""
    return re.sub(r"(?<!\S)([-=])\1{19,}+(?!\S)", lambda found: found[1] * 19, text)


def _wrapped(text: str) -> str:
    lines = _harmless(text).split("\n")
    written = []
    for line, fenced in zip(lines, line_wraps.fenced_lines(lines), strict=True):
        item = line_wraps.ITEM.match(line.lstrip())
        hanging = " " * min(indent(line) + (item.end() if item else 0), WIDTH // 2)
        pieces = textwrap.wrap(
            line, WIDTH - 1, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False
        )
        # A reader would not join these up again.
        stays_whole = fenced or line.startswith("|") or " | " in line or SETTING.match(line)
        written += [line] if stays_whole or not pieces else pieces
    # Nor for a proposal's heading, which begins at the margin.
    return re.sub(r"(?im)^(?=proposal\b)", " ", "\n".join(written))
