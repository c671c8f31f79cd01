"""The ways in which players mark words as quoted: quotation marks, braces, fences, `>` lines and indents."""

import bisect
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.engine.actions.request_memo import memoized
from games.engine.text import line_wraps
from games.engine.text.source import indent, one_line
from games.proposals.reader.grammar import past_gap

DOUBLE_MARK = re.compile('["“”]')
SINGLY_QUOTED = re.compile(r"['‘](?>(?:[^'‘’\"“”]|(?<=\w)['’](?=\w)){1,400})['’](?!\w)")
IN_BACKTICKS = re.compile(r"`[^`\n]++`")
IN_GUILLEMETS = re.compile(r"«\s*+(?P<words>[^«»]++)»")
BRACES = re.compile(r"\{{1,3}")
FENCE = re.compile(r"(?P<mark>`{3,}|~{3,}|\"{3}|-{3,}+|={3,}+)[a-z]*+[^\S\n]*+\n")
ANGLES = re.compile(r"(?P<marks><{2,3})(?P<words>(?>(?:(?!>>|<<).)*))>{2,3}", re.DOTALL)
QUOTED_LINES = re.compile(r"(?>(?:\s*+>.*+)+)")
BULLET = re.compile(r"(?:[*•+]|-(?= |[A-Z][a-z])|\(?(?:[a-z]|[0-9]{1,2}|[ivx]{2,4})\)|[0-9]{1,2}\.(?= ))[^\S\n]*+")
# The words with which an instruction goes on after a quotation.
GOES_ON = re.compile(
    r"[\s,:]*+(?:with|to|by|and|then|in|from|at|as|after|before|following|prior|immediately|reads|throughout)\b"
)
WITH_ALONE = re.compile(r"\n[^\S\n]*+(?:with|to read|to)(?: the following| this)?(?: text)?:?\n", re.IGNORECASE)
AN_ORDER = re.compile(
    r"(?:(?:Also|Then|And|Finally),? )?(?i:(?:amend|repeal|retitle) (?:(?:the (?:same )?)?rule\b|r?[0-9]{1,9}\b)"
    r"|(?:enact|create) (?:a|the following) (?:new )?(?:power\S* (?:[0-9.]+ )?)?rule\b)"
)
# Under a finished sentence, with no empty line between, it may be a note or a part of the rule.
LAST_LINE_IN_BRACKETS = re.compile(r"[.!?]\n *+\[[^\[\]]*+\]\s*+\Z")
PARAGRAPH_END = re.compile(r"\n\n|\Z")


@dataclass(frozen=True)
class Quotation:
    words: str
    # How far along its line the first word stood, which shows whether that line was wrapped.
    margin: int = 0
    is_markdown: bool = False
    # Whether it stands on lines of its own.
    is_a_block: bool = False
    is_in_quotation_marks: bool = False

    @property
    def on_one_line(self) -> str:
        return one_line(self.words)

    @property
    def as_markdown(self) -> str:
        if self.is_markdown:
            return line_wraps.unwrapped_markdown([line.rstrip() for line in self.words.split("\n")])
        return tidy(" " * self.margin + self.words if "\n" in self.words else self.words)


@memoized
def tidy(text: str) -> str:
    return line_wraps.unwrapped([line.rstrip() for line in text.split("\n")])


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def indent_at(text: str, at: int) -> int:
    """Of the line that the position is on."""
    start = line_start(text, at)
    return indent(text[start : start + line_wraps.WIDEST])


def quotation_at(text: str, at: int) -> tuple[Quotation, int] | None:
    """The quotation that follows the word which ends at this position, and where it ends."""
    start = past_gap(text, at)
    if start == len(text):
        return None
    begins_a_line = "\n" in text[at:start]
    if begins_a_line and (lines := _fenced(text, start) or _quoted_lines(text, start)):
        return lines
    marked = marked_at(text, start)
    if begins_a_line and _is_indented(text, at, start) and (not marked or _only_opens_a_block(text, marked[1])):
        return _indented(text, at, start)
    return marked


def marked_at(text: str, start: int) -> tuple[Quotation, int] | None:
    """One that a mark opens at just this position."""
    if text.startswith(("“", '"', "”"), start):
        end = _closing_marks(text).get(start)
        return (replace(_between(text, start + 1, end - 1), is_in_quotation_marks=True), end) if end else None
    if found := SINGLY_QUOTED.match(text, start) or IN_BACKTICKS.match(text, start):
        return _between(text, start + 1, found.end() - 1), found.end()
    if found := IN_GUILLEMETS.match(text, start):
        # French sets a space inside each mark.
        first = found.start("words")
        return _between(text, first, first + len(found["words"].rstrip())), found.end()
    if found := ANGLES.match(text, start):
        return _between(text, *found.span("words")), found.end()
    if (found := BRACES.match(text, start)) and (end := closing_bracket(text, start, "{}")):
        depth = len(found[0]) if text.endswith("}" * len(found[0]), 0, end) else 1
        return _between(text, start + depth, end - depth), end
    return None


def closing_bracket(text: str, start: int, pair: str) -> int | None:
    """The position after the bracket that closes the one at `start`."""
    return paired(text, pair).get(start)


@memoized
def paired(text: str, pair: str) -> dict[int, int]:
    """For each opening bracket that has a partner, the position after that."""
    ends, opened = {}, []
    for found in re.finditer(f"[{re.escape(pair)}]", text):
        if found[0] == pair[0]:
            opened.append(found.start())
        elif opened:
            ends[opened.pop()] = found.end()
    return ends


def opens(text: str, at: int) -> bool:
    """Whether a mark within a quotation opens another. Players nest straight marks, so only the spaces around it tell."""
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    follows_an_opening_mark = before in '"“' and after.isalnum() and not text[max(0, at - 2) : at - 1].strip(" \n:(")
    follows_a_gap = before.isspace() or before in "([" or follows_an_opening_mark
    precedes_words = not after.isspace() and (after not in ".,;:)" or text.startswith("..", at + 1))
    return follows_a_gap and precedes_words


@memoized
def _closing_marks(text: str) -> dict[int, int]:
    """For each quotation mark, where its quotation would end if it opened one."""
    ends: dict[int, int] = {}
    closers: list[int] = []
    for at in reversed([found.start() for found in DOUBLE_MARK.finditer(text)]):
        if closers:
            ends[at] = closers[-1] + 1
        if not opens(text, at):
            closers.append(at)
        elif closers:
            closers.pop()
    return ends


@memoized
def _closing_fences(text: str, sign: str) -> list[tuple[int, int]]:
    """Chat programs let backticks close a fence at the end of its last line."""
    opening = "(?<!`)" if sign == "`" else r"^[^\S\n]*+"
    return [found.span() for found in re.finditer(rf"(?m){opening}{re.escape(sign)}{{3,}}+$", text)]


def _between(text: str, start: int, end: int) -> Quotation:
    words = text[start:end]
    return Quotation(words, min(start - line_start(text, start), line_wraps.WIDEST), is_a_block=words[:1] == "\n")


def _fenced(text: str, start: int) -> tuple[Quotation, int] | None:
    if not (opening := FENCE.match(text, start)):
        return None
    closings = _closing_fences(text, opening["mark"][0])
    following = bisect.bisect_left(closings, (opening.end(), 0))
    if following == len(closings):
        return None
    words_end, end = closings[following]
    return Quotation(text[opening.end() : words_end], is_a_block=True), end


def _quoted_lines(text: str, start: int) -> tuple[Quotation, int] | None:
    if not (found := QUOTED_LINES.match(text, start)):
        return None
    words = re.sub(r"(?m)^[^\S\n]*+> ?", "", found[0])
    return Quotation(words, is_markdown=True, is_a_block=True), found.end()


def _is_indented(text: str, at: int, start: int) -> bool:
    """Further than the line that introduces it. Under a bullet, only a colon or an empty line tells it from a wrapped line."""
    margin = indent_at(text, at - 1)
    bullet = BULLET.match(text, line_start(text, at - 1) + margin)
    gap = text[at:start]
    if bullet and ":" not in gap and "\n\n" not in gap:
        margin += len(bullet[0])
    return indent_at(text, start) > margin


def _only_opens_a_block(text: str, end: int) -> bool:
    """Whether the marked words are the first of an indented sentence, as in: "Hat" means any headgear."""
    return bool(re.compile(r"[,:]?(?: ++|\n ++)[\w(]").match(text, end)) and not GOES_ON.match(text, end)


def _lines_from(text: str, start: int) -> Iterator[re.Match[str]]:
    return re.compile(r"^.*\S.*$", re.MULTILINE).finditer(text, line_start(text, start))


def _indented(text: str, at: int, start: int) -> tuple[Quotation, int] | None:
    margin, own_indent = indent_at(text, at - 1), indent_at(text, start)
    end = start
    for line in _lines_from(text, start):
        words = line[0].lstrip()
        follows_an_empty_line = line.start() > end + 1
        is_further_out = indent(line[0]) < own_indent
        if is_further_out and (words.startswith("[") or WITH_ALONE.match(text, line.start() - 1)):
            break
        if indent(line[0]) <= margin and (follows_an_empty_line or not _was_wrapped(text[end - 1], words)):
            break
        if follows_an_empty_line and AN_ORDER.match(words):
            # It may be quoted, or it may be the next instruction.
            return None
        end = line.end()
    return Quotation(text[line_start(text, start) : end], is_a_block=True), end


def _was_wrapped(last_sign: str, line: str) -> bool:
    """Mail programs break a long line of an indented block, and put the rest at the margin."""
    is_mid_sentence = last_sign.isalnum() or last_sign == ","
    return is_mid_sentence and line[0].isalnum() and not (GOES_ON.match(line.lower()) or AN_ORDER.match(line))


def unmarked_at(text: str, at: int) -> tuple[Quotation, int] | None:
    """Lines with no mark or indent count only where their end is certain: at a line that says "with", or an order."""
    start = past_gap(text, at)
    gap = text[at:start]
    if start == len(text) or "\n" not in gap or not (":" in gap or "\n\n" in gap or text.endswith("\nwith", 0, at)):
        return None
    if text[start] in "\"“'‘«{[(<>`" or AN_ORDER.match(text, start) or _is_indented(text, at, start):
        return None
    paragraph = PARAGRAPH_END.search(text, start)
    end = paragraph.start() if paragraph else len(text)
    if following := WITH_ALONE.search(text, start, end + len("\n\nwith the following text:\n")):
        end = following.start()
    elif LAST_LINE_IN_BRACKETS.search(text, start, end) or not _is_last_or_before_an_order(text, end):
        return None
    return Quotation(text[line_start(text, start) : end], is_a_block=True), len(text[:end].rstrip())


def _is_last_or_before_an_order(text: str, end: int) -> bool:
    following = past_gap(text, end)
    if text.startswith("[", following) and (after_the_note := closing_bracket(text, following, "[]")):
        following = past_gap(text, after_the_note)
    return following == len(text) or bool(AN_ORDER.match(text, following))
