"""What a rule's heading says: `Rule 204/3(m) : Scoring`, `101 (IMMUTABLE)`, `7a. Judge.`"""

import re
from dataclasses import dataclass

from games.engine.text.source import one_line
from games.rulebook import numbers

WORD = r"(?:rule\b\.? *+(?:no\.? *+|#)?|§ *+|#)"
# With no word before it, "I." or "B.2" more often heads a chapter than a rule, and 2020-01-05 is a date.
BARE = rf"(?=-?[0-9])(?![12][0-9]{{3}}-[0-9]{{2}}){numbers.PATTERN}"
NUMBER = re.compile(
    rf"(?P<word>{WORD})?(?P<number>(?(word){numbers.PATTERN}|{BARE}))(?:/(?P<revision>[0-9]{{1,6}})(?:\.[0-9]+)?)?"
    r"(?=$|[\s(\[:)–—]|\.(?![0-9]))",
    re.IGNORECASE,
)
TYPESET_DASH = re.compile(r"[−‑](?=[0-9])|(?<=[0-9])–(?=[0-9])")
ROMAN = re.compile(r"(?:[ivxl]{1,7}|[IVXL]{1,7})(?:[.:)](?: |$)|$)")
ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)", re.IGNORECASE)
TRAITS = re.compile(
    r"[(\[] ?(?P<first>(?:im)?mutable|[mi]|(?:power|mi) ?[=:] ?[\w.]{1,12})(?:[,;][\w =.,]{1,40})? ?[)\]]",
    re.IGNORECASE,
)
MUTABILITY = re.compile(r"\b(im)?mutable\b", re.IGNORECASE)
# As in "Immutable", or "Hats - immutable".
LAST_WORD = re.compile(r"(?:^|[,:|] | [-–—] )(im)?mutable\.?$", re.IGNORECASE)
OPENING = re.compile(
    r" *+(?P<mark>[*_(\[]{0,3}+)(?:(?:type|status|mutability)[*_]{0,2}:[*_ ]{0,6})?(?P<not>im)?mutable"
    r"(?P<end>[*_)\].:]{0,6}+)(?P<dash> ++[-–—](?= ))?(?: ++(?P<rest>.*))?",
    re.IGNORECASE,
)
QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")


@dataclass(frozen=True)
class Label:
    number: str | None = None
    title: str | None = None
    revision: int | None = None
    mutable: bool | None = None
    # Its number is of a rare form and follows no word such as "Rule", as in "2d6 rolls".
    is_doubtful: bool = False


def label_of(heading: str) -> Label | None:
    """None if it does not begin with a rule's number."""
    found = NUMBER.match(TYPESET_DASH.sub("-", heading))
    if not found or ORDINAL.fullmatch(found["number"]):
        return None
    rest = unnumbered(heading[found.end() :].lstrip(" .:)-–—"))
    number = numbers.checked(found["number"])
    revision = int(found["revision"]) if found["revision"] else None
    return Label(number, rest.title, revision, rest.mutable, not (found["word"] or numbers.is_plain(number)))


def roman_label_of(heading: str) -> Label | None:
    """For a heading that stands among numbered rules, where "ii." is one more of them."""
    return label_of(f"Rule {heading}") if ROMAN.match(heading) else None


def unnumbered(heading: str) -> Label:
    heading, mutable = one_line(heading), None
    if traits := TRAITS.search(heading):
        mutable = {"m": True, "mutable": True, "i": False, "immutable": False}.get(traits["first"].lower())
        heading = one_line(f"{heading[: traits.start()]} {heading[traits.end() :]}").strip(" :-–—")
    elif last := LAST_WORD.search(heading):
        heading, mutable = heading[: last.start()], not last[1]
    title = heading if heading.endswith("..") else heading.removesuffix(".")
    quoted = QUOTED.fullmatch(title)
    return Label(title=quoted[1] if quoted else title or None, mutable=mutable)


def mutability_of(heading: str) -> bool | None:
    """What a heading such as "Immutable Rules" says of the rules under it."""
    said = {not prefix for prefix in MUTABILITY.findall(heading)}
    return said.pop() if len(said) == 1 else None


def opening_mutability(text: str) -> tuple[bool, str] | None:
    """What a line such as `*immutable.* Hats are worn.` says of its rule, and the rest of that line."""
    found = OPENING.fullmatch(text)
    if not found:
        return None
    rest = found["rest"] or ""
    is_set_off = found["dash"] or re.search(r"[.:)\]]", found["end"])
    # "*Immutable* rules cannot be amended" is a sentence.
    begins_anew = found["mark"] and found["end"] and rest[:1].isupper() and not rest.lower().startswith("rule")
    return (not found["not"], rest) if is_set_off or begins_anew or not rest else None
