"""Tells which sections are rules, which are parts of a rule, and which only head a group of them."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from games.archive.readers.rulesets import history, labels
from games.archive.readers.rulesets.labels import Label
from games.archive.readers.source import Line, Remark, left_out, trimmed

# Below every heading: the level of a rule that begins with a bare or bold number.
LOWEST = 7
CONTENTS = re.compile(
    r"(?:table of )?contents:?|index(?: of rules)?:?|navigation|player list|(?:list of|current) players", re.IGNORECASE
)
POWER = re.compile(r"[(, ](?:Power|MI) ?=")
RULING = re.compile(r" *+(?>(?:[-=*_~] ?){3,})")
NAVIGATION = re.compile(
    r" *+(?:(?>(?:\[[^\[\]]{1,40}\](?:\([^()]{0,200}\))?[ |·]*+){3,})|\[?(?:back|return) to (?:the )?(?:top|index)\b.{0,40}"
    r"|end of (?:the )?[\w ]{0,30}rules(?:et)?\.?)",
    re.IGNORECASE,
)
TIMESTAMP = re.compile(
    r"[ *_]*+(?:(?:this page was )?(?:last (?:updated|modified|edited|changed)|generated (?:on|at|by))\b(?=.{0,40}[0-9]).{0,80}"
    r"|(?:(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b|[0-9 ,./-]){6,30}"
    r"T?[0-9]{2}:[0-9]{2}[-+:0-9A-Z ]{0,20})",
    re.IGNORECASE,
)
GENERAL = re.compile(
    r"(?:[IVX]+\. )?(?:(?:the|initial|current|mutable|immutable|rules?|ruleset)\b ?)+(?:\(.*\))?:?", re.IGNORECASE
)


@dataclass
class Section:
    """A heading with the lines under it. What comes before the first heading is a section of level 0."""

    source: Line
    level: int
    heading: str
    label: Label | None = None
    body: list[Line] = field(default_factory=list)
    # The layout knows that it is neither a rule nor a group of them.
    aside: bool = False

    @property
    def has_text(self) -> bool:
        return any(line.text and not RULING.fullmatch(line.text) for line in self.body)


@dataclass
class ReadRule:
    line: int
    number: str | None
    title: str | None
    text: str
    revision: int | None
    mutable: bool | None
    category: str | None
    history: list[history.Event]


@dataclass
class Ruleset:
    rules: list[ReadRule] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


def is_numbered(sections: list[Section]) -> bool:
    """Whether numbers mark the rules. One heading that happens to begin with a figure does not make it so."""
    numbered, others, inside = 0, 0, None
    for section in sections[1:]:
        if section.label:
            numbered, inside = numbered + 1, section.level
        elif inside is None or section.level <= inside:
            others, inside = others + section.has_text, None
    return numbered > 0 and 2 * numbered >= others


def assembled(sections: list[Section], as_markdown: Callable[[list[str]], str]) -> Ruleset:
    front, *rest = (section for section in sections if not section.aside)
    book = Ruleset(warnings=left_out(front.body, "This comes before the first rule, and is left out."))
    for section in sections:
        if section.aside:
            book.warnings += left_out([section.source, *section.body], "This belongs to no rule, and is left out.")
    if numbered := is_numbered(sections):
        rest = _with_parts_folded_in(rest)
    if _is_title(rest, numbered):
        title, *rest = rest
        book.warnings += left_out([title.source, *title.body], "The title and introduction are left out.")
    rule_levels = {section.level for section in rest if section.label}
    above: list[Section] = []
    groups: list[Section] = []
    for section, following in zip(rest, [*rest[1:], None], strict=False):
        while above and above[-1].level >= section.level:
            above.pop()
        heads_others = following is not None and following.level > section.level
        label = section.label if numbered else None
        is_rule = label or not numbered or (section.level in rule_levels and book.rules and not heads_others)
        if CONTENTS.fullmatch(section.heading) and not label:
            book.warnings += left_out([section.source, *section.body], "A list of contents or players is left out.")
        elif is_rule and section.has_text:
            under = above or ([section] if heads_others and not numbered else [])
            _add_rule(book, section, label or labels.unnumbered(section.heading), under, as_markdown)
            above += [] if numbered else [section]
        elif heads_others:
            above.append(section)
            groups.append(section)
        else:
            book.warnings += left_out([section.source, *section.body], "This heads no rule's text, and is left out.")
    if powered := [section.source for section in rest if section.label and POWER.search(section.source.text)]:
        book.warnings += left_out(powered, "Rules have no Power here, so the Power in these headings is not kept.")
    categories = {rule.category for rule in book.rules}
    for group in groups:
        is_kept = group.heading in categories or GENERAL.fullmatch(group.heading[:200])
        lines = group.body if is_kept else [group.source, *group.body]
        book.warnings += left_out(lines, "This only introduces the rules under it, and is left out.")
    return book


def _with_parts_folded_in(sections: list[Section]) -> list[Section]:
    numbers = defaultdict(set)
    for section in sections:
        if section.label and str(section.label.number)[-1].isdigit():
            numbers[section.level].add(section.label.number)
    usual = min(numbers, key=lambda level: (-len(numbers[level]), level), default=0)
    kept: list[Section] = []
    for section in sections:
        if kept and _is_part(section, kept[-1], usual):
            kept[-1].body += [section.source, *section.body]
        else:
            kept.append(section)
    return kept


def _is_part(section: Section, rule: Section, usual: int) -> bool:
    if not rule.label or section.level <= max(rule.level, usual):
        return False
    # 1.4 under 1 is a rule of its own. 307b under 307 is not, nor is a step that is numbered 1.
    return not section.label or "." not in str(section.label.number)


def _is_title(sections: list[Section], numbered: bool) -> bool:
    if not sections or (numbered and sections[0].label) or CONTENTS.fullmatch(sections[0].heading):
        return False
    first, *rest = sections
    if first.level > 1 or labels.mutability_of(first.heading) is not None:
        return False
    return all(section.level > 1 or (numbered and section.label) for section in rest)


def _add_rule(
    book: Ruleset, section: Section, label: Label, above: list[Section], as_markdown: Callable[[list[str]], str]
) -> None:
    body = trimmed(section.body)
    while body and (
        not body[-1].text or any(each.fullmatch(body[-1].text) for each in (RULING, NAVIGATION, TIMESTAMP))
    ):
        book.warnings += left_out([body.pop()], "A navigation bar, a footer or a timestamp is left out.")
    own, events, remarks = history.parted(body)
    book.warnings += remarks
    text = as_markdown([line.text for line in own])
    if not text:
        book.warnings += left_out([section.source, *section.body], "This heads no rule's text, and is left out.")
        return
    said = [label.mutable, *(labels.mutability_of(group.heading) for group in reversed(above))]
    category = next((group.heading for group in above if not GENERAL.fullmatch(group.heading[:200])), None)
    mutable = next((each for each in said if each is not None), None)
    book.rules.append(
        ReadRule(section.source.number, label.number, label.title, text, label.revision, mutable, category, events)
    )
