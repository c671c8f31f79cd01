"""Markdown: a rule is a heading, with a number or without, or a paragraph that begins with a bold number."""

import dataclasses
import html
import re

from games.archive.readers import line_wraps
from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.history import LINK
from games.archive.readers.rulesets.outline import LOWEST, Section
from games.archive.readers.source import Line, one_line

HASHES = re.compile(r" {0,3}(#{1,6})(?: |(?=Rule |[0-9]{3}\b.{0,60}$))")
UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+)")
BOLD = re.compile(r"(?:[-*+] )? ?(\*\*|__)(?P<label>[^*_]{1,200})\1(?P<rest>.*)")
EMPHASISED = re.compile(r"(\*{1,2}|_{1,2})([^*_]{1,200})\1")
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
    return found


def sections(lines: list[Line]) -> list[Section]:
    found = headed(lines)
    finer = [piece for section in found for piece in _cut_at_bold_numbers(section)]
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
    return Section(line, level, words, labels.label_of(words))


def _ends_in_heading(body: list[Line]) -> bool:
    """A sentence or a paragraph over a row of dashes is only ruled off from what follows."""
    if not body or not body[-1].text or (len(body) > 1 and body[-2].text and not UNDERLINE.fullmatch(body[-2].text)):
        return False
    words = body[-1].text
    return len(words) <= 100 and not UNDERLINE.fullmatch(words) and not (words.endswith(".") and words.count(" ") > 3)


def _cut_at_bold_numbers(section: Section) -> list[Section]:
    found = [dataclasses.replace(section, body=[])]
    fenced = line_wraps.fenced_lines([line.text for line in section.body])
    before = ""
    for line, in_fence in zip(section.body, fenced, strict=True):
        bold = None if in_fence or before[-1:].isalpha() else BOLD.fullmatch(line.text)
        label = bold and labels.label_of(bold["label"])
        if bold and label and not _is_a_quantity(bold):
            found.append(_bold_section(line, bold))
        else:
            found[-1].body.append(line)
        before = "" if bold else line.text
    return found


def _is_a_quantity(bold: re.Match[str]) -> bool:
    """As in "**10 points** go to the winner"."""
    return bool(re.fullmatch(r"[0-9]+(?: [a-z].*)?", bold["label"]) and re.match(r" ?[a-z]", bold["rest"]))


def _bold_section(line: Line, bold: re.Match[str]) -> Section:
    heading, rest = bold["label"], bold["rest"].lstrip(" .:-–—")
    for form in (labels.TRAITS, EMPHASISED, labels.TRAITS):
        found = form.match(rest)
        after = rest[found.end() :].lstrip(" .:-–—") if found else ""
        if found and not after[:1].islower():
            heading, rest = f"{heading} {plain(found[0])}", after
    return Section(line, LOWEST, heading, labels.label_of(heading), [Line(line.number, rest)])
