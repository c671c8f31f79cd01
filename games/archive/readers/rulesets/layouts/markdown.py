"""Markdown: a rule is a heading, with a number or without, or a paragraph that begins with a bold or linked number."""

import dataclasses
import html
import re
from collections import Counter

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.history import LINK
from games.archive.readers.rulesets.sections import GENERAL, LOWEST, Section
from games.engine.text import line_wraps
from games.engine.text.source import Line, one_line

HASHES = re.compile(r" {0,3}(#{1,6})(?: |(?=Rule |[0-9]{3}\b.{0,60}$))")
UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+)")
BOLD = re.compile(r"(?:[-*+] )? ?(\*\*|__)(?P<label>[^*_]{1,200})\1(?P<rest>.*)")
# A link within the page is a line of its contents, and one that a sentence runs on from is a citation.
LINKED = re.compile(
    r"(?:[-*+] )? ?(\*\*|)\[(?P<label>[^\[\]]{1,200})\]\((?!#)[^()]{0,500}\)\1(?P<rest>(?! ?[a-z,']).*)"
)
ANCHOR = re.compile(r"""(?:<a |<span )[^<>]{0,100}?\b(?:name|id)=["']?([\w.-]{1,100})|\{#([\w-]{1,100})\}""")
EMPHASISED = re.compile(r"(\*{1,2}|_{1,2})([^*_]{1,200})\1")
BRACKETED = re.compile(r"(?:\[[^\[\]]{1,80}\][ ,]*+){1,8}$")
TAG = re.compile(r"</?(?:a|span|b|i|em|strong|small|sup)\b[^<>]{0,200}>|\{#[\w-]{1,100}\}")


def headed(lines: list[Line]) -> list[Section]:
    """Cut at its headings alone."""
    found = [Section(Line(0, ""), 0, "")]
    fenced = line_wraps.fenced_lines([line.text for line in lines])
    for line, in_fence in zip(lines, fenced, strict=True):
        body = found[-1].body
        if not in_fence and (hashes := HASHES.match(line.text)):
            found.append(_section(line, len(hashes[1]), line.text[hashes.end() :].rstrip("#")))
        elif not in_fence and UNDERLINE.fullmatch(line.text) and _ends_in_heading(body):
            words, level = body.pop(), 1 if "=" in line.text else 2
            found.append(_section(Line(words.number, f"{'#' * level} {words.text.strip()}"), level, words.text))
        else:
            body.append(line)
    numbered = Counter(section.level for section in found if section.label)
    for section in found:
        if section.label and section.label.is_doubtful and numbered[section.level] == 1:
            section.label = None
        elif not section.label and numbered[section.level] and not GENERAL.fullmatch(section.heading[:200]):
            section.label = labels.roman_label_of(section.heading) if section.has_text else None
    return found


def sections(lines: list[Line]) -> list[Section]:
    found = headed(lines)
    finer = [piece for section in found for piece in cut_at_bold_numbers(section)]
    bold = [section.label.number for section in finer if section.label and section.level == LOWEST]
    headed_rules = sum(bool(section.label) and section.has_text for section in found)
    # Bold numbers that start again in each section, or count from 1 within a numbered rule, are the steps of a list.
    are_steps = len(set(bold)) <= 0.8 * len(bold) or (headed_rules and bold[0] == "1")
    return found if are_steps or len(bold) <= headed_rules else finer


def plain(heading: str) -> str:
    words = EMPHASISED.sub(_unless_inside_a_word, LINK.sub(r"\1", TAG.sub("", heading)))
    return one_line(html.unescape(re.sub(r"\\([^\w\s])", r"\1", words)))


def _unless_inside_a_word(found: re.Match[str]) -> str:
    return found[0] if found.string[found.start() - 1 : found.start()].isalnum() else found[2]


def _section(line: Line, level: int, heading: str) -> Section:
    words = plain(heading)
    anchors = [name or braced for name, braced in ANCHOR.findall(heading)]
    return Section(line, level, words, labels.label_of(words), anchors=anchors)


def _ends_in_heading(body: list[Line]) -> bool:
    """A sentence or a paragraph over a row of dashes is only ruled off from what follows."""
    if not body or not body[-1].text or (len(body) > 1 and body[-2].text and not UNDERLINE.fullmatch(body[-2].text)):
        return False
    words = body[-1].text
    return len(words) <= 100 and not UNDERLINE.fullmatch(words) and not (words.endswith(".") and words.count(" ") > 3)


def cut_at_bold_numbers(section: Section) -> list[Section]:
    starts = _bold_starts(section.body)
    first = next((at for at, bold in starts.items() if labels.label_of(plain(bold["label"]))), 0)
    found = [dataclasses.replace(section, body=[])]
    for at, line in enumerate(section.body):
        bold = starts.get(at)
        # A Roman number heads a rule above the first of the usual kind, and an item anywhere else.
        if bold and (labels.label_of(plain(bold["label"])) or at < first):
            found.append(_bold_section(line, bold))
        else:
            found[-1].body.append(line)
    return found


def _bold_starts(lines: list[Line]) -> dict[int, re.Match[str]]:
    """By position, the paragraphs that begin with a number."""
    fenced = line_wraps.fenced_lines([line.text for line in lines])
    starts = {}
    before = ""
    for at, (line, in_fence) in enumerate(zip(lines, fenced, strict=True)):
        bold = None if in_fence or before[-1:].isalpha() else BOLD.fullmatch(line.text) or LINKED.fullmatch(line.text)
        if bold and _label_of(plain(bold["label"])) and not _is_a_quantity(bold):
            starts[at] = bold
        before = "" if bold else line.text
    return starts


def _label_of(heading: str) -> labels.Label | None:
    return labels.label_of(heading) or labels.roman_label_of(heading)


def _is_a_quantity(bold: re.Match[str]) -> bool:
    """As in "**10 points** go to the winner"."""
    return bool(re.fullmatch(r"-?[0-9][0-9d-]*(?: [a-z].*)?", bold["label"]) and re.match(r" ?[a-z]", bold["rest"]))


def _bold_section(line: Line, bold: re.Match[str]) -> Section:
    heading, rest = plain(bold["label"]), bold["rest"].lstrip(" .:-–—")
    for form in (labels.TRAITS, EMPHASISED, labels.TRAITS, EMPHASISED, BRACKETED):
        found = form.match(rest)
        after = rest[found.end() :].lstrip(" .:-–—") if found else ""
        if not found or after[:1].islower():
            continue
        words = plain(found[0])
        said = labels.unnumbered(words)
        if said.mutable is not None and not said.title:
            heading, rest = f"{heading} ({'mutable' if said.mutable else 'immutable'})", after
        elif form is labels.TRAITS or not (_label_of(heading) or said).title:
            heading, rest = f"{heading} {_tags(words) if form is BRACKETED else words}", after
    return Section(line, LOWEST, heading, _label_of(heading), [Line(line.number, rest)])


def _tags(bracketed: str) -> str:
    return ", ".join(re.findall(r"\[([^\[\]]+)\]", bracketed))
