"""A proposal's heading and its parts: `1. Title [Type]`, `Part 1 - Title` or `[Type: Title]`."""

import re
from dataclasses import dataclass

from games.engine import limits
from games.engine.text.source import one_line
from games.proposals.reader.masks import QUOTATION, masked

KINDS = r"(?:enactment|amendment|repeal|multiple|other|action|renumbering|transmutation)s?"
KNOWN_TYPE = re.compile(
    rf"\[(?P<type>{KINDS}\b[\w ,/&-]{{0,40}})\]|\((?P<round>enactment|amendment|repeal|multiple)\)", re.IGNORECASE
)
ANY_TYPE = re.compile(r"\[(?P<type>[A-Z][a-z][A-Za-z ,/&-]{1,40})\](?P<round>(?!))?")
NUMBERED = re.compile(r"(?<!\S)(?:Part (?P<part>[0-9]{1,3})(?: ?[-–—:.])?|\(?(?P<number>[0-9]{1,3})[.)])(?=\s)")
BRACKETED = re.compile(rf"\[(?P<type>{KINDS}) ?[:–-] ?(?P<title>[^\[\]]{{1,200}})\]", re.IGNORECASE)
ORDER = re.compile(
    r"(?i:(?:in|to|from|amend|repeal|remove|add|replace|change)\b.{0,60}\brule [0-9]|enact\b|if\b)|.*[:,]-?$"
)
CITED = re.compile(r"(?i:rules?|proposals?|week|section|paragraph)\s$")


@dataclass
class Part:
    title: str | None
    type: str | None
    text: str


def typed_heading(text: str, *, flat: bool) -> tuple[str, str | None, str] | None:
    """The title, the type and the rest. None if the text is all on one line and nothing marks the title's end."""
    reach = text[: limits.LINE_CHARACTERS + 50]
    if flat:
        reach = re.split(r"\{|[.!?] (?=\S+ [a-z]+ [a-z]+ )", reach, maxsplit=1)[0]
        found = KNOWN_TYPE.search(reach) or ANY_TYPE.search(reach)
    else:
        first = reach.partition("\n")[0]
        # A long heading wraps, and then its type is on the second line.
        reach = "\n".join(reach.split("\n")[:2]) if len(first) > 45 else first
        last = [found for found in ANY_TYPE.finditer(first) if found.end() == len(first)]
        found = KNOWN_TYPE.search(reach.replace("\n", " ")) or next(iter(last), None)
    if found:
        kind = found["type"] or found["round"]
        return one_line(text[: found.start()]), kind[0].upper() + one_line(kind[1:]), text[found.end() :]
    title, _, rest = text.partition("\n")
    return None if flat else (one_line(title), None, rest)


def parts_of(body: str, kind: str | None, *, flat: bool, by_any_number: bool) -> tuple[str, list[tuple[int, Part]]]:
    """What comes before the first part, and each part with its position. There may be no parts.

    Without `by_any_number`, a number heads a part only with a type or the word "Part", and otherwise heads a step.
    """
    mask = masked(body)
    if bracketed := list(BRACKETED.finditer(mask)):
        ends = [*(found.start() for found in bracketed[1:]), len(body)]
        return body[: bracketed[0].start()], [
            (
                found.start(),
                Part(one_line(body[slice(*found.span("title"))]), found["type"].capitalize(), body[found.end() : end]),
            )
            for found, end in zip(bracketed, ends, strict=True)
        ]
    marks = _numbered(body, mask, (kind or "").lower(), flat)
    if marks and not (by_any_number or marks[0]["part"] or _part(body[marks[0].end() :], flat).type):
        marks = []
    ends = [*(found.start() for found in marks[1:]), len(body)]
    return body[: marks[0].start()] if marks else "", [
        (found.start(), _part(body[found.end() : end].lstrip(" "), flat))
        for found, end in zip(marks, ends, strict=False)
    ]


def _numbered(body: str, mask: str, kind: str, flat: bool) -> list[re.Match[str]]:
    marks = [found for found in NUMBERED.finditer(mask) if _can_begin_a_part(found, flat)]
    marks = [found for found in marks if found["part"]] or marks
    ends = [*(found.start() for found in marks[1:]), len(body)]
    typed = [
        bool((heading := typed_heading(body[found.end() : end].lstrip(" "), flat=flat)) and heading[1])
        for found, end in zip(marks, ends, strict=False)
    ]
    last_typed = {_number(found): at for at, found in enumerate(marks) if typed[at]}
    chosen: list[re.Match[str]] = []
    # The number that the next item of a list within the last part would have.
    item = None
    for at, found in enumerate(marks):
        number = _number(found)
        if number == len(chosen) + 1 and (typed[at] or (number != item and last_typed.get(number, 0) <= at)):
            if not chosen and not (typed[at] or found["part"] or _may_have_parts(kind, body[: found.start()])):
                return []
            chosen.append(found)
            item = None
        elif number in (1, item):
            item = number + 1
    return chosen if len(chosen) > 1 or last_typed.get(1) is not None else []


def _may_have_parts(kind: str, before: str) -> bool:
    """An enactment's numbers are its clauses, and so are those of a list that something introduces."""
    if before.rstrip().endswith((":", ":-")) or kind.startswith("enactment"):
        return False
    return not before.strip() or "mul" in kind


def _number(found: re.Match[str]) -> int:
    return int(found["part"] or found["number"])


def _can_begin_a_part(found: re.Match[str], flat: bool) -> bool:
    before = found.string[max(0, found.start() - 12) : found.start()]
    if CITED.search(before):
        return False
    if flat:
        return not found.string[found.end() : found.end() + 20].lstrip()[:1].islower()
    return (len(before) < 12 and not before.strip()) or bool(re.search(r"\n {0,3}$", before))


def _part(text: str, flat: bool) -> Part:
    heading = typed_heading(text, flat=flat)
    if heading and heading[1]:
        return Part(_unquoted(heading[0]) or None, heading[1], heading[2])
    quoted = re.match(rf"{QUOTATION}(?=\s++[A-Z])", masked(text[: limits.LINE_CHARACTERS]))
    if quoted:
        return Part(one_line(text[1 : quoted.end() - 1]), None, text[quoted.end() :])
    if (
        heading
        and heading[2].startswith("\n")
        and heading[2].strip()
        and len(heading[0]) <= 70
        and not ORDER.match(heading[0])
    ):
        return Part(heading[0] or None, None, heading[2])
    return Part(None, None, text)


def _unquoted(title: str) -> str:
    return title[1:-1] if re.fullmatch(QUOTATION, masked(title)) else title
