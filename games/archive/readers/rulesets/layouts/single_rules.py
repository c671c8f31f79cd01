"""A file that holds one rule. Its number is in its front matter, its heading or its name."""

import dataclasses
import re
from pathlib import PurePosixPath

from games.archive.readers.rulesets import history, labels, outline
from games.archive.readers.rulesets.labels import Label
from games.archive.readers.rulesets.layouts import front_matter, markdown
from games.archive.readers.rulesets.layouts.front_matter import FrontMatter
from games.archive.readers.rulesets.sections import LOWEST, Ruleset, Section
from games.engine.text import line_wraps
from games.engine.text.source import Line, left_out, trimmed
from games.rulebook import numbers

ENDING = re.compile(r"\.[A-Za-z]{2,8}$")
NAMED = re.compile(
    rf"(?:rules?[-_ ]?|r(?=[0-9])|(?=-?[0-9]))(?:0+(?=[0-9]))?(?P<number>{numbers.PATTERN})(?:[-_ .]++(?P<title>.*))?",
    re.IGNORECASE,
)
OWN_TEXT = re.compile(r"(?:the )?(?:rule|text|rule text):?", re.IGNORECASE)
ABOUT_THE_FILES = re.compile(r"readme|licen[cs]e|contributing|changelog|template", re.IGNORECASE)


def _stem(name: str) -> str:
    return ENDING.sub("", PurePosixPath(name).name)


def is_about_the_files(name: str) -> bool:
    return bool(ABOUT_THE_FILES.fullmatch(_stem(name)))


def label_in(name: str) -> Label:
    """What a name such as `rule-101-hats.md` says."""
    found = NAMED.fullmatch(_stem(name))
    words = re.sub("[-_ ]+", " ", (found["title"] or "") if found else _stem(name)).strip()
    label = labels.unnumbered(words[:1].upper() + words[1:])
    return dataclasses.replace(label, number=numbers.checked(found["number"]) if found else None)


def read(name: str, start: Line, matter: FrontMatter, lines: list[Line]) -> Ruleset:
    book = Ruleset()
    if not matter.fields:
        matter, lines = _bare_fields(lines)
    if matter.is_repealed:
        book.warnings += left_out([*matter.lines, *lines], "This is marked as not in force, and is left out.")
        return book
    heading, body = _headed(book, trimmed([*matter.text, *lines]))
    said = [vars(each) for each in (label_in(name), heading, matter.label)]
    label = Label(**{key: value for each in said for key, value in each.items() if value is not None})
    anchors = [PurePosixPath(name).name, _stem(name)]
    category = matter.value("category", "section", "group")
    above = [Section(start, 1, category)] if category else []
    outline.add_rule(
        book,
        Section(start, LOWEST, label.title or "", label, body, anchors=anchors),
        label,
        above,
        line_wraps.unwrapped_markdown,
    )
    book.warnings += left_out(matter.unused, "These fields have no place here, and are left out.")
    return book


def has_bare_fields(lines: list[Line]) -> bool:
    return bool(_bare_fields(lines)[0].fields)


def _bare_fields(lines: list[Line]) -> tuple[FrontMatter, list[Line]]:
    """Fields at the top count without their rows of dashes, if they number the rule."""
    lines = trimmed(lines)
    matter = front_matter.fields_from(lines, int(bool(lines) and lines[0].text == "---"))
    if len(matter.fields) < 2 or not matter.label.number:
        return FrontMatter(), lines
    return matter, [line for line in lines if line.number > matter.lines[-1].number]


def _headed(book: Ruleset, lines: list[Line]) -> tuple[Label, list[Line]]:
    """What its first line says of it, and the lines of its text."""
    front, *parts = markdown.headed(lines)
    own = next((part for part in parts if OWN_TEXT.fullmatch(part.heading)), None)
    label = Label()
    if parts and not front.has_text and parts[0] is not own:
        front = parts.pop(0)
        label = front.label or labels.unnumbered(front.heading)
    elif lines and (stated := _numbered_line(lines[0])):
        label, rest = stated
        front.body[:1] = [rest]
    body = front.body
    is_kept = True
    for part in parts:
        if own and part.level <= own.level:
            is_kept = part is own or bool(history.BANNER.fullmatch(part.heading))
        if not is_kept:
            book.warnings += left_out([part.source, *part.body], "This stands beside the rule's text, and is left out.")
        else:
            body += part.body if part is own else [part.source, *part.body]
    return label, body


def _numbered_line(line: Line) -> tuple[Label, Line] | None:
    """As "Rule 101: Hats" or "101. Hats are worn.", though not a list's "1."."""
    bold = markdown.cut_at_bold_numbers(Section(line, 0, "", body=[line]))[-1]
    if bold.label and bold.label.number != "1":
        return bold.label, bold.body[0]
    words = markdown.plain(line.text)
    found, label = labels.NUMBER.match(words), labels.label_of(words)
    if not (found and label) or not (found["word"] or re.match(r"[0-9.]{2,}[a-z]?[.:)]", words)):
        return None
    if (label.title or "")[:1].islower():
        return None
    if len(words) < 80 and not (label.title and words.endswith(".")):
        return label, Line(line.number, "")
    rest = line.text.partition(found["number"])[2].lstrip("*_ .:)-–—")
    return Label(label.number), Line(line.number, rest)
