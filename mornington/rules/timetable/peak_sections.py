"""Sections of line that run only in peak hours, or only one way at night."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from mornington.play.terms import Illegal, Rules, Term
from mornington.play.turn import Phase, Play, during, on_the_track
from mornington.play.week import GameTime, Hours
from mornington.rules.timetable.game_time import now
from mornington.tube.network import LINES, Way, journeys
from mornington.tube.spelling import Slip, line_coded, station_named

SECTION = r"(?i)(.+) to (.+) \((\w\w)\),? "


def _section(start: str, end: str, code: str) -> Way:
    line = line_coded(code)
    found = journeys(station_named(start, line), station_named(end, line), line)
    if not found:
        raise Slip(f"No route of the {LINES[line].name} line runs from {start} to {end}.")
    return found[0]


@dataclass(frozen=True)
class PeakSection:
    """Its first station has a service all day."""

    way: Way
    otherwise: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := re.fullmatch(SECTION + r"otherwise (\w\w)", text)):
            raise Slip('Write a section as "Whitechapel to Barking (HC), otherwise DS".')
        return cls(_section(*match.groups()[:3]), line_coded(match[4]))

    def __str__(self) -> str:
        return f"{self.way.stations[0]} to {self.way}, otherwise {self.otherwise}"


@dataclass(frozen=True)
class Curfew:
    way: Way
    hours: Hours

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := re.fullmatch(SECTION + "from (.+)", text)):
            raise Slip('Write a section as "Woodford to Hainault (CN) from 2100 to 2300".')
        return cls(_section(*match.groups()[:3]), Hours.parse(match[4]))

    def __str__(self) -> str:
        return f"{self.way.stations[0]} to {self.way} from {self.hours}"


PEAK_HOURS = Term[list[Hours]]("peak_hours", list[Hours], "Peak Hours", 'One stretch to a line: "0800 to 1000".')
PEAK_SECTIONS = Term[list[PeakSection]](
    "peak_sections",
    list[PeakSection],
    "Sections that run in Peak Hours only",
    'One to a line, with the line that serves it at other times: "Whitechapel to Barking (HC), otherwise DS".',
)
CURFEWS = Term[list[Curfew]](
    "curfews",
    list[Curfew],
    "Directions in which trains stop running",
    'One to a line: "Woodford to Hainault (CN) from 2100 to 2300".',
)


def is_peak(rules: Rules, time: GameTime) -> bool:
    return any(time in hours for hours in rules.get(PEAK_HOURS) or ())


def idle_sections(rules: Rules, time: GameTime | None) -> list[PeakSection]:
    return rules[PEAK_SECTIONS] if time and rules.have(PEAK_HOURS, PEAK_SECTIONS) and not is_peak(rules, time) else []


@during(Phase.CHECKS)
def put_the_stranded_on_the_other_line(play: Play) -> None:
    for section in idle_sections(play.rules, now(play)):
        if play.last_line == section.way.line and play.piece.station in section.way.entered:
            play.last_line = section.otherwise


@on_the_track()
def keep_to_peak_hours(play: Play, way: Way) -> None:
    for section in idle_sections(play.rules, now(play)):
        if way.line == section.way.line and way.end in section.way.entered:
            hours = " and ".join(map(str, play.rules[PEAK_HOURS]))
            raise Illegal(
                PEAK_SECTIONS, f"{way} can be played only in Peak Hours ({hours}), and it is {now(play)}.", "off_peak"
            )


@on_the_track(CURFEWS)
def keep_curfews(play: Play, way: Way) -> None:
    time = now(play)
    for curfew in play.rules[CURFEWS]:
        barred = curfew.way
        in_force = time and time in curfew.hours and way.line == barred.line
        if in_force and set(pairwise(way.stations)) & set(pairwise(barred.stations)):
            towards = f"from {barred.stations[0]} towards {barred.end}"
            raise Illegal(CURFEWS, f"No train runs {towards} from {curfew.hours}, and it is {time}.", "curfew")
