"""Reading a turn as its players typed it: `Euston (VC) [LV+2] [Shunting bob to Moorgate (NT)]`."""

import difflib
import re

import mornington.rules  # noqa: F401
from mornington.play.turn import ACTIONS, Action, Order
from mornington.tube.network import LINES, STATIONS
from mornington.tube.spelling import BY_SPELLING, Slip, folded, one_of, station_and_line, station_named

BRACKETS = re.compile(r"\[([^\[\]]*)\]")
DASHES = str.maketrans("−–—", "---")
# What shows that a line of talk holds a turn: a line's code, or something in brackets.
MARK = re.compile(rf"\( ?(?:{'|'.join(LINES)}) ?\)|\[[^\[\]]*\]", re.IGNORECASE)
LEAD_IN = re.compile(
    r"(?i)(?:I(?:['’]ll| will| shall)? )?(?:(?:play|move to|go to|playing|my move|my turn)(?: is)?:? )?"
)
# Enough for "Heathrow Terminals 1, 2 & 3 via" and another station.
MOST_WORDS = 12


def read(text: str) -> Order:
    """Raises a Slip."""
    text = " ".join(text.split())
    move = " ".join(BRACKETS.sub(" ", text).split())
    if "[" in move or "]" in move:
        raise Slip("Each action stands in its own pair of brackets, such as [LV+1].")
    if not move:
        raise Slip('A turn needs a Move: a station, such as "Euston (VC)", or "Pass".')
    actions = tuple(_action(typed.strip()) for typed in BRACKETS.findall(text))
    if folded(move) == "pass":
        return Order(actions=actions)
    if len(move) <= len("Passed") and difflib.get_close_matches(folded(move), ["pass"], cutoff=0.7):
        one_of(move, ["Pass", *STATIONS], "station")
    destination, *via = re.split(r"(?i) via ", move, maxsplit=1)
    return Order(*station_and_line(destination), station_named(via[0]) if via else None, actions)


def turn_in(line: str) -> str | None:
    """The part of a line of talk that looks like a turn. It may still be misspelt, or illegal."""
    line = " ".join(line.split())
    bare = line[lead_in.end() :] if (lead_in := LEAD_IN.match(line)) else line
    marks = list(MARK.finditer(line))
    if not marks:
        return bare.rstrip(".!") if _is_a_move(bare) else None
    before, marked = line[: marks[0].start()].split()[-MOST_WORDS:], line[marks[0].start() : marks[-1].end()]
    after = line[marks[-1].end() :].split()[:MOST_WORDS]
    endings = (" ".join(after[:length]).rstrip(".,!") for length in range(len(after), 1, -1))
    via = next((ending for ending in endings if _is_a_move(f"Pass {ending}")), "")
    for start in range(len(before)):
        if _is_a_move(move := " ".join(before[start:])):
            return f"{move} {marked} {via}".rstrip()
    return bare.rstrip(".!") if any(mark[0][0] == "(" or _is_an_action(mark[0][1:-1]) for mark in marks) else None


def _is_a_move(text: str) -> bool:
    return all(folded(name) in BY_SPELLING or folded(name) == "pass" for name in re.split(r"(?i) via ", text))


def _is_an_action(typed: str) -> bool:
    return any(re.fullmatch(kind.pattern, typed.strip().translate(DASHES), re.IGNORECASE) for kind in ACTIONS)


def _action(typed: str) -> Action:
    # A subclass is a special case of its parent, and comes after it.
    for kind in reversed(list(ACTIONS)):
        for spelling in (typed, typed.translate(DASHES)):
            if match := re.fullmatch(kind.pattern, spelling, re.IGNORECASE):
                return kind.read(*match.groups())
    nearest = max(ACTIONS, key=lambda kind: _likeness(typed.lower(), kind.example.lower()))
    raise Slip(f"The clerk cannot read [{typed[:80]}]. Did you mean something like [{nearest.example}]?")


def _likeness(typed: str, example: str) -> float:
    """The first letters count most, since the rest is a name."""
    return sum(difflib.SequenceMatcher(None, typed[:length], example[:length]).ratio() for length in (3, 8, 16))
