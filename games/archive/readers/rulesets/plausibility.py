"""Whether what was read is a ruleset at all. Any text with headings can be cut into rules."""

import re

from games.archive.readers.rulesets.sections import ReadRule
from games.engine.text.source import Line
from games.rulebook import numbers

SENTENCE_END = re.compile(r"\w[.!?][\"”')*]*+(?:\s|$)")
OF_A_GAME = re.compile(r"\b(?:player|member|rule|vot[ei]|propos|game|point|turn|judge|shall|must|may\b)", re.IGNORECASE)
OF_A_PROGRAM = re.compile(
    r"install(?:ing|ation)?|usage|licen[cs]e|contributing|requirements|dependencies|building|running|configuration"
    r"|getting (?:help|started)|features|changelog|development|deployment|testing",
    re.IGNORECASE,
)
CALLED_A_RULE = re.compile(r"\W*+(?:rule\b|§)", re.IGNORECASE)


def could_be_rules(rules: list[ReadRule]) -> bool:
    """A program's comments look like headings, and a shopping list like numbered rules. Neither has sentences."""
    in_sentences = sum(bool(SENTENCE_END.search(rule.text)) for rule in rules)
    return 4 * in_sentences >= len(rules) > 0 or any(rule.number and rule.title for rule in rules)


def doubt_about(rules: list[ReadRule], lines: list[Line]) -> str:
    """Empty if there is none."""
    reason = _reason(rules, lines)
    return reason and f"This hardly looks like a ruleset: {reason}. Check that it is the right text."


def _reason(rules: list[ReadRule], lines: list[Line]) -> str:
    kept = sum(len(rule.text) + sum(len(event.text) for event in rule.history) for rule in rules)
    if 5 * kept < sum(len(line.text.strip()) for line in lines) > 2_000:
        return "most of it belongs to no rule"
    if 2 * sum(_says_it_is_a_rule(rule, lines[rule.line - 1]) for rule in rules) > len(rules):
        return ""
    if 4 * sum(bool(OF_A_PROGRAM.fullmatch(rule.title or "")) for rule in rules) > len(rules):
        return "its headings are those of a program's manual"
    if 3 * sum(bool(OF_A_GAME.search(rule.text)) for rule in rules) < len(rules):
        return "few of its parts speak of players, rules or votes"
    return ""


def _says_it_is_a_rule(rule: ReadRule, heading: Line) -> bool:
    if rule.mutable is not None or rule.revision is not None or CALLED_A_RULE.match(heading.text):
        return True
    return 100 < numbers.whole(rule.number or "0") < 1900
