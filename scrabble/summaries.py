"""What every page knows of the Scrabble game."""

from games.sdk import Facts, Game, Seat, summary


@summary
def scrabble_table(game: Game) -> Facts:
    scrabble = game.scrabble_games.last()
    if scrabble is None:
        return {}
    return {
        "bag": len(scrabble.bag),
        "hands": {
            hand.member.name: {"tiles": hand.tiles, "score": hand.score, "passed": hand.passed}
            for hand in scrabble.held.values()
        },
    }


def own_hand(seat: Seat) -> Facts:
    hand: Facts = scrabble_table.of(seat.game).get("hands", {}).get(seat.name, {})
    return hand
