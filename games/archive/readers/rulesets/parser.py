"""Reads a ruleset in whichever layout it has."""

import dataclasses
import re
from typing import Any

from games.archive.readers import line_wraps
from games.archive.readers.ballots.parser import is_ballot
from games.archive.readers.rulesets import agora, flattened, markdown, mediawiki, numbered, outline, revisioned
from games.archive.readers.rulesets.outline import ReadRule, Ruleset
from games.archive.readers.source import Line, Remark, Unreadable, cleaned, lines_of
from games.engine import limits

SENTENCE_END = re.compile(r"\w[.!?][\"”')*]*+(?:\s|$)")


def read_rules(text: str) -> Ruleset:
    """Raises Unreadable."""
    text = cleaned(text)
    if is_ballot(text):
        raise Unreadable("This is a list of proposals, not a ruleset.")
    lines = lines_of(text)
    cut = flattened.unflattened(lines)
    book = _in_its_layout(cut or lines)
    if not _are_rules(book.rules):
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
    if cut:
        at = next(line.number for line in lines if line.text)
        book.warnings = [Remark(at, flattened.WARNING), *(dataclasses.replace(each, line=at) for each in book.warnings)]
    return book


def as_json(book: Ruleset) -> dict[str, Any]:
    written = dataclasses.asdict(book)
    for rule in written["rules"]:
        del rule["line"]
        for event in rule["history"]:
            event["date"] = event["date"] and event["date"].isoformat()
    return written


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


def _are_rules(rules: list[ReadRule]) -> bool:
    """A program's comments look like headings, and a shopping list like numbered rules. Neither has sentences."""
    return 4 * sum(bool(SENTENCE_END.search(rule.text)) for rule in rules) >= len(rules) > 0 or any(
        rule.number and rule.title for rule in rules
    )


def _keep_what_fits(book: Ruleset) -> None:
    kept: dict[str | int, ReadRule] = {}
    for at, rule in enumerate(book.rules):
        if len(rule.text) > limits.POST_CHARACTERS:
            raise Unreadable(
                f"The rule on line {rule.line} has {len(rule.text):,} characters, and a rule can have "
                f"{limits.POST_CHARACTERS:,} at the most."
            )
        rule.title, rule.category = (_shortened(book, rule, words) for words in (rule.title, rule.category))
        rival = kept.setdefault(rule.number or at, rule)
        if rival is not rule:
            lost, kept[rule.number or at] = sorted((rule, rival), key=lambda each: each.revision or 0)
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
