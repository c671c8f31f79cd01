"""An author's notes, which are neither instructions nor the words of a rule."""

import re
from typing import TypeAlias

from games.proposals.reader.conditions import OPENING_CONDITION
from games.proposals.reader.quotations import closing_bracket, line_start

Span: TypeAlias = tuple[int, int]

ENDS_ITS_LINE = re.compile(r"\.?[^\S\n]*+(?:\n|\Z)")
SLASHED = re.compile(r"/\*(?>(?:(?!\*/|/\*).)*)\*/|//(?!/).*?$", re.DOTALL | re.MULTILINE)
LABELLED = re.compile(r"(?:Comments?|Commentary|Rationale|Explanation):.*+(?>(?:\n.++)*)")
BEFORE_A_PARAGRAPH = re.compile(r"(?:\A|\n\n)\s*+")
# "Explanation:" may well begin a paragraph of a rule.
PLAINLY_LABELLED = ("Comment:", "Comments:", "Commentary:", "Rationale:")
BULLET_ALONE = re.compile(r"[\[(](?:.?|[0-9]{1,3}|[ivxIVX]{2,3})[\])]")


def note_at(text: str, start: int) -> int | None:
    """Where the note that begins here ends. It has its lines to itself."""
    if text[line_start(text, start) : start].strip():
        return None
    if text.startswith("[", start):
        end = closing_bracket(text, start, "[]")
    elif text.startswith("(", start) and not OPENING_CONDITION.match(text, start):
        end = closing_bracket(text, start, "()")
    else:
        marked = SLASHED.match(text, start) or LABELLED.match(text, start)
        end = marked.end() if marked else None
    closing = ENDS_ITS_LINE.match(text, end) if end else None
    is_only_a_bullet = end is not None and BULLET_ALONE.fullmatch(text, start, end)
    return closing.end() if closing and not is_only_a_bullet else None


def among_plain_words(text: str) -> list[Span]:
    """The notes in a text that nothing marks as quoted. Round brackets there are likely to be a rule's own."""
    spans: list[Span] = []
    for opening in BEFORE_A_PARAGRAPH.finditer(text):
        if spans and opening.end() < spans[-1][1]:
            continue
        is_labelled = opening.start() > 0 and text.startswith(PLAINLY_LABELLED, opening.end())
        if is_labelled and (labelled := LABELLED.match(text, opening.end())):
            spans.append(labelled.span())
        if not text.startswith("[", opening.end()):
            continue
        end = closing_bracket(text, opening.end(), "[]")
        if end is None:
            break
        if re.compile(r"\.?(?:\n\n|\s*+\Z)").match(text, end):
            spans.append((opening.end(), end + text.startswith(".", end)))
    return spans


def without(text: str, spans: list[Span]) -> str:
    """The line ends in a note stay, so that lines can still be counted."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], "\n" * text.count("\n", start, end)]
        position = end
    return "\n".join(line.rstrip() for line in "".join([*pieces, text[position:]]).split("\n"))


def words_of(note: str) -> str:
    """Without its brackets, or a label that only says what it is."""
    words = re.sub(r"\A(?:[\[({]|/[*/])|(?:[\])}]\.?|\*/)\Z", "", note.strip())
    return re.sub(r"(?i)\Acomments? ?:-? ?", "", " ".join(words.split()))
