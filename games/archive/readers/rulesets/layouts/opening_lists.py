"""Tells a numbered list that stands above a ruleset from the first of its rules."""

import re

from games.engine.text.source import Line

CHORES = re.compile(
    r"\b(?:to[- ]?dos?|set(?:ting)?[- ]?up|before (?:we|you)|getting started|how to (?:join|start)|check ?list"
    r"|install\w*)\b",
    re.IGNORECASE,
)
RULES = re.compile(r"\brule(?:s|set|book)\b", re.IGNORECASE)
# Where Suber's rules, and most games' since, begin.
USUAL_FIRST = 100


def stands_apart(items: list[Line], above: list[str], between: list[str], next_number: int) -> bool:
    """`above` are the lines before the list, and `between` those from its end to the next number."""
    introduction = " ".join(above[-2:])
    headings = " ".join(filter(_could_be_a_heading, between))
    is_packed = len(items) > 1 and items[-1].number - items[0].number < len(items)
    sentences = sum(item.text.endswith((".", "!", "?")) for item in items)
    are_jottings = is_packed and 2 * sentences <= len(items)
    is_called_rules = bool(above and RULES.search(above[-1]))
    are_chores = bool(CHORES.search(introduction)) and not is_called_rules
    if is_packed and between and next_number in (USUAL_FIRST, USUAL_FIRST + 1) and not is_called_rules:
        return True
    if not headings:
        return next_number >= USUAL_FIRST and (are_chores or are_jottings)
    rules_come_later = bool(RULES.search(headings)) and not is_called_rules
    # "Voting" may head rules 1 to 5, and "Special rules" go on from 10.
    starts_afresh = next_number <= 1 or next_number >= USUAL_FIRST
    return starts_afresh and (are_chores or are_jottings or rules_come_later)


def _could_be_a_heading(text: str) -> bool:
    return text.startswith("#") or (len(text) < 50 and text[-1] not in ".,;" and bool(RULES.search(text)))
