"""Where an instruction ends, whether or not the clerk understands it."""

import re
from typing import NamedTuple

from games.proposals.reader import quotations
from games.proposals.reader.conditions import CONDITION
from games.proposals.reader.grammar import past_gap
from games.proposals.reader.quotations import BULLET
from games.proposals.reader.terminals import VERBS

STOP = re.compile(r"\s*+(?:[.;](?:\*\*)?(?!\w)|\Z)")
REASON = re.compile(r",? (?:because|since) (?P<words>[^.!?;:\"“«{\n]++)(?:[.!](?=\s|\Z)|(?=\n\n|\s*+\Z))")
# A second sentence that is run on with a comma, as in: Repeal Rule 5, we never use it.
RUN_ON = re.compile(r",(?= (?P<words>(?:we|I|it['’]s|nobody|no one)\b[^.!?;:\"“«{\n]*+)(?:[.!]|\n\n|\s*+\Z))")
MORE_THAN_A_REASON = re.compile(rf"\b(?:{VERBS}|but|then|also|only|after|when|once|instead)\b", re.IGNORECASE)
ORDER = re.compile(rf"(?:{VERBS}|in rule|transmute|and|then)\b", re.IGNORECASE)
OPENS_AN_ITEM = re.compile(r"[A-Z\"“]|[a-z]+ing\b")
QUOTE_CLOSERS = tuple("\"”'’»}`>")
# Wherever a sentence may end, or a quotation begin.
BREAK = re.compile(r"[.!?:\n]|(?<![^\s:(])[\"“'‘«{`]")
NEXT_SENTENCE = re.compile(rf"\s++(?=[A-Z]|(?<=\n)\[|{BULLET.pattern})")
FLATTENED_BULLET = re.compile(r"(?<!\s)\s++[*•]\s++[A-Z]")


class Sentence(NamedTuple):
    end: int
    # Without its quotations.
    own_words: str


def end_after(text: str, at: int, *, after_a_block: bool = False) -> int | None:
    """An instruction counts only if nothing more of its sentence follows. This gives where the sentence ends."""
    if stop := STOP.match(text, at):
        return stop.end()
    if reason := REASON.match(text, at) or RUN_ON.match(text, at):
        return None if MORE_THAN_A_REASON.search(reason["words"]) or CONDITION.search(reason["words"]) else reason.end()
    start = past_gap(text, at)
    gap = text[at:start]
    if start == len(text):
        return None if ":" in gap else start
    if not gap or ":" in gap or "," in gap:
        return None
    bullet = BULLET.match(text, start)
    if bullet and "\n" not in gap and not (OPENS_AN_ITEM.match(text, bullet.end()) or ORDER.match(text, bullet.end())):
        # It is a dash or a clause's label: "Repeal Rule 5 - after the round" and "Repeal Rule 5 (b)." go on.
        return None
    begins_afresh = text[start].isupper() or (text[start] in "[/" and "\n" in gap) or bullet
    if "\n\n" in gap or (after_a_block and "\n" in gap):
        return None if text[start].islower() and not ORDER.match(text, start) else at
    # A capital letter alone is not enough after a number: "Repeal Rule 5 Clause B" leaves the rule standing.
    is_cut_off = "\n" in gap or text.endswith(QUOTE_CLOSERS, 0, at) or not text[start].isalpha()
    return at if begins_afresh and (is_cut_off or ORDER.match(text, start)) else None


def unread_sentence(text: str, start: int) -> Sentence:
    """It passes over quotations, so that no word in one is taken for an instruction."""
    own: list[str] = []
    at = start
    while found := BREAK.search(text, at):
        here, sign = found.start(), found[0]
        if bullet := FLATTENED_BULLET.search(text, at, here):
            return Sentence(bullet.start(), " ".join([*own, text[at : bullet.start()]]))
        own.append(text[at:here] + (sign if sign == ":" else ""))
        at = found.end()
        if quoted := _quotation(text, here, sign):
            at = quoted
            if NEXT_SENTENCE.match(text, at):
                return Sentence(at, " ".join(own))
        elif sign == ":" and re.compile(r"-?\s").match(text, at):
            # It brings in words with no end that can be told.
            return Sentence(len(text), " ".join(own))
        elif sign in ".!?" and NEXT_SENTENCE.match(text, at):
            return Sentence(at, " ".join(own))
        elif text.startswith("\n\n", here) and NEXT_SENTENCE.match(text, here) and not _is_cut_short(text, here):
            return Sentence(here, " ".join(own))
        elif sign in ":\n":
            at = past_gap(text, at)
    return Sentence(len(text), " ".join([*own, text[at:]]))


def _quotation(text: str, here: int, sign: str) -> int | None:
    if sign in ".!?":
        return None
    found = quotations.quotation_at(text, here) if sign in ":\n" else quotations.marked_at(text, here)
    return found[1] if found else None


def _is_cut_short(text: str, end: int) -> bool:
    """Whether a paragraph ends on a word, which may introduce the next."""
    return text[end - 1].islower()
