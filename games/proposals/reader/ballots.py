"""Reads a list of proposals, or one alone, into titles, parts, comments and changes."""

import dataclasses
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine import limits
from games.engine.actions import request_memo
from games.engine.text.source import Remark, Unreadable, cleaned
from games.engine.text.words import capitalised
from games.proposals.reader import layouts, masks, notes, parts
from games.proposals.reader.amendments import Change, by_hand
from games.proposals.reader.awards import Scores
from games.proposals.reader.conditions import CONDITION, ON_THE_WHOLE_PROPOSAL, is_meant_as_a_condition
from games.proposals.reader.instructions import Reading, read_instructions
from games.proposals.reader.layouts import Published
from games.proposals.reader.parts import Part
from games.proposals.reader.quotations import tidy
from games.proposals.reader.rule_names import RuleNames

MARKS = (*"\"“”'‘’«»{}[]()*•.!?", "Part ")
UNTITLED_WORDS = 6
TITLE_LINE = re.compile("^Title: ", re.IGNORECASE | re.MULTILINE)
NONE_FOUND = (
    "This does not look like a list of proposals: none was found. "
    'Each begins "Proposal 12 - Its Title", "## Proposal 12" or "ID: 12". '
    'One alone needs a line such as "Title: Hats", or an instruction such as "Repeal Rule 5".'
)


@dataclass(frozen=True)
class House:
    """What the reader knows of the game that the proposals are for."""

    # Of the rules in force, by number.
    titles: Mapping[str, str] = field(default_factory=dict)
    braces_are_comments: bool = False
    scores: Scores = field(default_factory=Scores)
    # It finds the numbers that other proposals would give to new rules, and is called only if a rule is placed.
    claimed: Callable[[], Collection[str]] = tuple


@dataclass
class ReadProposal:
    line: int
    # None for one alone, which takes the game's next.
    number: int | None
    title: str
    type: str | None
    # Without its comments, and as it was written.
    text: str
    prose: str
    parts: list[Part]
    comments: list[str]
    changes: list[Change]
    headers: dict[str, str]
    has_its_own_title: bool
    # Why some of its words were not understood, where that can be told.
    doubts: list[str] = field(default_factory=list)

    @property
    def given_number(self) -> int:
        if self.number is None:
            raise ValueError("Only a game can number a proposal that came with no number.")
        return self.number

    @property
    def unheeded_conditions(self) -> list[str]:
        """Its title, headers and notes that read as conditions. The clerk makes its changes whatever they say."""
        headers = [f"{name}: {value}" for name, value in self.headers.items()]
        is_titled = self.title != _first_words(self.prose)
        asides = [*(re.split(r"[()\[\]]", self.title) if is_titled else ()), *headers, *self.comments]
        return list(filter(is_meant_as_a_condition, asides)) if self.is_understood_at_all else []

    @property
    def is_understood_at_all(self) -> bool:
        return any(change["kind"] != "by_hand" for change in self.changes)


@dataclass
class Ballot:
    heading: str | None = None
    proposals: list[ReadProposal] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


@request_memo.for_one_action()
def read_proposals(text: str, house: House | None = None) -> Ballot:
    """Raises Unreadable."""
    text = cleaned(text)
    cut = layouts.cut_up(text) or layouts.Cut([layouts.alone(text)])
    _check_size(text, cut.proposals)
    ballot = Ballot(cut.heading, [], cut.warnings)
    reader = _ProposalReader(house or House(), ballot.warnings)
    seen = set()
    for each in cut.proposals:
        if each.number in seen:
            message = f"Proposal {each.number} comes twice, and this one is left out."
            ballot.warnings.append(Remark(each.line, message, each.body.strip()))
        else:
            read = reader.read(each)
            ballot.proposals.append(read)
            for words in read.unheeded_conditions:
                message = f"{capitalised(_called(each))} seems to set a condition, which the clerk will not heed."
                ballot.warnings.append(Remark(each.line, message, words))
        seen.add(each.number)
    first = ballot.proposals[0]
    if first.number is None and not (first.is_understood_at_all or TITLE_LINE.search(text, 0, 1000)):
        raise Unreadable(NONE_FOUND)
    ballot.warnings.sort(key=lambda remark: remark.line)
    return ballot


@request_memo.for_one_action()
def read_one(text: str, title: str, house: House) -> ReadProposal:
    """A player's own proposal, which may have been pasted with its heading. Raises Unreadable.

    `title` is for a new rule that the text does not name.
    """
    text = cleaned(text)
    cut = layouts.cut_up(text)
    if cut and len(cut.proposals) > 1 and cut.proposals[0].line <= 3:
        raise Unreadable(f"This has {len(cut.proposals)} proposals. Make them one at a time.")
    # Words before a heading, or a heading well down the text, show that it is talk about another proposal.
    is_headed = cut and len(cut.proposals) == 1 and not cut.heading and not cut.warnings and "\n" in text.strip()
    published = cut.proposals[0] if cut and is_headed else layouts.alone(text)
    return _ProposalReader(house, [], title).read(published)


def as_json(ballot: Ballot) -> dict[str, Any]:
    written = dataclasses.asdict(ballot)
    for proposal in written["proposals"]:
        del proposal["line"], proposal["prose"], proposal["has_its_own_title"], proposal["doubts"]
    return written


def _called(published: Published) -> str:
    return f"proposal {published.number}" if published.number is not None else "the proposal"


def _check_size(text: str, proposals: list[Published]) -> None:
    if len(proposals) > limits.READ_PROPOSALS:
        raise Unreadable(f"This has {len(proposals):,} proposals, and can have {limits.READ_PROPOSALS:,} at the most.")
    if sum(map(text.count, MARKS)) > limits.READ_MARKS:
        raise Unreadable(
            f"This can have {limits.READ_MARKS:,} quotation marks, brackets, bullets and stops at the most. "
            "Bring it in a few proposals at a time."
        )
    for each in proposals:
        if len(each.body) <= limits.POST_CHARACTERS:
            continue
        if each.number is None:
            raise Unreadable(NONE_FOUND)
        raise Unreadable(
            f"Proposal {each.number} on line {each.line} has {len(each.body):,} characters, and a proposal can have "
            f"{limits.POST_CHARACTERS:,} at the most."
        )


class _ProposalReader:
    def __init__(self, house: House, warnings: list[Remark], untitled: str = "") -> None:
        self.house, self.warnings, self.untitled = house, warnings, untitled
        self.names = RuleNames(house.titles, house.claimed)

    def read(self, published: Published) -> ReadProposal:
        flat = published.is_in_morningtons_layout and "\n" not in published.body.strip()
        own_title, kind, body = self._heading(published, flat=flat)
        title = own_title or self.untitled or _stand_in_title(published)
        first_line = published.body_line + published.body.count("\n", 0, len(published.body) - len(body))
        has_comments = published.is_in_morningtons_layout or self.house.braces_are_comments
        comments = masks.comments_in(body) if has_comments else []
        bare = notes.without(body, comments)

        def warn(position: int, message: str, text: str) -> None:
            line = first_line + bare.count("\n", 0, position)
            self.warnings.append(Remark(line, f"{capitalised(_called(published))} {message}", text))

        if has_comments and (brace := re.search("[{}]", masks.masked(bare))):
            stray = bare[brace.start() :][:200].strip()
            warn(brace.start(), "has a brace with no partner, so no comment is read there.", stray)
        preamble, placed = parts.parts_of(bare, kind, flat=flat, by_any_number=published.is_in_morningtons_layout)
        placed = placed or [(len(bare) - len(bare.lstrip()), Part(title, kind, bare))]
        readings = self._readings(preamble, placed, title, splits_lists=published.is_in_morningtons_layout)
        authors_notes = [note for _, reading in readings for note in reading.notes]
        if sum(len(reading.changes) for _, reading in readings) > limits.CHANGES:
            warn(0, f"makes more than {limits.CHANGES} changes, so the clerk makes none of them.", "")
            readings = [(0, Reading([by_hand(bare)]))]
        elif _is_all_conditional([change for _, reading in readings for change in reading.changes]):
            readings = [(0, Reading([by_hand(bare)]))]
        for position, reading in readings:
            if left := "\n\n".join(change["text"] for change in reading.changes if change["kind"] == "by_hand"):
                warn(position, "has words that the clerk cannot carry out. If it passes, they wait for a keeper.", left)
        remarks = [body[start:end] for start, end in comments] + authors_notes
        return ReadProposal(
            line=published.line,
            number=published.number,
            title=title,
            type=kind,
            text=_without_notes(bare, authors_notes),
            prose=_prose(published, _in_paragraphs(body, comments, kind) if flat else body),
            parts=[dataclasses.replace(part, text=_without_notes(part.text, authors_notes)) for _, part in placed],
            comments=list(filter(None, map(notes.words_of, remarks))),
            changes=[change for _, reading in readings for change in reading.changes],
            headers=published.headers,
            has_its_own_title=bool(own_title),
            doubts=list(dict.fromkeys(doubt for _, reading in readings for doubt in reading.doubts)),
        )

    def _heading(self, published: Published, *, flat: bool) -> tuple[str, str | None, str]:
        """The title, the type and the rest."""
        title, kind, body = published.title or "", None, published.body
        if published.is_in_morningtons_layout:
            title, kind, body = parts.typed_heading(body, flat=flat) or self._untyped(published)
        if len(title) > limits.LINE_CHARACTERS:
            self.warnings.append(
                Remark(published.line, f"A title is cut to {limits.LINE_CHARACTERS} characters.", title)
            )
        return title[: limits.LINE_CHARACTERS], kind, body

    def _untyped(self, published: Published) -> tuple[str, None, str]:
        """On one line and with no type, a title ends where a comment or an instruction begins, if one does soon."""
        words = published.body.strip()
        end = re.search(r"[{\[]|(?<= )(?:1\. |-?(?:In|Amend|Repeal|Renumber) Rule [0-9]|Enact\b)", words[:100])
        if end:
            return words[: end.start()].strip(), None, words[end.start() :]
        title = _first_words(words)
        message = f"Nothing shows where the title of {_called(published)} ends, so its first words stand for it."
        self.warnings.append(Remark(published.line, message, title))
        return title, None, words

    def _readings(
        self, preamble: str, placed: list[tuple[int, Part]], title: str, *, splits_lists: bool
    ) -> list[tuple[int, Reading]]:
        """A condition that comes before all the parts governs them all."""
        spans = notes.among_plain_words(preamble)
        opening = notes.without(preamble, spans)
        before = Reading([by_hand(opening)] if opening.strip() else [], [preamble[start:end] for start, end in spans])
        readings = [(0, before)]
        is_governed = bool(CONDITION.search(masks.masked(opening)))
        for position, part in placed:
            if not part.text.strip():
                continue
            if is_governed:
                readings.append((position, Reading([by_hand(part.text)])))
            else:
                own_title = (part.title or title)[: limits.LINE_CHARACTERS]
                reading = read_instructions(
                    part.text, own_title, part.type, self.names, self.house.scores, splits_lists=splits_lists
                )
                readings.append((position, reading))
            if sum(len(reading.changes) for _, reading in readings[-limits.CHANGES - 2 :]) > limits.CHANGES:
                break
        return readings


def _is_all_conditional(changes: list[Change]) -> bool:
    """A condition on the whole proposal reaches beyond the part or the list in which it stands."""
    left = [change["text"] for change in changes if change["kind"] == "by_hand"]
    return len(left) < len(changes) and any(ON_THE_WHOLE_PROPOSAL.search(masks.masked(words)) for words in left)


def _first_words(text: str) -> str:
    return " ".join(text.split()[:UNTITLED_WORDS])[: limits.LINE_CHARACTERS]


def _stand_in_title(published: Published) -> str:
    return _first_words(published.body) if published.number is None else f"Proposal {published.number}"


def _without_notes(text: str, authors_notes: list[str]) -> str:
    for note in authors_notes:
        text = text.replace(note, "", 1)
    return tidy(text)


def _prose(published: Published, body: str) -> str:
    """As its page shows it, under its headers."""
    headers = "\n".join(f"- {name}: {value}" for name, value in published.headers.items())
    return f"{headers}\n\n{tidy(body)}".strip()


def _in_paragraphs(body: str, comments: list[masks.Span], kind: str | None) -> str:
    """A flattened proposal, with each part on a new line."""
    _, placed = parts.parts_of(masks.blanked(body, comments), kind, flat=True, by_any_number=True)
    starts = [position for position, _ in placed]
    return "\n\n".join(body[start:end] for start, end in zip([0, *starts], [*starts, len(body)], strict=True))
