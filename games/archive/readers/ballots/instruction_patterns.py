"""The plain instructions that the clerk knows, as patterns over text whose quotations are masked."""

import re

from games.archive.readers.ballots.quotations import CLOSE, OPEN, QUOTATION
from games.rulebook import numbers


def phrase(pattern: str) -> re.Pattern[str]:
    """A space stands for any gap, and a tilde for a gap that may be missing or hold a colon."""
    return re.compile(pattern.replace(" ", r"\s++").replace("~", r"\s*+(?>(?::-?+|,)?)\s*+"), re.IGNORECASE)


def quoted(name: str) -> str:
    return f"(?P<{name}>{QUOTATION})"


def rule(name: str = "rule") -> str:
    return rf"(?:the )?(?:current |existing )?rule #?(?P<{name}>(?>{numbers.PATTERN}))(?:/[0-9]++)?(?!\w){NAME}"


VERBS = "(?:replac|chang|amend|remov|delet|strik|add|append|insert|enact|repeal|renam|renumber)(?:e|ing)?"
# A rule's title, after its number.
NAME = (
    rf"(?>(?: [-–](?>(?:[^\S\n]++(?!{VERBS}\b)[^\s\d.,:;(){OPEN}]{{1,30}}+){{1,10}}))?)"
    rf"(?>(?:\s*+\([^()]{{1,120}}\)){{0,2}})"
)
WORDS = r"(?:the )?(?:following )?(?:(?:string|text|words?|phrase|sentences?|lines?|paragraphs?|clause)\b)?~"
EVERY = r"(?P<all>(?:all|every|each|both) (?:occurr?[ae]nces?|instances?) of )?"
IN_RULE = rf"(?:~(?:in|from|of) {rule('within')})?"
WHERE = (
    rf"(?:~(?:(?P<everywhere>(?:throughout|everywhere in) the rule(?:s|set))|(?:in|from) {rule()}"
    r"|(?P<throughout>throughout|wherever it (?:appears|occurs))))?"
)
BULLET = r"(?:[*•]|-(?=\s*+[A-Za-z])|\(?[a-z0-9]\))"
# An instruction counts only if nothing more of its sentence follows.
END = (
    rf"(?:\s*+(?:[.;](?!\w)|\Z)|(?=\s++(?:{BULLET}|(?-i:[A-Z])))"
    rf"|,?(?= (?:and |then ){{1,2}}{VERBS}\b)|,(?= {VERBS}\b))"
)

LEAD_IN = phrase(rf"(?>(?:\s|{BULLET}|(?:also|and|then|finally|next)\b,?)*)")
SAME_CHANGE = phrase(r"in the same change\b~")
SCOPE = phrase(
    rf"(?:in|within|from|amend|change|alter|modify) {rule()}~"
    r"(?:(?P<list>(?:with|make|by making) the following (?:changes|amendments)|as follows|thus)\b~|by |to (?!read))?"
)
REPLACE = phrase(
    rf"(?:replac(?:e|ing)|chang(?:e|ing)|amend(?:ing)?|reword|so that)\b~{EVERY}{WORDS}{quoted('old')}{IN_RULE}"
    rf"~(?:with|by|to read|to|reads)\b~{WORDS}{quoted('new')}"
)
ANOTHER_PAIR = phrase(rf"~(?:and )?{quoted('old')}~(?:with|by|to)\b~{quoted('new')}")
REPLACE_END = phrase(WHERE + END)

_REMOVE = r"(?:remov(?:e|ing)|delet(?:e|ing)|strik(?:e|ing)(?: out)?)\b~"
_ADD = r"(?:add|insert)(?:ing)?\b~"
_AT_END = rf"(?:to|at) the end(?: of (?:{rule()}|the rule))?"
EDITS = [
    (op, phrase(pattern + END))
    for op, pattern in (
        (
            "remove_paragraph",
            rf"{_REMOVE}the paragraph{IN_RULE} (?:beginning|starting|(?:that|which) (?:begins|starts))(?: with)?~"
            rf"{quoted('starting')}(?:~(?:in|from) {rule()})?",
        ),
        ("remove", rf"{_REMOVE}{WORDS}{IN_RULE.replace('~', '', 1)}~{quoted('old')}(?:~(?:in|from) {rule()})?"),
        ("append", rf"append(?:ing)?\b~{WORDS}{quoted('text')}(?:~to (?:the end of )?{rule()})?"),
        ("append", rf"append(?:ing)?\b~{WORDS}to (?:the end of )?{rule()}~{quoted('text')}"),
        ("append", rf"{_ADD}{WORDS}{quoted('text')}~{_AT_END}"),
        ("append", rf"{_ADD}{WORDS}{_AT_END}~{quoted('text')}"),
        ("insert_after", rf"{_ADD}{WORDS}{quoted('text')}~after\b~{WORDS}{quoted('anchor')}(?:~in {rule()})?"),
        ("insert_after", rf"after\b~{WORDS}{quoted('anchor')}~{_ADD}{WORDS}{quoted('text')}"),
    )
]
WHOLE_RULE = [
    (kind, phrase(pattern + END))
    for kind, pattern in (
        ("amend", rf"(?:amend|change|reword) {rule()}~to read(?: in full| as follows)?~{quoted('text')}"),
        ("amend", rf"(?:rename|retitle) {rule()} (?:to|as)~{quoted('title')}"),
        ("renumber", rf"renumber {rule()} (?:to|as) (?:rule )?(?P<to>(?>{numbers.PATTERN}))"),
        ("transmute", rf"transmute {rule()}"),
    )
]
REPEAL = phrase(rf"repeal\b~(?:the )?(?:current |existing )?(?:rules? )?(?P<rule>(?>{numbers.PATTERN})){NAME}")
ANOTHER_REPEAL = phrase(rf"(?:,? and|,) (?:rule )?(?P<rule>(?>{numbers.PATTERN})){NAME}")
# A capital letter is not enough after a repeal: "Repeal Rule 5 Clause B" leaves the rule standing.
REPEAL_END = phrase(rf"(?! (?<!\n)(?!{VERBS}\b|in rule\b|and\b|then\b)[a-z]{{2}}){END}")
PIECE_OF_A_RULE = phrase(r"\b(?:paragraph|(?:sub)?section|sentence|clause|item|part)s?\b")

_NEW_RULE = (
    rf"(?:enact|create|add) (?:the following|a|this) (?:new )?rule(?: (?P<number>(?>{numbers.PATTERN})))?"
    rf"(?:~(?:(?:en)?titled|called|named)?~{quoted('title')}(?=\s*+[,:]| (?:with|as|reading|to)\b))?"
    r"(?:,? (?:with the (?:following )?text|as follows|reading|to read))?\s*+:-?"
)
ENACT = phrase(
    rf"{_NEW_RULE}|enact\s*+:-?\s*+(?:(?P<name>(?>(?:[^\s.:{OPEN}]{{1,30}}+\s?){{1,4}}))\.(?=\s*+(?-i:[A-Z])))?"
)
_WHOSE = rf"(?:{rule()}|the new rule)"
TAKE_SETTING = phrase(rf"take the setting (?P<key>\w++(?>(?:\.[\w-]++)+)) from {_WHOSE}{END}")
FILE_UNDER = phrase(rf"file {_WHOSE} under {quoted('category')}{END}")
PRECEDENCE = phrase(rf"let {_WHOSE} claim (?P<no>no )?precedence{END}")
OF_WORKINGS = r"(?:set \S++ in|file|let) the new rule\b"
QUOTED_TEXT = phrase(rf"\s*+{quoted('text')}(?:\.?\s*+\Z|\.?(?= (?:{BULLET}|{VERBS}\b|in rule\b|{OF_WORKINGS})))")
# Where a new rule's text, having no quotation marks, must be taken to stop.
NEXT_ORDER = re.compile(
    rf"(?<=[.!?{CLOSE}\n])\s?(?:Enact(?::|\s++(?:the\s++following|a)\s)|(?:Repeal|Amend|Rename|Renumber)\s++[Rr]ules?\s++[0-9]"
    rf"|In\s++[Rr]ule\s++[0-9][^\n{OPEN}]{{0,100}}?\b{VERBS}\b)"
)
SENTENCE_END = re.compile(rf"[.!?{CLOSE}](?=\s++(?:[A-Z]|{BULLET}))|\S(?=\s++[*•]\s++[A-Z])")
# A colon that no quotation follows brings in text with no end that can be told.
OPEN_ENDED = re.compile(rf":-?+(?!\s*+{OPEN})(?!\S)")
CONDITION = phrase(r"\b(?:if|unless|provided|providing|otherwise|whichever|until|except|only when)\b")
OPENING_CONDITION = phrase(r"(?:if|unless|provided|otherwise|should|when|once|after|upon|on|at the)\b")
ANY_RULE = phrase(r"\brules?(?:set)?\b")
