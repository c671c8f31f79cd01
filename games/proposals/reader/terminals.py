"""What the names in capitals stand for in `phrases.txt`."""

import re
from collections.abc import Callable
from typing import Any

from games.engine import limits
from games.engine.text.source import one_line
from games.engine.text.words import SMALL_NUMBERS
from games.proposals.reader import quotations
from games.proposals.reader.conditions import CONDITION
from games.proposals.reader.grammar import Terminal, past_gap
from games.rulebook import numbers
from games.rulebook.text.passages import ORDINALS

Found = list[tuple[Any, int]]

# Agora writes a rule's revision after a slash.
NUMBER = rf"(?P<value>(?>{numbers.PATTERN}))(?:/[0-9]++)?(?![\w'’])"
PIECE_OF_A_RULE = re.compile(
    r"\b(?:paragraph|(?:sub)?section|sentence|clause|item|part|bit|portion)s?\b"
    r"|\b(?i:paragraph|(?:sub)?section|sentence|clause|item|part)s? \(?(?:[0-9]|[A-Za-z]\b)"
    r"|\b(?i:(?:first|second|third|last|final) (?:paragraph|section|sentence|clause|item|part))"
    r"|\A(?:[a-z]|[0-9]{1,2}|[ivx]{2,4})\Z"
)
A_TIME = re.compile(r"\s*+(?:when|once|after|upon|from|next|effective|starting|temporarily|for now)\b")
VERBS = "(?:replac|chang|amend|remov|delet|strik|add|append|insert|enact|repeal|renam|renumber)(?:e|ing)?"
AFTER_A_DASH = re.compile(
    rf" [-–—](?P<value>(?>(?:[^\S\n]++(?!(?i:{VERBS}|by|to)\b)[^\s\d.,:;()\"“{{]{{1,30}}+){{1,10}}))"
)
CAPITALISED = r"[A-Z][\w'’-]{0,30}+"
IN_TITLE_CASE = rf"{CAPITALISED}(?:\s(?:(?:of|and|the|for|on|in|a)\s){{0,2}}{CAPITALISED}){{0,7}}"
# With no marks round it, a title is capitalised, and the instruction goes on after it.
UNMARKED = re.compile(rf",? (?P<value>{IN_TITLE_CASE})(?=,?\s++(?:by|to|with|as)\b|, {VERBS}\b)")
NAME_WORD = r"\w{1,40}+(?>(?:[.'’-]\w{1,40}+){0,4})(?!\w)"
A_RULE = r"(?:rule|section|subsection)\b"
NAMES = [re.compile(" ".join([NAME_WORD] * count)) for count in (1, 2, 3)]


def pattern(source: str, value: Callable[[str], Any] = str) -> Terminal:
    """Its group `value` is what is kept, if it has one."""
    compiled = re.compile(source, re.IGNORECASE)

    def read(text: str, at: int) -> Found:
        found = compiled.match(text, past_gap(text, at))
        return [(value(found.groupdict().get("value", "")), found.end())] if found else []

    return read


def sign(source: str) -> Terminal:
    """A sign that the gaps between words would pass over."""
    compiled = re.compile(source)

    def read(text: str, at: int) -> Found:
        found = compiled.match(text, at)
        return [("", found.end())] if found else []

    return read


def _quote(text: str, at: int) -> Found:
    found = quotations.quotation_at(text, at) or quotations.unmarked_at(text, at)
    return [found] if found else []


def _title(text: str, at: int) -> Found:
    found = quotations.marked_at(text, past_gap(text, at))
    if not found or len(found[0].words) > 2 * limits.LINE_CHARACTERS or "\n\n" in text[at : found[1]]:
        return []
    return [(found[0].on_one_line, found[1])]


def _could_be_a_title(words: str) -> bool:
    is_a_condition = CONDITION.match(words) or A_TIME.match(words) or _has_a_small_condition(words)
    return not (PIECE_OF_A_RULE.search(words) or is_a_condition)


def _has_a_small_condition(words: str) -> bool:
    """Titles have capitals, as "Until Death" does."""
    return any(found[0].islower() for found in CONDITION.finditer(words))


def _bracketed_name(text: str, at: int) -> Found:
    found = re.compile(r",?\s*+\((?P<value>[^()]{1,120})\)").match(text, at)
    if not found or "\n\n" in found[0] or len(found[0]) == len("(B)"):
        return []
    words = one_line(found["value"])
    is_quoted = bool(re.fullmatch(r'["“][^"“”]*["”]', words))
    return [(words, found.end())] if is_quoted or _could_be_a_title(words) else []


def _plain_name(text: str, at: int) -> Found:
    found = AFTER_A_DASH.match(text, at) or UNMARKED.match(text, at)
    return [(one_line(found["value"]), found.end())] if found and _could_be_a_title(found["value"]) else []


def _same_sentence(text: str, at: int) -> Found:
    """A capital letter after a quotation begins the next instruction."""
    start = past_gap(text, at)
    return [("", at)] if text[start : start + 1].islower() else []


def _bullet(text: str, at: int) -> Found:
    found = quotations.BULLET.match(text, past_gap(text, at))
    return [("", found.start() + len(found[0].rstrip()))] if found else []


def _amount(written: str) -> int:
    return int(written) if written.isdigit() else SMALL_NUMBERS.index(written.lower())


def _words(text: str, at: int) -> Found:
    """A name of one word, of two and of three. Only the game can say which is meant."""
    start = past_gap(text, at)
    found = [name.match(text, start) for name in NAMES]
    return [(each[0], each.end()) for each in found if each]


def _possessive(text: str, at: int) -> Found:
    """The name in "Ada's" or in "James'"."""
    found: Found = []
    for name, end in _words(text, at):
        if name.lower().endswith(("'s", "’s")):
            found.append((name[:-2], end))
        elif text.startswith(("s'", "s’"), end - 1):
            found.append((name, end + 1))
    return found


def _value(written: str) -> int:
    if written.lower() == "zero":
        return 0
    return -int(written[1:]) if written.startswith("-") else _amount(written)


def _ordinal(words: str) -> int:
    """A negative number counts from the end."""
    first, *rest = re.split(r"[\s-]+", words.lower())
    if first in ("last", "final"):
        return -1
    if first in ("penultimate", "next"):
        return -2
    number = ORDINALS.index(first) + 1 if first in ORDINALS else int(first[:-2])
    return -number if rest else number


ORDINAL = (
    rf"(?P<value>(?:{'|'.join(ORDINALS)}|next(?=[\s-]to[\s-]last)|[1-9][0-9]?(?:st|nd|rd|th))"
    r"(?:[\s-](?:to[\s-]|from[\s-])?last)?|last|final|penultimate)\b"
)
# A sign after it would make it the start of a sum, though the sign could pass for a bullet.
VALUE = rf"(?P<value>-?[0-9]{{1,9}}|(?a:zero|{'|'.join(SMALL_NUMBERS[1:])}))\b(?![.,][0-9]|[^\S\n]*+[-+*/])"
TERMINALS: dict[str, Terminal] = {
    "QUOTE": _quote,
    "TITLE": _title,
    "BRACKETED-NAME": _bracketed_name,
    "PLAIN-NAME": _plain_name,
    "CAPITALISED-NAME": pattern(rf"(?P<value>(?-i:[A-Z]){NAME_WORD}(?: (?!{A_RULE}){NAME_WORD}){{0,4}})(?= {A_RULE})"),
    "TITLE-BEFORE-A-COLON": pattern(rf"(?P<value>(?-i:{IN_TITLE_CASE}))(?=:)", one_line),
    "SHORT-SENTENCE": pattern(r"(?P<value>(?>(?:[^\s.:\"“{]{1,30}+\s?){1,4}))\.(?=\s*+(?-i:[A-Z]))", one_line),
    "TAG": pattern(r"`?% ?(?P<value>[\w-]{1,80}+)`?"),
    "NUMBER": pattern(rf"(?![a-z]\s){NUMBER}", numbers.checked),
    "BARE-NUMBER": pattern(rf"(?=[0-9]){NUMBER}", numbers.checked),
    "DOTTED-NUMBER": pattern(rf"(?=[0-9]++\.[0-9]){NUMBER}", numbers.checked),
    "SHORT-NUMBER": pattern(rf"R\.? ?(?=[0-9]){NUMBER}", numbers.checked),
    "ANY-NUMBER": pattern(rf"R?(?=[0-9]){NUMBER}", numbers.checked),
    "ORDINAL": pattern(ORDINAL, _ordinal),
    "COUNT": pattern(r"(?P<value>[1-9][0-9]?)(?![\w.][\w])\b", int),
    "AMOUNT": pattern(rf"(?P<value>[1-9][0-9]{{0,8}}|(?a:{'|'.join(SMALL_NUMBERS[1:])}))(?=\s)", _amount),
    "VALUE": pattern(VALUE, _value),
    "WORDS": _words,
    "POSSESSIVE": _possessive,
    "LABEL": pattern(r"#?\(?(?P<value>[0-9]{1,3}|[ivx]{2,5}|[a-z])\b(?!\.[0-9])\)?"),
    "KEY": pattern(r"(?P<value>\w++(?>(?:\.[\w-]++)+))"),
    "OPEN": pattern(r"\("),
    "CLOSE": pattern(r"\)"),
    "BULLET": _bullet,
    "OPENING-STARS": pattern(r"\*\*|\*(?=\w)"),
    "CLOSING-STARS": sign(r"\*{1,2}+(?!\w)"),
    "COMMA": sign(","),
    "COLON": sign(r"\s*+:-?"),
    "BEFORE-A-MARK": sign(r'(?= ["“])'),
    "SAME-SENTENCE": _same_sentence,
    # After a colon or a blank line, the words may be a new rule's own.
    "SAME-CLAUSE": sign(r"(?=,?[^\S\n]*+\n?[^\S\n]*+[a-z])"),
}
