"""Reads a week's proposals as Mornington Nomic published them, wrapped or flattened to one line.

----------------------------------------
Proposal 224 - Title [Type]

Text. { Comment: words. }
"""

import dataclasses
import re
from dataclasses import dataclass, field
from typing import Any

from games.archive.readers.ballots import instructions, parts, quotations
from games.archive.readers.ballots.instructions import Change, tidy
from games.archive.readers.ballots.parts import Part
from games.archive.readers.source import Line, Remark, Unreadable, cleaned, left_out, one_line
from games.engine import limits
from games.engine.actions import request_memo

RULING = r"(?<![^\s])(?:-{20,}+|={20,}+)(?!\S)"
_NUMBER = r"(?i:proposal)\s++#?(?P<number>[0-9]{1,9})(?:\s*+[-–—:]++ *+|\. ++| *+(?=\n|\[))"
RULED_HEADING = re.compile(rf"{RULING}\s++(?P<heading>{_NUMBER})")
BARE_HEADING = re.compile(rf"(?:\A|(?<=\A\n)|(?<=\n\n))(?P<heading>{_NUMBER})")
RUNS_ON = re.compile(rf"(?:{parts.KNOWN_TYPE.pattern}) \S", re.IGNORECASE)
BANNER = re.compile(r"\bproposals\b", re.IGNORECASE)
COMMENT_LABEL = re.compile(r"^comments? ?:-? ?", re.IGNORECASE)
MARKS = (*"\"“”'‘’{}[]()*•.!?", "Part ")
UNTITLED_WORDS = 6


@dataclass
class ReadProposal:
    line: int
    number: int
    title: str
    type: str | None
    # Without its comments, and as it was written.
    text: str
    prose: str
    parts: list[Part]
    comments: list[str]
    changes: list[Change]


@dataclass
class Ballot:
    heading: str | None = None
    proposals: list[ReadProposal] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def is_ballot(text: str) -> bool:
    """Whether it opens as one. A ruleset may have proposals appended."""
    first = RULED_HEADING.search(text, 0, 1000)
    return bool(first and (first.start() == 0 or BANNER.search(text, 0, first.start())))


@request_memo.for_one_action()
def read_proposals(text: str) -> Ballot:
    """Raises Unreadable."""
    text = cleaned(text)
    headings = _headings(text)
    if not headings:
        raise Unreadable(
            'This does not look like a list of proposals: none was found. Each begins "Proposal 12 - Its Title".'
        )
    if len(headings) > limits.READ_PROPOSALS:
        raise Unreadable(f"This has {len(headings):,} proposals, and can have {limits.READ_PROPOSALS:,} at the most.")
    if sum(map(text.count, MARKS)) > limits.READ_MARKS:
        raise Unreadable(
            f"This can have {limits.READ_MARKS:,} quotation marks, brackets, bullets and stops at the most. "
            "Bring it in a few proposals at a time."
        )
    ballot = _with_banner(text[: headings[0].start()])
    # Flattened and then wrapped again, its line ends mean nothing.
    refilled = "\n\n" not in text.strip() and bool(RUNS_ON.search(text))
    line, position, seen = 1, 0, set()
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=True):
        line, position = line + text.count("\n", position, heading.start("heading")), heading.start("heading")
        number, words = int(heading["number"]), text[heading.end() : end]
        if len(words) > limits.POST_CHARACTERS:
            raise Unreadable(
                f"Proposal {number} on line {line} has {len(words):,} characters, and a proposal can have "
                f"{limits.POST_CHARACTERS:,} at the most."
            )
        if end == len(text):
            words = _without_footer(ballot, words, line)
        if refilled:
            words = words.replace("\n", " ")
        if number in seen:
            ballot.warnings.append(
                Remark(line, f"Proposal {number} comes twice, and this one is left out.", words.strip())
            )
        else:
            ballot.proposals.append(_proposal(ballot.warnings, line, number, words))
        seen.add(number)
    ballot.warnings.sort(key=lambda remark: remark.line)
    return ballot


def as_json(ballot: Ballot) -> dict[str, Any]:
    written = dataclasses.asdict(ballot)
    for proposal in written["proposals"]:
        del proposal["line"], proposal["prose"]
    return written


def _headings(text: str) -> list[re.Match[str]]:
    ruled = {found.start("heading"): found for found in RULED_HEADING.finditer(text)}
    # Among ruled-off proposals, a paragraph that begins like one is talk about it, unless it has a type too.
    first = next(iter(ruled), len(text))
    bare = {
        found.start(): found
        for found in BARE_HEADING.finditer(text)
        if found.start() < first or parts.KNOWN_TYPE.search(text[found.end() : found.end() + 200].partition("\n")[0])
    }
    return [found for _, found in sorted((bare | ruled).items())]


def _with_banner(front: str) -> Ballot:
    ballot, line = Ballot(), 1
    for piece in re.split(RULING, front):
        if ballot.heading is None and BANNER.search(piece) and len(one_line(piece)) <= limits.LINE_CHARACTERS:
            ballot.heading = one_line(piece)
        else:
            ballot.warnings += left_out(_lines(piece, line), "This comes before the first proposal, and is left out.")
        line += piece.count("\n")
    return ballot


def _without_footer(ballot: Ballot, words: str, line: int) -> str:
    """The last ruling closes the ballot, unless it is the border of a table."""
    rulings = list(re.finditer(RULING, words))
    if not rulings or "|" in words[rulings[-1].end() :]:
        return words
    own, footer = words[: rulings[-1].start()], words[rulings[-1].end() :]
    ballot.warnings += left_out(
        _lines(footer, line + own.count("\n")), "This comes after the last proposal, and is left out."
    )
    return own


def _lines(text: str, first: int) -> list[Line]:
    return [Line(number, words) for number, words in enumerate(text.split("\n"), first)]


def _proposal(warnings: list[Remark], line: int, number: int, words: str) -> ReadProposal:
    flat = "\n" not in words.strip()
    title, kind, body = parts.typed_heading(words, flat=flat) or _untyped(warnings, line, number, words)
    if len(title) > limits.LINE_CHARACTERS:
        warnings.append(Remark(line, f"A title is cut to {limits.LINE_CHARACTERS} characters.", title))
    title = title[: limits.LINE_CHARACTERS] or f"Proposal {number}"
    first_line = line + words.count("\n", 0, len(words) - len(body))
    spans = quotations.comments_in(body)
    bare = _without(body, spans)

    def warn(position: int, message: str, text: str) -> None:
        warnings.append(Remark(first_line + bare.count("\n", 0, position), f"Proposal {number} {message}", text))

    if brace := re.search("[{}]", quotations.masked(bare)):
        warn(
            brace.start(),
            "has a brace with no partner, so no comment is read there.",
            bare[brace.start() :][:200].strip(),
        )
    preamble, placed = parts.parts_of(bare, kind, flat=flat)
    placed = placed or [(len(bare) - len(bare.lstrip()), Part(title, kind, bare))]
    made = [(0, [instructions.by_hand(preamble)])] if preamble.strip() else []
    governed = instructions.is_conditional(preamble)
    made += [(position, _changes(part, title, governed)) for position, part in placed]
    if sum(len(changes) for _, changes in made) > limits.CHANGES:
        warn(0, f"makes more than {limits.CHANGES} changes, so the clerk makes none of them.", "")
        made = [(0, [instructions.by_hand(bare)])]
    for position, changes in made:
        if left := "\n\n".join(change["text"] for change in changes if change["kind"] == "by_hand"):
            warn(position, "has words that the clerk cannot carry out. If it passes, they wait for a keeper.", left)
    return ReadProposal(
        line=line,
        number=number,
        title=title,
        type=kind,
        text=tidy(bare),
        prose=tidy(_in_paragraphs(body, spans, kind) if flat else body),
        parts=[dataclasses.replace(part, text=tidy(part.text)) for _, part in placed],
        comments=[comment for start, end in spans if (comment := _comment(body[start + 1 : end - 1]))],
        changes=[change for _, changes in made for change in changes],
    )


def _changes(part: Part, title: str, governed: bool) -> list[Change]:
    """A part is `governed` if a condition comes before all the parts."""
    if not part.text.strip():
        return []
    if governed:
        return [instructions.by_hand(part.text)]
    return instructions.changes_in(part.text, (part.title or title)[: limits.LINE_CHARACTERS], part.type)


def _comment(words: str) -> str:
    return COMMENT_LABEL.sub("", one_line(words))


def _in_paragraphs(body: str, comments: list[quotations.Span], kind: str | None) -> str:
    """A flattened proposal, with each part on a new line."""
    starts = [position for position, _ in parts.parts_of(quotations.blanked(body, comments), kind, flat=True)[1]]
    return "\n\n".join(body[start:end] for start, end in zip([0, *starts], [*starts, len(body)], strict=True))


def _untyped(warnings: list[Remark], line: int, number: int, words: str) -> tuple[str, None, str]:
    """On one line and with no type, a title ends where a comment or an instruction begins, if one does soon."""
    words = words.strip()
    end = re.search(r"[{\[]|(?<= )(?:1\. |-?(?:In|Amend|Repeal|Renumber) Rule [0-9]|Enact\b)", words[:100])
    if end:
        return words[: end.start()].strip(), None, words[end.start() :]
    title = " ".join(words.split()[:UNTITLED_WORDS])[: limits.LINE_CHARACTERS]
    warnings.append(
        Remark(
            line, f"Nothing shows where the title of proposal {number} ends, so its first words stand for it.", title
        )
    )
    return title, None, words


def _without(body: str, spans: list[quotations.Span]) -> str:
    """The line ends in a comment stay, so that lines can still be counted."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [body[position:start], "\n" * body.count("\n", start, end)]
        position = end
    return "\n".join(line.rstrip() for line in "".join([*pieces, body[position:]]).split("\n"))
