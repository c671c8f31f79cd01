"""A tracker, as a rule declares it."""

import keyword
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.engine.schema.annotations import Ask
from games.engine.settings.definitions import Family, Setting, Settings, settings_check
from games.engine.settings.descriptions import DESCRIBERS
from games.engine.text.words import NO_TITLES, Titles, listed, plain_number
from games.language import formulas
from games.language.formulas import Formula
from games.language.types import KIND
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Holds, Value

# Formulas read other holders' values under these.
PREFIXES = ("game_", "target_", "total_")


class Holder(Enum):
    MEMBER = "member"
    GAME = "game"


@dataclass(frozen=True, kw_only=True)
class Tracker(ValueRules):
    """A named value for each member, or one for the whole game. What is left out is a whole number for each member."""

    of: Annotated[Holder | None, Ask(label="Whose it is", help="Each member has one, unless it is the game's.")] = None
    late_start: Annotated[Decimal | None, Ask(label="Starting value for those who join after play starts")] = None
    transferable: Annotated[bool | None, Ask(label="It can be given away")] = None
    resets: Annotated[bool | None, Ask(label="It starts again after a win")] = None
    forfeited: Annotated[bool | None, Ask(label="A leaver loses it", help="A debt stays with them.")] = None
    forfeited_to: Annotated[str | None, Ask(label="The game's tracker that gains what a leaver loses")] = None
    listed: Annotated[bool | None, Ask(label="It is in the standings", help="It is, unless you say no.")] = None
    open: Annotated[bool | None, Ask(label="Any member can change it by hand")] = None

    def __post_init__(self) -> None:
        self._check_only_for_numbers("late_start", "forfeited_to")
        if self.transferable and (self.is_games or self.holds not in (Holds.NUMBER, Holds.LIST)):
            raise Malformed.at("transferable", message="Only a member's number or list can be given away.")
        super().__post_init__()
        self._check_values("late_start")

    @property
    def is_games(self) -> bool:
        return self.of is Holder.GAME

    @property
    def is_listed(self) -> bool:
        return self.listed is not False

    def starting_value(self, *, late: bool = False) -> Value:
        if late and self.late_start is not None:
            return self.read(self.late_start)
        return super().starting_value()

    def start_in_words(self) -> str:
        words = super().start_in_words()
        if self.late_start is not None:
            words += f" ({plain_number(self.late_start)} for latecomers)"
        return words

    def in_words(self, titles: Titles = NO_TITLES) -> str:
        holder = "The game" if self.is_games else "Each member"
        sentences = [f"{holder} has {self.allows_in_words(titles)}"]
        if self.transferable:
            sentences.append("It can be given away")
        if self.resets:
            sentences.append("It starts again after a win")
        if self.forfeited_to:
            sentences.append(f"A leaver's goes to {titles[self.forfeited_to]}")
        elif self.forfeited:
            sentences.append("A leaver loses it")
        if self.open:
            sentences.append("Any member can change it by hand")
        if not self.is_listed:
            sentences.append("It is left out of the standings")
        return " ".join(f"{sentence}." for sentence in sentences)


TRACKERS = Family[Tracker]("tracker", Tracker, "Tracker", "A score, a currency, an inventory or any other value.")
# The tracker that holds the score, where no rule says which does.
USUAL_SCORE = "points"
ABOUT_TRACKERS = "It reads the member's trackers by name, the game's as game_name, and everyone's sum as total_name."
TURN_PART = Setting[Formula](
    "scoring.turn_component", Formula, "At each turn's end, one part of each score is set to", ABOUT_TRACKERS
)


def called(settings: Settings, name: str) -> str:
    """A tracker as a sentence names it. A title that is only its name with a capital would look odd there."""
    tracker = settings.get(TRACKERS[name])
    if tracker is None or tracker.title is None or tracker.title == title_of(name, None):
        return NO_TITLES[name]
    return tracker.title


def titles_in(settings: Settings) -> Titles:
    trackers = settings.all_of(TRACKERS)
    titles = Titles({name: called(settings, name) for name in trackers})
    for key, stored in settings.stored.items():
        if key.startswith(KIND) and stored and stored.get("title"):
            titles[key] = stored["title"]
    titles.switches = frozenset(
        name for name, each in trackers.items() if each.holds is Holds.SWITCH and not each.is_games
    )
    return titles


DESCRIBERS[Tracker] = lambda tracker, settings: tracker.in_words(titles_in(settings))


def _offered(seat: Seat) -> list[tuple[str, str]]:
    return [(name, title_of(name, tracker)) for name, tracker in seat.settings.all_of(TRACKERS).items()]


TrackerName = Annotated[str, Ask(options=_offered)]


def tracker_named(settings: Settings, name: str, *path: str | int) -> Tracker:
    """Raises Malformed, at the field `path`."""
    trackers = settings.all_of(TRACKERS)
    if name not in trackers:
        known = f"It has {listed(trackers)}." if trackers else "It has none yet."
        raise Malformed.at(*path or ("tracker",), message=f"This game has no tracker {name}. {known}")
    return trackers[name]


def is_members_number(settings: Settings, name: str | None) -> bool:
    tracker = settings.all_of(TRACKERS).get(name or "")
    return tracker is not None and tracker.holds is Holds.NUMBER and not tracker.is_games


def formula_names(settings: Settings) -> list[str]:
    """What a formula about one member can read."""
    names = []
    for name, tracker in settings.all_of(TRACKERS).items():
        if tracker.is_counted:
            names += [f"game_{name}"] if tracker.is_games else [name, f"total_{name}"]
    return names


def tracker_formula_faults(settings: Settings, *declared: Setting[Formula]) -> Iterator[tuple[str, str]]:
    for setting in declared:
        if formula := settings.get(setting):
            try:
                formula.check_names(formula_names(settings))
            except ValueError as error:
                yield setting.key, str(error)


def number_faults(settings: Settings, *names: Setting[str]) -> Iterator[tuple[str, str]]:
    for setting in names:
        if setting in settings and not is_members_number(settings, settings[setting]):
            yield setting.key, f"Members have no number called {settings[setting]}."


@settings_check
def _names_and_forfeits(settings: Settings) -> Iterator[tuple[str, str]]:
    trackers = settings.all_of(TRACKERS)
    for name, tracker in trackers.items():
        key = TRACKERS[name].key
        heir = trackers.get(tracker.forfeited_to or "")
        if keyword.iskeyword(name) or name in formulas.RESERVED or name.startswith(PREFIXES):
            yield key, f"Formulas have their own use for {name}. Choose another name."
        if tracker.forfeited_to and not (heir and heir.is_games and heir.holds is Holds.NUMBER):
            yield key, f"The game has no number of its own called {tracker.forfeited_to}."
        if len(trackers) > limits.TRACKERS:
            yield key, f"A game can have {limits.TRACKERS} trackers at the most, and this makes {len(trackers)}."
