"""Plain numbered rules: `7a. Judge.` over its text, or Suber's `101. All players must…` with no title."""

import dataclasses
import re
from collections import defaultdict
from dataclasses import dataclass

from games.archive.readers.rulesets import labels
from games.archive.readers.rulesets.labels import Label
from games.archive.readers.rulesets.layouts import opening_lists
from games.archive.readers.rulesets.sections import CONTENTS, LOWEST, Section
from games.engine.text.source import Line, indent, one_line
from games.rulebook import numbers

START = re.compile(
    rf" *+(?P<word>(?i:rule) #?|§ ?|#)?(?P<number>(?(word){numbers.PATTERN}|{labels.BARE}))(?:/[0-9]{{1,6}})?"
    r"(?P<mark>[.):]| [-–—:]|)(?: ++(?P<rest>.*))?"
)
GROUP = re.compile(r" *+(?:[IVX]{1,5}\. )?(?:[A-Z][\w-]* ){1,3}(?i:rules):?")
LONGEST_TITLE = 80


@dataclass
class Start:
    """A line that may begin a rule."""

    line: Line
    number: str
    style: str
    rest: str
    before: str
    after: str

    @property
    def whole(self) -> int:
        return numbers.whole(self.number)

    @property
    def looks_titled(self) -> bool:
        if not 0 < len(self.rest) <= LONGEST_TITLE or self.rest.count(" ") > 9 or self.rest[-1] in ",;:":
            return False
        return not self.after or (len(self.rest) < 50 and not self.after.lstrip()[0].islower())

    @property
    def shape(self) -> tuple[int, bool, bool]:
        return indent(self.line.text), not self.before, self.looks_titled


def sections(headed: list[Section]) -> list[Section] | None:
    """Cuts further what has been cut at its headings. None if its numbers are only lists within the sections."""
    every_start = [_starts(section.body) if not CONTENTS.fullmatch(section.heading) else [] for section in headed]
    starts = _without_opening_list(headed, every_start)
    chosen = {start.line.number: start for start in _rules_among([start for each in starts for start in each])}
    holding = [any(start.line.number in chosen for start in each) for each in starts]
    sizes = [sum(len(line.text) for line in section.body) for section in headed]
    # However long an opening list is, it does not count against the rules.
    sizes = [0 if had and not has else size for size, had, has in zip(sizes, every_start, starts, strict=True)]
    restarts = sum(each[0].number == "1" for each in starts if each)
    if (
        not chosen
        or restarts > 1
        or sum(size for size, holds in zip(sizes, holding, strict=True) if holds) < sum(sizes) * 0.6
    ):
        return None
    found = [piece for section in headed for piece in _cut(section, chosen)]
    rules = [(section, chosen[section.source.number]) for section in found if section.level == LOWEST]
    titled = sum(start.looks_titled and section.has_text for section, start in rules) > len(rules) / 2
    for section, start in rules:
        _label(section, start, titled)
    return found


def _starts(lines: list[Line]) -> list[Start]:
    texts = ["", *(line.text for line in lines), ""]
    starts = []
    for at, line in enumerate(lines):
        if not (found := START.fullmatch(line.text)):
            continue
        rest, marked = found["rest"] or "", bool(found["mark"])
        if not marked and (rest[:1].islower() or not (found["word"] or "." in found["number"] or not texts[at])):
            continue
        starts.append(Start(line, numbers.checked(found["number"]), _style(found), rest, texts[at], texts[at + 2]))
    return starts


def _style(start: re.Match[str]) -> str:
    """A ruleset heads all its rules in one way, and its lists in others."""
    if start["word"]:
        return "#" if start["word"] == "#" else "rule"
    if "." in start["number"]:
        return "."
    return "1-2" if "-" in start["number"][1:] else start["mark"]


def _without_opening_list(headed: list[Section], starts: list[list[Start]]) -> list[list[Start]]:
    """A list that counts from 1 above the rules, such as one of things to do, is no part of them."""
    every = [start for each in starts for start in each]
    length = next((at for at, start in enumerate(every) if start.number != str(at + 1) or start.style == "rule"), 0)
    if not length:
        return starts
    items, following = every[:length], every[length]
    counts_on = following.whole in (length, length + 1) and following.number != "1"
    if counts_on:
        return starts
    lines = [line for section in headed for line in (section.source, *section.body) if line.text]
    above = [line.text for line in lines if line.number < items[0].line.number]
    between = [line.text for line in lines if items[-1].line.number < line.number < following.line.number]
    if not opening_lists.stands_apart([item.line for item in items], above, between, following.whole):
        return starts
    return [[start for start in each if start.line.number >= following.line.number] for each in starts]


def _rules_among(starts: list[Start]) -> list[Start]:
    styles = defaultdict(set)
    for start in starts:
        styles[start.style].add(start.number)
    if not styles:
        return []
    named = len(styles.get("rule", ())) > 1 or starts[0].style == "rule"
    style = "rule" if named else max(styles, key=lambda each: len(styles[each]))
    rules: list[Start] = []
    # The number that the next item of a list within the last rule would have.
    item = None
    for start in _without_contents([start for start in starts if start.style == style]):
        last = rules[-1] if rules else start
        aligned = indent(start.line.text) <= indent(last.line.text) + 1 or "." in start.number
        follows = start.whole == last.whole + 1 if rules else start.whole in (0, 1, 101)
        # Rule 2 may hold a list of two items, and then only its look tells rule 3 from a third item.
        if rules and not named and start.number in ("1", item) and not (follows and start.shape == last.shape):
            item = str(start.whole + 1)
        elif aligned and (follows or not _is_wrapped(start)):
            rules.append(start)
            item = None
    return rules


def _is_wrapped(start: Start) -> bool:
    """A sentence that ends in a number can leave it at the start of a line."""
    return (
        len(start.before) > 30
        and not GROUP.fullmatch(start.before)
        and (start.before[-1].isalpha() or start.before[-1] == ",")
    )


def _without_contents(starts: list[Start]) -> list[Start]:
    def key(start: Start) -> tuple[str, str]:
        return start.number, one_line(start.rest).rstrip(" .0123456789").casefold()

    last = {key(start): at for at, start in enumerate(starts)}
    listed = next((at for at, start in enumerate(starts) if last[key(start)] == at), 0)
    return starts[listed:] if listed > 1 else starts


def _cut(section: Section, chosen: dict[int, Start]) -> list[Section]:
    found = [dataclasses.replace(section, label=None, body=[])]
    for line in section.body:
        if line.number not in chosen:
            found[-1].body.append(line)
            continue
        body = found[-1].body
        while body and not body[-1].text:
            body.pop()
        if body and GROUP.fullmatch(body[-1].text):
            group = body.pop()
            found.append(Section(group, LOWEST - 1, one_line(group.text)))
        found.append(Section(line, LOWEST, line.text))
    return found


def _label(section: Section, start: Start, titled: bool) -> None:
    text = start.line.text
    whole = labels.label_of(text.strip()) or Label(start.number)
    runs_on = start.after.lstrip()[:1].islower() or len(start.rest) > LONGEST_TITLE
    if not whole.title or (titled and not runs_on and (section.has_text or not start.rest.endswith("."))):
        section.label = whole
        section.heading = whole.title or start.number
        return
    traits = labels.TRAITS.match(start.rest)
    words = start.rest[traits.end() :].lstrip(" .:-") if traits else start.rest
    section.label = dataclasses.replace(
        whole, title=None, mutable=labels.unnumbered(traits[0]).mutable if traits else None
    )
    # The margin stays where it was, since the line's length shows whether it was wrapped.
    section.body.insert(0, Line(start.line.number, words.rjust(len(text))))
