"""Hard-wrapped text as Markdown that reads well at any width. No word is added, moved or lost."""

import itertools
import re
from collections.abc import Iterator

from games.engine.text.source import indent, one_line

# Text is wrapped at a width between these, or else not at all.
NARROWEST, WIDEST = 50, 135
# Text that was wrapped by hand, or edited since, falls short of its margin.
RAGGED = 12
MARKDOWN_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)]) ")
ITEM = re.compile(r"(?:[-*+•·–]|\(?(?:[0-9]{1,3}(?:\.[0-9]{1,3})*|[A-Za-z]|[ivx]{1,5}|[IVX]{1,5})[.)]) ")
BLOCK = re.compile(r"#{1,6} |[>|]|[-=*_]{3}|\[[^\]]{1,80}\]: ")
FENCE = re.compile(r" *+(```|~~~)")
MARKDOWN_TABLE = re.compile(r" *+\|(?>(?: *+:?-++:? *+\|)+)")
COLUMNS = re.compile(r"[^\s.:;!?)*•-] {3}| \| |^\||[-=_]{4}|[─-╿]")


def unwrapped_markdown(lines: list[str]) -> str:
    written: list[str] = []
    width = _width(lines)
    for fenced, run in _by_fence(lines):
        for filled, paragraph in itertools.groupby(run, key=bool):
            block = list(paragraph)
            is_code = fenced or (indent(block[0]) >= 4 and not ITEM.match(block[0].lstrip()) and _is_drawn(block))
            written += block if is_code else _joined(block, width) if filled else [""]
    return "\n".join(written).strip("\n")


def unwrapped(lines: list[str]) -> str:
    """Plain text, in which an indent means nothing but a list's depth. Tables and drawings are fenced."""
    return "\n\n".join(filter(None, ("\n".join(run) if fenced else _plain(run) for fenced, run in _by_fence(lines))))


def _by_fence(lines: list[str]) -> Iterator[tuple[bool, list[str]]]:
    for fenced, run in itertools.groupby(zip(fenced_lines(lines), lines, strict=True), key=lambda pair: pair[0]):
        yield fenced, [text for _, text in run]


def _plain(lines: list[str]) -> str:
    width, items = _width(lines), _OpenItems()
    blocks = [list(block) for filled, block in itertools.groupby(lines, key=bool) if filled]
    written = []
    for drawn, grouped in itertools.groupby(blocks, key=_is_drawn):
        run = list(grouped)
        if drawn:
            written.append(_fenced([line for block in run for line in ("", *block)][1:]))
        else:
            written += ["\n".join(items.placed(line) for line in _joined(block, width)) for block in run]
    return "\n\n".join(written)


def fenced_lines(lines: list[str]) -> Iterator[bool]:
    """For each line, whether it belongs to a code fence. One that is never closed is no fence."""
    last = {found[1]: at for at, line in enumerate(lines) if (found := FENCE.match(line))}
    opened = None
    for at, line in enumerate(lines):
        found = FENCE.match(line)
        if opened:
            opened = None if found and found[1] == opened else opened
            yield True
        else:
            opened = found[1] if found and last[found[1]] > at and found[1] not in line[found.end() + 3 :] else None
            yield bool(opened)


class _OpenItems:
    """The list items that a line may be inside: each one's indent as found, and where Markdown wants its content."""

    def __init__(self) -> None:
        self.items: list[tuple[int, int]] = []

    def placed(self, line: str) -> str:
        while self.items and indent(line) <= self.items[-1][0]:
            self.items.pop()
        margin, words = self.items[-1][1] if self.items else 0, one_line(line)
        if item := MARKDOWN_ITEM.match(words):
            self.items.append((indent(line), margin + item.end()))
        return " " * margin + words


def _width(lines: list[str]) -> int:
    """Near the longest, since a line that was edited later may overrun the margin."""
    lengths = sorted(len(line) for line in lines if NARROWEST <= len(line) <= WIDEST)
    return lengths[len(lengths) * 3 // 4] if lengths else 0


def _is_drawn(block: list[str]) -> bool:
    if len(block) < 2 or any(len(line) > WIDEST or FENCE.match(line) for line in block):
        return False
    if MARKDOWN_TABLE.fullmatch(block[1]):
        return False
    in_columns = sum(bool(COLUMNS.search(line.lstrip())) for line in block)
    return in_columns > max(1, len(block) / 2 - 1) or sum(map(_is_mostly_strokes, block)) > 1


def _is_mostly_strokes(line: str) -> bool:
    marks = line.replace(" ", "")
    return len(marks) > 2 and 3 * sum(map(str.isalnum, marks)) < len(marks)


def _fenced(block: list[str]) -> str:
    margin = min(indent(line) for line in block if line)
    return "\n".join(["```", *(line[margin:] for line in block), "```"])


def _joined(block: list[str], width: int) -> list[str]:
    runs = [[block[0]]]
    for before, line in itertools.pairwise(block):
        if _runs_on(before, line.lstrip(), width, in_item=bool(ITEM.match(runs[-1][0].lstrip()))):
            runs[-1].append(line.lstrip())
        else:
            runs.append([line])
    return [" ".join(run) for run in runs]


def _runs_on(before: str, line: str, width: int, *, in_item: bool) -> bool:
    if BLOCK.match(line) or BLOCK.match(before.lstrip()) or " | " in line or before.endswith("\\"):
        return False
    reach = len(before) + 1 + len(line.split(" ", 1)[0])
    was_full = len(before) <= WIDEST and reach > max(NARROWEST, width - RAGGED)
    mid_sentence = before[-1].isalpha() and not before.endswith((" and", " or"))
    if ITEM.match(line):
        return was_full and mid_sentence and not in_item and line[0] not in "-*+•" and not line.startswith("1.")
    return was_full or (reach > NARROWEST - RAGGED and line[0].islower() and before[-1] not in ".:;")
