"""Whether an office can work under the other settings."""

from collections.abc import Iterator

from games.engine import limits
from games.engine.settings.definitions import Settings, settings_check
from games.inventions.offices.definitions import OFFICES
from games.inventions.settings import CLERK, MEMBER, Fault
from games.ledger.declarations.trackers import TRACKERS


@settings_check
def _offices_can_work(settings: Settings) -> Iterator[tuple[str, str]]:
    offices = settings.all_of(OFFICES)
    for name, office in offices.items():
        key = OFFICES[name].key
        if name in (MEMBER, CLERK):
            yield key, f"An office cannot be called {name}. Choose another name."
        if len(offices) > limits.OFFICES:
            yield key, f"A game can have {limits.OFFICES} offices at the most."
        for tracker in office.trackers or ():
            if TRACKERS[tracker] not in settings:
                yield key, str(Fault("trackers", f"No rule declares a tracker {tracker}."))
