from typing import Any

from games.sdk import OWN_PAGES, Card, Offer, Seat, Tab
from scrabble.actions import scrabble_exchange, scrabble_play
from scrabble.corrections import scrabble_correct, scrabble_deal, scrabble_return
from scrabble.display import faces
from scrabble.settings import SCRABBLE
from scrabble.summaries import own_hand, scrabble_table


def _own_tiles(seat: Seat, _: None) -> dict[str, Any] | None:
    hand = own_hand(seat)
    if not (seat.runs(SCRABBLE) and hand.get("tiles")):
        return None
    return {"hand": hand, "tiles": faces(hand["tiles"]), "bag": scrabble_table.of(seat.game)["bag"]}


def _hands_to_correct(seat: Seat, action: str) -> dict[str, Any] | None:
    if action not in (scrabble_deal.name, scrabble_return.name, scrabble_correct.name):
        return None
    scrabble = seat.game.scrabble_games.last()
    return {"hands": scrabble.standings(), "bag": scrabble.bag} if scrabble else None


Tab("Scrabble", "scrabble", 30, lambda seat: bool(scrabble_table.of(seat.game)))
Card("aside", "scrabble/card.html", _own_tiles, position=60)
Card("composer", "scrabble/correcting.html", _hands_to_correct)
Offer(scrabble_play, "Scrabble word", 70, page="scrabble")
OWN_PAGES[scrabble_exchange.name] = "scrabble-exchange"
