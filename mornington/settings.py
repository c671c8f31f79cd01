"""A setting for each term of the rules of play, and the terms in force."""

from datetime import timedelta
from typing import Annotated, Any, get_args, get_origin

import mornington.rules  # noqa: F401
from games.sdk import Ask, Family, Interval, Mechanism, Refusal, Seat, Setting, Settings
from mornington.play.terms import TERMS, Illegal, Rules, StationName, Term
from mornington.rules.movement.moves import MOVES
from mornington.rules.movement.velocity import LV_STEP, MOST_LV
from mornington.rules.turns import FEWEST_PLAYERS, TURNS
from mornington.rules.victory import GOAL
from mornington.tube.spelling import station_named

Station = Annotated[str, Ask(parse=station_named)]


def _annotation(kind: Any, term: Term[Any]) -> Any:
    if get_origin(kind) is list:
        return Annotated[list[_annotation(get_args(kind)[0], term)], Ask(widget="lines")]  # type: ignore[misc]
    if kind is StationName:
        return Station
    if kind is int:
        return Annotated[int, Ask(least=term.least or 0, most=term.most)]
    return Annotated[kind, Ask(parse=kind.parse)] if hasattr(kind, "parse") else kind


def _declared(kind: Any, *, family: bool) -> dict[str, Any]:
    return {
        term.name: kind(f"mornington.{term.name}", _annotation(term.kind, term), term.label, term.help)
        for term in TERMS.values()
        if term.family == family
    }


SINGLE: dict[str, Setting[Any]] = _declared(Setting, family=False)
FAMILIES: dict[str, Family[Any]] = _declared(Family, family=True)

TURN_PERIOD = Setting[timedelta]("mornington.turn_period", Interval, "Time to take a turn, before a Forced Pass")

MORNINGTON = Mechanism(
    "Mornington Crescent", tuple(SINGLE[term.name] for term in (TURNS, FEWEST_PLAYERS, GOAL, MOVES, MOST_LV, LV_STEP))
)
FORCED_PASSES = Mechanism("Forced Passes", (*MORNINGTON.needs, TURN_PERIOD))


def rules_of(settings: Settings) -> Rules:
    values = {name: settings[setting] for name, setting in SINGLE.items() if setting in settings}
    return Rules(values | {name: list(settings.all_of(family).values()) for name, family in FAMILIES.items()})


def refusal(seat: Seat, illegal: Illegal) -> Refusal:
    """Cites the rule on turns, where no rule carries the term."""
    setting = SINGLE[illegal.term.name]
    return seat.refusal(setting if setting in seat.settings else SINGLE[TURNS.name], illegal.detail, illegal.code)
