"""Tells which sections are rules, which are parts of a rule, and which only head a group of them."""

import re
from collections import defaultdict
from collections.abc import Callable

from games.archive.readers.rulesets import history, labels, nesting
from games.archive.readers.rulesets.labels import Label
from games.archive.readers.rulesets.sections import CONTENTS, GENERAL, RULING, ReadRule, Ruleset, Section
from games.engine.text.source import Line, left_out, trimmed

POWER = re.compile(r"[(, ](?:Power|MI) ?=")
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
            add_rule(book, section, label or labels.unnumbered(section.heading), above, as_markdown)
            above += [] if numbered else [section]
        elif heads_others:
            above.append(section)
            groups.append(section)
        else:
            book.warnings += left_out([section.source, *section.body], "This heads no rule's text, and is left out.")
    if powered := [section.source for section in rest if section.label and POWER.search(section.source.text)]:
        book.warnings += left_out(powered, "Rules have no Power here, so the Power in these headings is not kept.")
    if not numbered:
        nesting.keep(book.rules, [section for section in rest if not CONTENTS.fullmatch(section.heading)], sections)
    categories = {rule.category for rule in book.rules}
    for group in groups:
        is_kept = group.heading in categories or GENERAL.fullmatch(group.heading[:200])
        lines = group.body if is_kept else [group.source, *group.body]
        book.warnings += left_out(lines, "This only introduces the rules under it, and is left out.")
    return book


def _with_parts_folded_in(sections: list[Section]) -> list[Section]:
    numbers = defaultdict(set)
    for section in sections:
        if section.label and not re.search("[0-9][a-z]+$", str(section.label.number)):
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
    return not section.label or not re.search(".[.-]", str(section.label.number))


def _is_title(sections: list[Section], numbered: bool) -> bool:
    if not sections or (numbered and sections[0].label) or CONTENTS.fullmatch(sections[0].heading):
        return False
    first, *rest = sections
    if first.level > 1 or labels.mutability_of(first.heading) is not None:
        return False
    return all(section.level > 1 or (numbered and section.label) for section in rest)


def add_rule(
    book: Ruleset, section: Section, label: Label, above: list[Section], as_markdown: Callable[[list[str]], str]
) -> None:
    body = trimmed(section.body)
    while body and (
        not body[-1].text or any(each.fullmatch(body[-1].text) for each in (RULING, NAVIGATION, TIMESTAMP))
    ):
        book.warnings += left_out([body.pop()], "A navigation bar, a footer or a timestamp is left out.")
    own, events, remarks = history.parted(body)
    book.warnings += remarks
    own_mutability, words = _own_words(own)
    text = as_markdown(words)
    if not text:
        book.warnings += left_out([section.source, *section.body], "This heads no rule's text, and is left out.")
        return
    said = [label.mutable, own_mutability, *(labels.mutability_of(group.heading) for group in reversed(above))]
    category = next((group.heading for group in above if not GENERAL.fullmatch(group.heading[:200])), None)
    mutable = next((each for each in said if each is not None), None)
    rule = ReadRule(section.source.number, label.number, label.title, text, label.revision, mutable, category, events)
    rule.heading, rule.anchors = section.heading, section.anchors
    book.rules.append(rule)


def _own_words(body: list[Line]) -> tuple[bool | None, list[str]]:
    """Whether the text opens by saying that it is mutable, and its lines without that or the marks of a quotation."""
    lines = [line.text for line in body]
    if all(line.startswith(">") for line in lines if line):
        lines = [line[1:].removeprefix(" ") for line in lines]
    opening = labels.opening_mutability(lines[0]) if lines else None
    if opening and (opening[1] or any(lines[1:])):
        return opening[0], [opening[1], *lines[1:]]
    return None, lines
