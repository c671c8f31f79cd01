"""What every page knows of the latest game."""

from games.sdk import Facts, Game, Seat, summary
from mornington.models import Status, latest_match


@summary
def mornington(game: Game) -> Facts:
    match = latest_match(game)
    if match is None:
        return {}
    state = match.state
    return {
        "number": match.number,
        "status": match.status,
        "changed_post": match.changed_post,
        "turn": state.turn,
        "winner": state.winner,
        "time": state.time and str(state.time),
        "pieces": [[piece.name, piece.station] for piece in state.pieces],
    }


def status(seat: Seat) -> str | None:
    return mornington.of(seat.game).get("status")


def players(seat: Seat) -> list[str]:
    """Of a game that is not over."""
    live = status(seat) in (Status.ENTERING, Status.PLAYING)
    return [name for name, _ in mornington.of(seat.game)["pieces"]] if live else []


def has_the_turn(seat: Seat) -> bool:
    return status(seat) == Status.PLAYING and mornington.of(seat.game)["turn"] == seat.name
