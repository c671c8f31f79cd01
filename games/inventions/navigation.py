"""The inventions' tab, cards and buttons on a game's pages."""

import itertools
from typing import Any

from games.engine.actions.seats import Seat
from games.inventions.house_actions.actions import perform
from games.inventions.house_actions.availability import ActionAvailability, buttons, house_actions_in
from games.inventions.house_actions.playable import Chooser
from games.inventions.house_actions.views import action_cards
from games.inventions.offices.actions import offices_to_stand_for, stand
from games.inventions.offices.definitions import OFFICES
from games.inventions.offices.holders import adjust_as_officer, offices_held, the_offices, titled
from games.inventions.polls.poll_actions import open_poll
from games.inventions.wiki.actions import write_page
from games.pages.navigation import OWN_PAGES, Card, Link, Offer, Tab
from games.pages.visits import Visit
from games.state.pages.hand import HeldCard

BUTTONS_SHOWN = 8
# Every open page works the composer out after each post, so it does less than the State tab. What is left shows as live.
BUTTONS_TRIED = 24
COMPOSER_STEPS = 5_000


def _house_actions(seat: Seat) -> list[tuple[str, str]]:
    first = list(itertools.islice(buttons(seat), BUTTONS_SHOWN + 1))
    links = [(each.title, seat.game.url("house-action", each.name)) for each in first[:BUTTONS_SHOWN]]
    if len(first) > BUTTONS_SHOWN:
        links.append(_the_rest(seat))
    return links


def _the_rest(seat: Seat) -> tuple[str, str]:
    return "More actions", f"{seat.game.url('state')}#house-actions"


def _have_conditions(seat: Seat) -> bool:
    return any(each.has_conditions or each.needs_a_choice for each in itertools.islice(buttons(seat), BUTTONS_SHOWN))


def _house_actions_worked_out(seat: Seat) -> list[Link]:
    """A barred one keeps its place, so that none moves under a finger, unless the room is needed for a live one."""
    chooser = Chooser(seat, COMPOSER_STEPS)
    tried = list(itertools.islice(buttons(seat), BUTTONS_TRIED))
    links: list[Link] = []
    live = 0
    for each in tried:
        refusal = each.unmet(chooser) or each.nothing_to_choose(chooser)
        links.append(
            Link(each.title, seat.game.url("house-action", each.name), why_not=refusal.detail if refusal else "")
        )
        live += refusal is None
        if live == BUTTONS_SHOWN:
            break
    barred = [link for link in links if link.why_not]
    while len(links) > BUTTONS_SHOWN:
        links.remove(barred.pop())
    if len(tried) > BUTTONS_SHOWN:
        links.append(Link(*_the_rest(seat)))
    return links


def _duties(seat: Seat) -> list[tuple[str, str]]:
    form = seat.game.url("action", adjust_as_officer.name)
    links = []
    for name, title in titled(seat, offices_held(seat)):
        if seat.settings[OFFICES[name]].trackers:
            links.append((f"Adjust as {title}", f"{form}?office={name}"))
    return links


def _vacancies(seat: Seat) -> list[tuple[str, str]]:
    form = seat.game.url("action", stand.name)
    return [(f"Stand for {title}", f"{form}?office={name}") for name, title in offices_to_stand_for(seat)]


def _offices_card(seat: Seat, _: None) -> dict[str, Any] | None:
    facts = the_offices.of(seat.game)
    if not facts:
        return None
    return {"offices": [(title, facts[name]) for name, title in titled(seat, list(facts))]}


def _house_actions_card(seat: Visit, _: None) -> dict[str, Any] | None:
    return {"actions": action_cards(seat)} if house_actions_in(seat.settings) else None


def _own_buttons(seat: Seat, hand: list[HeldCard]) -> dict[str, Any] | None:
    """Those that are played from the hand are not offered twice."""
    if not perform.is_offered(seat):
        return None
    availability = ActionAvailability(seat)
    in_hand = {move.title for card in hand for move in card.moves}
    live = (each for each in buttons(seat) if each.title not in in_hand and not availability.refusal(each))
    return {"buttons": list(itertools.islice(live, BUTTONS_SHOWN))}


Card("state", "inventions/house_actions_card.html", _house_actions_card)
Card("own-buttons", "inventions/own_buttons.html", _own_buttons)
Tab("House", "house", 68)
Card("aside", "inventions/offices_card.html", _offices_card, position=45)
Card("editor", "inventions/in_editor.html", lambda seat, _: {})
OWN_PAGES[write_page.name] = "write-page"
Offer(
    perform,
    "House actions",
    40,
    each=_house_actions,
    has_conditions=_have_conditions,
    worked_out=_house_actions_worked_out,
)
Offer(adjust_as_officer, "Adjust", 42, each=_duties)
Offer(stand, "Stand", 44, each=_vacancies)
Offer(open_poll, "Poll, box or dice", 90, each=lambda seat: [("Poll, box or dice", f"{seat.game.url('house')}#ask")])
