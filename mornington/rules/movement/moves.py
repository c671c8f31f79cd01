"""A Move goes exactly LV stops along one line."""

from mornington.play.terms import Illegal, Term
from mornington.play.turn import Play
from mornington.rules.movement.velocity import MOST_LV
from mornington.tube.network import LINES, STATIONS, Way, journeys, ways

MOVES = Term[bool]("moves", bool, "A Move goes LV stops along one line")


def ways_meant(play: Play) -> list[Way]:
    """The ways that fit the order, those on the player's own line first. Raises Illegal if there is none."""
    order, piece = play.order, play.piece
    if not piece.velocity:
        raise Illegal(MOST_LV, "At LV 0 only a Pass is legal. Add [LV+1] or more to move.")
    found = ways_to(MOVES, piece.station, str(order.station), order.line, piece.velocity)
    found = [way for way in found if order.via is None or order.via in way.stations]
    if not found:
        raise Illegal(MOVES, f"No Move from {piece.station} to {order.station} goes via {order.via}.")
    return sorted(found, key=lambda way: way.line != piece.line)


def ways_to(term: Term[bool], start: str, end: str, line: str | None, stops: int) -> list[Way]:
    """Raises Illegal, under `term`, if there is none."""
    found = [way for way in ways(start, stops) if way.end == end and line in (None, way.line)]
    if not found:
        raise Illegal(term, _why_not(start, end, line, stops), "out_of_reach")
    return found


def _why_not(start: str, end: str, line: str | None, stops: int) -> str:
    if start == end:
        return f"A journey from {start} cannot end there. To stay where you are, Pass."
    for station in (end, start):
        if line and line not in STATIONS[station].lines:
            return f"{station} is not on the {LINES[line].name} line, but on {', '.join(STATIONS[station].lines)}."
    possible = [way for code in ([line] if line else STATIONS[start].lines) for way in journeys(start, end, code)]
    if not possible:
        return f"No {f'route of the {LINES[line].name} line' if line else 'one route'} runs from {start} to {end}."
    nearest = min(possible, key=lambda way: abs(len(way.entered) - stops))
    return f"From {start}, {nearest} takes an LV of {len(nearest.entered)}, and yours would be {stops}."
