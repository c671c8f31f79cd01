"""Links from one rule to another, which led to a heading of the old page or to a neighbouring file."""

import re
from urllib.parse import unquote

from games.archive.readers.rulesets.sections import ReadRule

LINK = re.compile(r"(?<=\]\()(?![a-z]{1,10}:|//)(?P<file>[^()#\s]{0,300})(?:#(?P<anchor>[^()\s]{1,300}))?(?=[) ])")


def folded(anchor: str) -> str:
    """Each site makes an anchor of a heading in its own way, but all keep its letters and figures."""
    return re.sub(r"[\W_]", "", unquote(anchor).casefold())


def targets(rules: list[ReadRule], numbers: list[str]) -> dict[str, str]:
    """The number by anchor. As in a browser, a name that was given outranks a heading's words, and the first a later."""
    found: dict[str, str] = {}
    for rule, number in zip(rules, numbers, strict=True):
        for anchor in rule.anchors:
            found.setdefault(folded(anchor), number)
    for rule, number in zip(rules, numbers, strict=True):
        found.setdefault(folded(rule.heading), number)
    found.pop("", None)
    return found


def relinked(text: str, numbers: dict[str, str]) -> str:
    """Such a link becomes `#rule-5.4`, which leads to that rule of whichever game holds the text."""

    def target(link: re.Match[str]) -> str:
        number = numbers.get(folded(link["file"].rpartition("/")[2] or link["anchor"] or ""))
        return f"#rule-{number}" if number else link[0]

    return LINK.sub(target, text)
