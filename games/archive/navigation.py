from typing import Any

from games.archive.move_in.actions import import_proposals, import_rules
from games.archive.move_in.players import import_players
from games.archive.move_in.things import import_things
from games.engine.actions.definitions import Action
from games.engine.actions.seats import Seat
from games.pages.navigation import OWN_PAGES, Card
from games.rulebook.changes.corrections import is_moving_in


def _offer(action: Action, seat: Seat) -> dict[str, Any] | None:
    # A puppet is no keeper, but whoever pulls its strings is.
    on_offer = action.is_offered(seat.as_self)
    return {"title": action.title, "page": seat.game.url(action.name)} if on_offer else None


def _steps(seat: Seat, _: None) -> dict[str, Any] | None:
    """A keeper's way out of any pause, with the steps before it if the game began paused."""
    game = seat.game
    if not (seat.as_self.is_keeper and game.paused_at) or game.archived:
        return None
    if not is_moving_in(game):
        return {"moving_in": False}
    taken = game.posts.order_by().values_list("action", flat=True).distinct()
    return {"moving_in": True, "done": set(taken)}


Card("aside", "archive/steps.html", _steps, position=5)
Card("rulebook", "archive/offer.html", lambda seat, _: _offer(import_rules, seat), position=90)
Card("proposals", "archive/offer.html", lambda seat, _: _offer(import_proposals, seat), position=90)
Card("members", "archive/offer.html", lambda seat, _: _offer(import_players, seat), position=90)
Card("things", "archive/offer.html", lambda seat, _: _offer(import_things, seat), position=90)
OWN_PAGES.update({each.name: each.name for each in (import_rules, import_proposals, import_players, import_things)})
