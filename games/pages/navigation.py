"""The frame around a game's pages, to which each feature adds its tab, its cards and its place in the composer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine.actions.definitions import Action
from games.engine.actions.seats import Seat
from games.engine.registry import Registry
from games.pages.visits import Visit

TABS: Registry["Tab", "Tab"] = Registry("tab", order=lambda tab: tab.position)
CARDS: Registry["Card", "Card"] = Registry("card", order=lambda card: (card.slot, card.position))
# By the name of its action, and its label.
OFFERS: Registry[tuple[str, str], "Offer"] = Registry("offer", order=lambda offer: offer.position)
# By an action's name, the page that takes the place of its plain form.
OWN_PAGES: Registry[str, str] = Registry("page for the action")


class Link(NamedTuple):
    label: str
    url: str
    # Its `aria-current`, if it is the current one.
    current: str = ""
    # With a reason it is greyed, though it still leads to its page.
    why_not: str = ""


@dataclass(frozen=True)
class Tab:
    """`shown` runs for every page, so it makes no query: it goes by the settings and the summaries."""

    label: str
    page: str
    position: int
    shown: Callable[[Seat], bool] = lambda _: True

    def __post_init__(self) -> None:
        TABS.add(self)


@dataclass(frozen=True)
class Card:
    """A piece of a lower package's page, which has `{% cards "slot" subject %}` to hold it.

    `context` is handed the seat and the subject, and gives None for no card. As the thread opens, it makes no query.
    """

    slot: str
    template: str
    context: Callable[[Visit, Any], dict[str, Any] | None]
    position: int = 50

    def __post_init__(self) -> None:
        CARDS.add(self)


def cards_in(slot: str) -> list[Card]:
    return [card for card in CARDS if card.slot == slot]


@dataclass(frozen=True)
class Offer:
    """An action in the composer, while it is on offer. That test must make no query.

    An `inline` one is written under the thread. Any other is a link to `page`, or else to the action's own form.
    """

    action: Action
    label: str
    position: int
    inline: bool = False
    page: str | None = None
    initial: Callable[[Seat], dict[str, Any]] = lambda _: {}
    # For an action that has a button for each of its uses: the label and the address of each.
    each: Callable[[Seat], list[tuple[str, str]]] | None = None
    # For buttons whose conditions take a query: whether there are any such, and all the buttons once they are worked out.
    # The thread shows them as `each` gives them, and its first poll brings them up to date.
    has_conditions: Callable[[Seat], bool] = lambda _: False
    worked_out: Callable[[Seat], list[Link]] | None = None

    def __post_init__(self) -> None:
        OFFERS[self.action.name, self.label] = self

    def buttons(self, seat: Seat) -> list[tuple[str, str]]:
        return self.each(seat) if self.each else [(self.label, self.url(seat))]

    def links(self, seat: Seat, writing: str, *, may_query: bool) -> list[Link]:
        if may_query and self.worked_out:
            return self.worked_out(seat)
        current = "true" if self.action.name == writing else ""
        return [Link(label, url, current) for label, url in self.buttons(seat)]

    def url(self, seat: Seat) -> str:
        if self.inline:
            return f"{seat.game.url('thread')}?write={self.action.name}#composer"
        return seat.game.url(self.page) if self.page else seat.game.url("action", self.action.name)
