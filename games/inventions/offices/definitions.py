"""An office, as a rule declares it."""

from dataclasses import dataclass
from typing import Annotated

from games.engine import limits
from games.engine.schema.annotations import Ask, Interval
from games.engine.settings.definitions import Family, Settings
from games.engine.settings.descriptions import DESCRIBERS
from games.engine.text.words import NO_TITLES, Titles, listed
from games.engine.time import durations
from games.inventions.settings import Title
from games.ledger.declarations.trackers import titles_in


@dataclass(frozen=True)
class Office:
    """A post that one member holds."""

    title: Title
    trackers: Annotated[
        list[str] | None, Ask(label="Trackers that its holder may adjust", most=limits.TRACKERS, help="One to a line.")
    ] = None
    term: Annotated[Interval | None, Ask(help="Without one, it is held until its holder resigns or leaves.")] = None
    elected: Annotated[
        bool | None, Ask(label="It is elected", help="It is, unless you say no. Then only scripts and keepers fill it.")
    ] = None

    @property
    def is_elected(self) -> bool:
        return self.elected is not False

    def in_words(self, titles: Titles = NO_TITLES) -> str:
        term = "until they resign or leave"
        if self.term:
            term = f"for {durations.in_words(self.term)} at a time"
        words = f"One member is elected {self.title}, {term}."
        if not self.is_elected:
            words = f"One member is appointed {self.title}, by a rule's script or by a keeper, {term}."
        if self.trackers:
            trackers = listed(titles[name] for name in self.trackers)
            words += f" They may adjust {trackers}, in public and with a reason."
        return words


OFFICES = Family[Office](
    "office", Office, "Office", "An elected or appointed post, whose holder may adjust some trackers."
)
DESCRIBERS[Office] = lambda office, settings: office.in_words(titles_in(settings))


def offices_in_force(settings: Settings) -> dict[str, Office]:
    """Proposals that pass together can overrun the limit that each kept to. Then the earliest rules' offices count."""
    declared = list(settings.all_of(OFFICES).items())
    return dict(declared[: limits.OFFICES])
