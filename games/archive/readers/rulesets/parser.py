"""Reads a ruleset in whichever layout it has."""

import dataclasses
from typing import Any

from games.archive.readers import bundles
from games.archive.readers.rulesets import outline, plausibility
from games.archive.readers.rulesets.layouts import (
    agora,
    flattened,
    front_matter,
    markdown,
    mediawiki,
    numbered,
    rare,
    revisioned,
    single_rules,
)
from games.archive.readers.rulesets.layouts.front_matter import FrontMatter
from games.archive.readers.rulesets.sections import ReadRule, Ruleset
from games.engine import limits
from games.engine.text import line_wraps
from games.engine.text.source import Line, Remark, Unreadable, cleaned, left_out, lines_of
from games.proposals.reader.layouts import is_ballot


def read_rules(text: str) -> Ruleset:
    """Raises Unreadable."""
    text = cleaned(text)
    if is_ballot(text):
        raise Unreadable("This is a list of proposals, not a ruleset.")
    lines = lines_of(text)
    cut = flattened.unflattened(lines)
    book = _in_its_files(cut or lines)
    if not plausibility.could_be_rules(book.rules):
        raise Unreadable(
            "This does not look like a ruleset: no rules were found. Each needs a heading or a number, such as "
            '"Rule 101/0", "101." or "## Voting", and then its text.'
        )
    _keep_what_fits(book)
    if len(book.rules) > limits.READ_RULES:
        raise Unreadable(f"This has {len(book.rules):,} rules, and can have {limits.READ_RULES:,} at the most.")
    if len(book.warnings) > limits.READ_WARNINGS:
        raise Unreadable(f"This does not look like a ruleset: {len(book.warnings):,} pieces of it belong to no rule.")
    book.warnings.sort()
    book.doubt = plausibility.doubt_about(book.rules, cut or lines)
    if book.doubt:
        book.warnings.insert(0, Remark(1, book.doubt))
    if cut:
        at = next(line.number for line in lines if line.text)
        book.warnings = [Remark(at, flattened.WARNING), *(dataclasses.replace(each, line=at) for each in book.warnings)]
    return book


def as_json(book: Ruleset) -> dict[str, Any]:
    written = dataclasses.asdict(book)
    del written["doubt"]
    for rule in written["rules"]:
        del rule["line"], rule["heading"], rule["anchors"], rule["place"]
        for event in rule["history"]:
            event["date"] = event["date"] and event["date"].isoformat()
    return written


def _in_its_files(lines: list[Line]) -> Ruleset:
    book = Ruleset()
    files = bundles.files_in(lines)
    if len(files) > limits.READ_RULES:
        raise Unreadable(f"This has {len(files):,} files, and can have {limits.READ_RULES:,} rules at the most.")
    for file in files:
        if len(files) > 1 and single_rules.is_about_the_files(file.name):
            book.warnings += left_out(
                [file.mark, *file.lines], "By its name, this file holds no rule, and is left out."
            )
            continue
        for matter, body in front_matter.cut(file.lines):
            read = _in_one_file(file, matter, body)
            for rule in read.rules:
                # Each file's outline counts from 1.
                rule.place = rule.place and (rule.place[0] + file.mark.number - 1, *rule.place[1:])
            book.rules += read.rules
            book.warnings += read.warnings
    return book


def _in_one_file(file: bundles.File, matter: FrontMatter, body: list[Line]) -> Ruleset:
    start = matter.lines[0] if matter.lines else file.mark
    if single_rules.has_bare_fields(body):
        return single_rules.read(file.name, start, matter, body)
    book = _in_its_layout(body)
    own_number = matter.label.number or single_rules.label_in(file.name).number
    if (file.name or own_number) and not _are_several(book.rules, own_number, is_described=bool(matter.label.number)):
        return single_rules.read(file.name, start, matter, body)
    found_nothing = len(book.rules) < 2 and not any(rule.number for rule in book.rules)
    if found_nothing and (rewritten := rare.from_a_table(body) or rare.from_roman_paragraphs(body)):
        book = _in_its_layout(rewritten)
    if len(book.rules) == 1:
        book.rules[0].anchors.append(file.name.rpartition("/")[2])
    book.warnings += left_out(matter.lines, "This front matter is no one rule's, and is left out.")
    return book


def _are_several(rules: list[ReadRule], own_number: str | None, *, is_described: bool) -> bool:
    """Whether a file is laid out as a ruleset is, rather than as one rule with lists or parts.

    `is_described` says that its front matter gave `own_number`, which only a whole ruleset then outweighs.
    """
    stated = [rule.number for rule in rules if rule.number]
    if not stated or stated[0].startswith(f"{own_number}."):
        return False
    if is_described:
        return len(stated) > 1 and stated[0] not in ("1", own_number)
    has_sub_rules = own_number == "1" and "1.1" in stated
    if stated[0] == "1" and not has_sub_rules:
        return not own_number and sum(bool(rule.title) for rule in rules) > 1 and len(stated) > 1
    return len(stated) > 1 or rules[0].revision is not None


def _in_its_layout(lines: list[Line]) -> Ruleset:
    sections = markdown.sections(lines)
    plain = max((revisioned, agora), key=lambda layout: layout.fits(lines))
    if (
        plain.fits(lines)
        > sum(section.source.text.startswith(("#", "*")) and bool(section.label) for section in sections) / 2
    ):
        return outline.assembled(plain.sections(lines), line_wraps.unwrapped)
    remarks: list[Remark] = []
    # A wiki's numbered lists look like Markdown's top headings, so those are not counted against it.
    if mediawiki.fits(lines) > sum(section.level > 1 for section in sections):
        lines, remarks = mediawiki.as_markdown(lines)
        sections = markdown.sections(lines)
    if not outline.is_numbered(sections) and (listed := numbered.sections(markdown.headed(lines))):
        book = outline.assembled(listed, line_wraps.unwrapped)
    else:
        book = outline.assembled(sections, line_wraps.unwrapped_markdown)
    book.warnings += remarks
    return book


def _keep_what_fits(book: Ruleset) -> None:
    kept: dict[str | int, ReadRule] = {}
    for at, rule in enumerate(book.rules):
        if len(rule.text) > limits.POST_CHARACTERS:
            raise Unreadable(
                f"The rule on line {rule.line} has {len(rule.text):,} characters, and a rule can have "
                f"{limits.POST_CHARACTERS:,} at the most."
            )
        rule.title, rule.category = (_shortened(book, rule, words) for words in (rule.title, rule.category))
        key = rule.number.lower() if rule.number else at
        rival = kept.setdefault(key, rule)
        if rival is not rule:
            lost, kept[key] = sorted((rule, rival), key=lambda each: each.revision or 0)
            message = (
                f"Rule {rule.number} comes more than once. The first with the highest revision is kept, and not this."
            )
            book.warnings.append(Remark(lost.line, message, lost.text))
    book.rules = list(kept.values())


def _shortened(book: Ruleset, rule: ReadRule, heading: str | None) -> str | None:
    if heading is None or len(heading) <= limits.LINE_CHARACTERS:
        return heading
    book.warnings.append(Remark(rule.line, f"A heading is cut to {limits.LINE_CHARACTERS} characters.", heading))
    return heading[: limits.LINE_CHARACTERS]
