"""What follows a rule's text: its lines of history, and other people's annotations."""

import contextlib
import datetime
import re
from dataclasses import dataclass

from games.engine.text.source import Line, Remark, indent, left_out, one_line

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
DAY, YEAR = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<year>[12][0-9]{3})"
# 01/02/2024 could be either of two days, so it stays in the text.
DATES = [
    re.compile(rf"\b{form}\b", re.IGNORECASE)
    for form in (f"{DAY} {MONTH},? {YEAR}", f"{MONTH} {DAY},? {YEAR}", rf"{YEAR}-(?P<month>[01][0-9])-{DAY}")
]
EVENT = re.compile(
    r"(?:initial|created|(?:re-?)?enacted|(?:self-)?amended|altered|repealed|renumbered|retitled|transmuted|mutated"
    r"|clarified|infected|assigned|power changed|brought in)\b",
    re.IGNORECASE,
)
NUMBERED = re.compile(r"([0-9]{1,6})\. ")
AMENDED = re.compile(r"(?:amended|enacted) ?\(([0-9]{1,6})\)", re.IGNORECASE)
BANNER = re.compile(r"[#*_= ]{0,20}(history|annotations|judge?ments)[*_:= ]{0,20}", re.IGNORECASE)
LINK = re.compile(r"\[([^\[\]]{1,500})\]\([^()\s]{0,500}(?: \"[^\"]{0,200}\")?\)")


@dataclass(frozen=True)
class Event:
    revision: int | None
    text: str
    date: datetime.date | None


def parted(body: list[Line]) -> tuple[list[Line], list[Event], list[Remark]]:
    """A rule's own lines, its history, and a warning for whatever else came after its text."""
    start = next((at for at in range(len(body)) if _ends_the_text(body, at)), len(body))
    entries: list[list[str]] = []
    others: list[Line] = []
    in_history, wraps = True, False
    for line in body[start:]:
        words = _plain(line.text)
        if banner := BANNER.fullmatch(line.text):
            in_history, wraps = banner[1].lower() == "history", False
        elif not (in_history and words):
            others.append(line)
            wraps = False
        elif NUMBERED.match(words) or (EVENT.match(words) and not (wraps and indent(line.text))):
            entries.append([words])
            wraps = True
        elif wraps and (indent(line.text) or not _date_in(" ".join(entries[-1][-2:]))):
            entries[-1].append(words)
        elif _date_in(words) or (not entries and not words.startswith("[")):
            entries.append([words])
            wraps = True
        else:
            others.append(line)
            wraps = False
    return (
        body[:start],
        [_event(" ".join(entry)) for entry in entries],
        left_out(others, "Notes that follow a rule are not part of it, and are left out."),
    )


def is_event(text: str) -> bool:
    return bool(EVENT.match(text))


def _ends_the_text(body: list[Line], at: int) -> bool:
    text = body[at].text
    if banner := BANNER.fullmatch(text):
        # A rule may have a part of its own with such a name, so only what follows can tell.
        following = [_plain(line.text) for line in body[at + 1 : at + 5] if line.text]
        dated = any(EVENT.match(words) or _date_in(words) for words in following)
        return dated or (text.endswith(":") and banner[1].lower() in ("history", "annotations"))
    if not (numbered := NUMBERED.match(text := _plain(text))):
        return False
    signs = [numbered[1] == "0", bool(EVENT.match(text, numbered.end())), bool(_date_in(text))]
    return sum(signs) >= 2


def _plain(text: str) -> str:
    """Without Markdown's bullet, link and emphasis."""
    words = one_line(LINK.sub(r"\1", text)).removeprefix("- ").removeprefix("* ")
    return words.replace("\\.", ".").strip("*_")


def _date_in(text: str) -> tuple[datetime.date, re.Match[str]] | None:
    """The last one, since a proposal's title may hold another."""
    for found in sorted((found for form in DATES for found in form.finditer(text)), key=lambda found: -found.start()):
        month = found["month"].lower()
        with contextlib.suppress(ValueError):
            number = int(month) if month.isdigit() else MONTHS.index(month) + 1
            return datetime.date(int(found["year"]), number, int(found["day"])), found
    return None


def _event(text: str) -> Event:
    stated = NUMBERED.match(text) or AMENDED.search(text)
    if stated and stated.re is NUMBERED:
        text = text[stated.end() :]
    date = None
    if dated := _date_in(text):
        date, found = dated
        before, after = text[: found.start()].rstrip(), text[found.end() :]
        # A date that the sentence needs stays in it: "Amended on 3 May 2020".
        if before.endswith(","):
            text = before[:-1] + after
    return Event(int(stated[1]) if stated else None, text, date)
