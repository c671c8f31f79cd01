"""Agora's logical rulesets, short and full: ruled-off rules with indented text, under banners.

======================================
Category
--------------------------------------
Rule 101/17 (Power=4)
Title

      Text.
"""

import dataclasses
import re

from games.archive.readers.rulesets import history, labels
from games.archive.readers.rulesets.sections import LOWEST, Section
from games.engine.text.source import Line, indent, one_line, trimmed
from games.rulebook import numbers

HEADER = re.compile(rf" {{0,3}}Rule {numbers.PATTERN}(?:/[0-9.]{{1,9}})?(?>(?: *+\([^()]{{1,60}}\))*)", re.IGNORECASE)
RULED = re.compile(r" {0,3}(?:-{20,}+|={20,}+)")
BANNER_LEVEL = 2


def sections(lines: list[Line]) -> list[Section]:
    found = [Section(Line(0, ""), 0, "")]
    ruled = "-"
    for line in lines:
        if RULED.fullmatch(line.text):
            ruled = line.text[-1]
            continue
        if HEADER.fullmatch(line.text) and (ruled or "/" in line.text):
            found.append(Section(line, LOWEST, line.text, labels.label_of(line.text.strip())))
        elif line.text and ruled == "=":
            found.append(Section(line, BANNER_LEVEL, one_line(line.text)))
        elif line.text and ruled and found[-1].label and not indent(line.text):
            # Ruled off from the rule above, and no rule itself.
            found.append(Section(line, LOWEST + 1, one_line(line.text), aside=True))
        else:
            found[-1].body.append(line)
        ruled = "" if line.text else ruled
    for section in found:
        if section.label:
            _take_title(section, section.label)
    return found


def fits(lines: list[Line]) -> int:
    """How many headers there are, if the text is ruled off or states its revisions."""
    headers = [line.text for line in lines if HEADER.fullmatch(line.text)]
    is_ruled = sum(bool(RULED.fullmatch(line.text)) for line in lines) >= len(headers)
    return len(headers) if is_ruled or all("/" in header for header in headers) else 0


def _take_title(section: Section, label: labels.Label) -> None:
    body = section.body
    end = next((at for at, line in enumerate(body) if not line.text or indent(line.text) > 3), len(body))
    rest = trimmed(body[end:])
    if 0 < end <= 2 and rest and not history.BANNER.fullmatch(rest[0].text):
        section.label = dataclasses.replace(label, title=one_line(" ".join(line.text for line in body[:end])))
        body = rest
    body = trimmed(body)
    if body and indent(body[0].text) > indent(section.source.text):
        # The text is indented, so whatever returns to the margin is about it. Older rulesets have no word to say so.
        margin = indent(section.source.text)
        for at, line in enumerate(body):
            words = line.text.lstrip()
            if words and indent(line.text) <= margin and not history.BANNER.fullmatch(line.text):
                if history.is_event(words) or words.startswith("["):
                    body.insert(at, Line(line.number, "History:" if history.is_event(words) else "Annotations:"))
                    break
            elif history.BANNER.fullmatch(line.text):
                break
    section.body = body
