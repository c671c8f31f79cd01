"""Cuts a text into its proposals, in whichever of these layouts it has.

--------------------------      ID: 41              ## #41 — Title
Proposal 41 - Title [Type]      Title: Title
                                Author: Ada         Text.
Text. { Comment: words. }
                                Text.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from games.engine import limits
from games.engine.text import line_wraps
from games.engine.text.source import Line, Remark, left_out, one_line
from games.proposals.reader import parts

RULING = r"(?<![^\s])(?:-{20,}+|={20,}+)(?!\S)"
_NUMBER = r"(?i:proposal)\s++#?(?P<number>[0-9]{1,9})(?:\s*+[-–—:]++ *+|\. ++| *+(?=\n|\[))"
RULED_HEADING = re.compile(rf"{RULING}\s++(?P<heading>{_NUMBER})")
BARE_HEADING = re.compile(rf"(?:\A|(?<=\A\n)|(?<=\n\n))(?P<heading>{_NUMBER})")
RUNS_ON = re.compile(rf"(?:{parts.KNOWN_TYPE.pattern}) \S", re.IGNORECASE)
BANNER = re.compile(r"\bproposals\b", re.IGNORECASE)

HEADER = re.compile(r"[ *]{0,4}(?P<name>[A-Za-z][A-Za-z ()_-]{0,30}?)\**:\**(?: ++(?P<value>.*))?(?:\n|\Z)")
ID_LINE = re.compile(
    r"^(?P<heading>)(?i:ID|Proposal ID): *+#?(?P<number>[0-9]{1,9})\*?\n(?=[A-Za-z -]{1,30}:)", re.MULTILINE
)
# With no title or number among them, lines are taken for headers only if each has one of these names.
USUAL_HEADERS = {"title", "id", "author", "co-authors", "coauthors", "co-author", "coauthor", "adoption index", "ai"}
# These look like headers, but a person must weigh them.
CONDITIONS = {"condition", "conditions", "depends on", "requires", "only if"}
DIVIDER = re.compile(r"(?:\n\n|\n(?=/)|\A)\s*+(?:[/=*_~#}{-]{20,}+|---)\s*+\Z")

MARKDOWN_HEADING = re.compile(
    r"^(?P<heading>#{1,4}) ++(?:(?i:proposal) ++#?|#|P)?(?P<number>[0-9]{1,9})(?: *+[-–—:.] *+| ++|$)(?P<rest>.*)$",
    re.MULTILINE,
)
MOST_PARTS = 10
OUTCOME = re.compile(r"(?i)[\s(\[*_–—-]*+\b(passed|failed|deleted|adopted|rejected|withdrawn|voting|open)[)\]*_]*+\Z")
ANCHOR = re.compile(r"<a (?:name|id)=[^<>]{0,100}>(?:</a>)?")
LONE_HEADING = re.compile(r"#{1,4} ++(?P<title>.+)\n++")
WHOLLY_FENCED = re.compile(r"\s*+```\w*+\n(?P<words>(?>(?:(?!```).)*))```\s*+", re.DOTALL)


@dataclass
class Published:
    """One proposal as its text has it. Mornington's layout leaves the title at the start of the body."""

    line: int
    number: int | None
    body: str
    body_line: int
    title: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    is_in_morningtons_layout: bool = False


@dataclass
class Cut:
    proposals: list[Published]
    heading: str | None = None
    warnings: list[Remark] = field(default_factory=list)


def is_ballot(text: str) -> bool:
    """Whether it opens as one. A ruleset may have proposals appended."""
    first = RULED_HEADING.search(text, 0, 1000)
    return bool(first and (first.start() == 0 or BANNER.search(text, 0, first.start())))


def cut_up(text: str) -> Cut | None:
    """None if nothing heads a proposal. A stray line may look like another layout's heading, so the commonest wins."""
    layouts: list[tuple[list[re.Match[str]], Callable[[Published, re.Match[str], Cut], None]]] = [
        (list(ID_LINE.finditer(text)), _read_headers),
        (_markdown_headings(text), _read_markdown_heading),
        (_mornington_headings(text), _read_morningtons),
    ]
    headings, finish = max(layouts, key=lambda layout: len(layout[0]))
    if not headings:
        return None
    cut = _with_banner(text[: headings[0].start()])
    for published, heading in zip(_between(text, headings), headings, strict=True):
        cut.proposals.append(published)
        finish(published, heading, cut)
    if finish is _read_morningtons:
        _finish_morningtons(text, cut)
    return cut


def alone(text: str) -> Published:
    """A proposal with no number. It may begin with headers, or with its title as a Markdown heading."""
    body = text.lstrip("\n")
    published = Published(1, None, body, 1 + len(text) - len(body))
    _take_out_of_its_fence(published)
    if heading := LONE_HEADING.match(published.body):
        published.title = one_line(heading["title"])
        _drop(published, heading.end())
    _take_headers(published, is_certain=False)
    _take_out_of_its_fence(published)
    return published


def _between(text: str, headings: list[re.Match[str]]) -> Iterator[Published]:
    line, position = 1, 0
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)], strict=True):
        line += text.count("\n", position, heading.start("heading"))
        position = heading.start("heading")
        body_line = line + text.count("\n", position, heading.end())
        yield Published(line, int(heading["number"]), text[heading.end() : end], body_line)


def _drop(published: Published, characters: int) -> None:
    published.body_line += published.body.count("\n", 0, characters)
    published.body = published.body[characters:]


def _read_headers(published: Published, heading: re.Match[str], cut: Cut) -> None:
    _take_headers(published, is_certain=True)
    published.body = _without_divider(published.body)
    _take_out_of_its_fence(published)


def _take_out_of_its_fence(published: Published) -> None:
    """Chat programs keep a message's indents only within a fence."""
    if found := WHOLLY_FENCED.fullmatch(published.body):
        published.body = published.body[: found.end("words")]
        _drop(published, found.start("words"))


def _take_headers(published: Published, *, is_certain: bool) -> None:
    headers: dict[str, str] = {}
    at = 0
    while header := HEADER.match(published.body, at):
        name = one_line(header["name"])
        if name.lower() in CONDITIONS or (header["value"] is None and name.lower() not in USUAL_HEADERS):
            break
        headers[name] = header["value"] or ""
        at = header.end()
    names = {name.lower() for name in headers}
    if not (is_certain or "title" in names or names <= USUAL_HEADERS):
        return
    _drop(published, at)
    for name, value in headers.items():
        if name.lower() == "title":
            published.title = one_line(value)
        elif value and name.lower() != "id":
            published.headers[name] = one_line(value)


def _without_divider(body: str) -> str:
    """A line of dashes that has a partner closes a quotation."""
    tail = max(0, len(body) - 300)
    found = DIVIDER.search(body, tail)
    if not found or (found[0].strip()[0] in "-=" and re.search(rf"(?m)^{found[0].strip()}$", body[: found.start()])):
        return body
    return body[: found.start()]


def _markdown_headings(text: str) -> list[re.Match[str]]:
    """Those of one level, outside any fence. A bare number counts only where the text says that it lists proposals."""
    found = list(MARKDOWN_HEADING.finditer(text))
    if not found:
        return []
    lines = text.split("\n")
    starts = itertools.accumulate((len(line) + 1 for line in lines), initial=0)
    fenced = {start for start, is_fenced in zip(starts, line_wraps.fenced_lines(lines), strict=False) if is_fenced}
    lists_proposals = bool(BANNER.search(text[: found[0].start()].strip().partition("\n")[0]))
    found = [each for each in found if each.start() not in fenced and (lists_proposals or _says_what_it_heads(each))]
    levels = [
        [each for each in found if each["heading"] == level] for level in sorted({each["heading"] for each in found})
    ]
    return functools.reduce(_the_proposals, levels) if levels else []


def _the_proposals(upper: list[re.Match[str]], lower: list[re.Match[str]]) -> list[re.Match[str]]:
    """Lower headings are the parts of proposals, unless they begin sooner or are too many. Then the upper ones are strays."""
    surplus = len({each["number"] for each in lower if _says_what_it_heads(each)}) - len(upper)
    begin_sooner = lower[0].start() < upper[0].start()
    return lower if surplus > (0 if begin_sooner else MOST_PARTS) else upper


def _says_what_it_heads(heading: re.Match[str]) -> bool:
    return bool(heading.string[heading.end("heading") : heading.start("number")].strip())


def _read_markdown_heading(published: Published, heading: re.Match[str], cut: Cut) -> None:
    title = heading["rest"]
    outcome = OUTCOME.search(title)
    if outcome and (outcome.start() == 0 or outcome[0].lstrip()[0] in "([–—-"):
        title = title[: outcome.start()]
        if outcome[1].lower() not in ("voting", "open"):
            message = (
                f'Proposal {published.number} is marked "{outcome[1]}". If it is brought in, it is voted on again.'
            )
            cut.warnings.append(Remark(published.line, message, heading[0]))
    published.title = one_line(title)
    published.body = _without_divider(ANCHOR.sub("", published.body).rstrip())
    _drop(published, len(published.body) - len(published.body.lstrip("\n")))
    _take_headers(published, is_certain=False)


def _mornington_headings(text: str) -> list[re.Match[str]]:
    ruled = {found.start("heading"): found for found in RULED_HEADING.finditer(text)}
    # Among ruled-off proposals, a paragraph that begins like one is talk about it, unless it has a type too.
    first = next(iter(ruled), len(text))
    bare = {
        found.start(): found
        for found in BARE_HEADING.finditer(text)
        if found.start() < first or parts.KNOWN_TYPE.search(text[found.end() : found.end() + 200].partition("\n")[0])
    }
    return [found for _, found in sorted((bare | ruled).items())]


def _read_morningtons(published: Published, heading: re.Match[str], cut: Cut) -> None:
    published.is_in_morningtons_layout = True
    published.body_line = published.line


def _finish_morningtons(text: str, cut: Cut) -> None:
    """The last ruling closes the ballot, unless it is the border of a table."""
    last = cut.proposals[-1]
    rulings = list(re.finditer(RULING, last.body))
    if rulings and "|" not in last.body[rulings[-1].end() :]:
        last.body, footer = last.body[: rulings[-1].start()], last.body[rulings[-1].end() :]
        footer_lines = _lines(footer, last.line + last.body.count("\n"))
        cut.warnings += left_out(footer_lines, "This comes after the last proposal, and is left out.")
    # Flattened and then wrapped again, its line ends mean nothing.
    if "\n\n" not in text.strip() and RUNS_ON.search(text):
        for each in cut.proposals:
            each.body = each.body.replace("\n", " ")


def _with_banner(front: str) -> Cut:
    cut, line = Cut([]), 1
    for piece in re.split(RULING, ANCHOR.sub("", front)):
        if cut.heading is None and BANNER.search(piece) and len(one_line(piece)) <= limits.LINE_CHARACTERS:
            cut.heading = one_line(piece).lstrip("# ")
        else:
            cut.warnings += left_out(_lines(piece, line), "This comes before the first proposal, and is left out.")
        line += piece.count("\n")
    return cut


def _lines(text: str, first: int) -> list[Line]:
    return [Line(number, words) for number, words in enumerate(text.split("\n"), first)]
