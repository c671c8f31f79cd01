"""Links from one rule to another, which led to a heading of the old page or to a neighbouring file, or cited a tag."""

import re
from collections import defaultdict
from urllib.parse import unquote

from games.archive.readers.rulesets.sections import ReadRule
from games.engine import limits
from games.engine.text import markup

LINK = re.compile(r"(?<=\]\()(?![a-z]{1,10}:|//)(?P<file>[^()#\s]{0,300})(?:#(?P<anchor>[^()\s]{1,300}))?(?=[) ])")
TAG = r"%[^\W\d_](?:[\w-]{0,78}[^\W_])?(?![\w%])"
# The first three ways match code, links and addresses, so that no tag is found within one.
REFERENCE = re.compile(
    r"(?<!`)(?P<ticks>`{1,3})(?!`)(?s:.{1,1000}?)(?<!`)(?P=ticks)(?!`)"
    r"|\[[^\[\]]{0,300}\]\([^()]{0,500}\)"
    r"|(?:https?://|www\.)\S++"
    rf"|(?<![\\!])\[(?P<bracketed>{TAG})\]"
    rf"|(?<![\w%/\\])(?P<bare>{TAG})"
)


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


def tags(rules: list[ReadRule], numbers: list[str]) -> dict[str, str]:
    """The number by tag: a name that a heading was given, or else its words. One that two rules share is left out."""
    named: dict[str, set[str]] = defaultdict(set)
    headed: dict[str, set[str]] = defaultdict(set)
    for rule, number in zip(rules, numbers, strict=True):
        headed[folded(rule.heading)].add(number)
        for anchor in rule.anchors:
            named[folded(anchor)].add(number)
    return {tag: min(found) for tag, found in (headed | named).items() if len(found) == 1}


def with_tags_linked(text: str, numbers: dict[str, str]) -> str:
    """`%hats` and `[%hats]` become `[%hats](#rule-5.4)`, unless the links would make the text too long for a rule."""
    if not re.search(TAG, text):
        return text
    code = _lines_of_code(text)

    def link(found: re.Match[str]) -> str:
        tag = found["bracketed"] or found["bare"]
        number = numbers.get(folded(tag[1:])) if tag else None
        if not number or text.count("\n", 0, found.start()) in code:
            return found[0]
        return f"[{tag}](#rule-{number})"

    linked = REFERENCE.sub(link, text)
    return linked if len(linked) <= limits.POST_CHARACTERS else text


def _lines_of_code(text: str) -> set[int]:
    lines: set[int] = set()
    for token in markup.parsed(text):
        if token.type in ("fence", "code_block"):
            # A text with too many marks to parse is all one block, which has no map.
            first, end = token.map or (0, text.count("\n") + 1)
            lines.update(range(first, end))
    return lines
