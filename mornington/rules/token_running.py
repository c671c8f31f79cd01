"""Token Running: a Terminus pays the player who reached it, as their next turn starts."""

from mornington.play.document import Piece
from mornington.play.terms import Rules, StationName, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Phase, Play, during
from mornington.tube.network import STATIONS

BONUS = Term[Tokens]("bonus.terminus", Tokens, "Bonus for starting a turn at a Terminus")
PAYMENTS = Term[int]("terminus_payments", int, "Times that one Terminus pays one player in a game")
EXCEPTIONS = Term[list[str]]("unpaid_termini", list[StationName], "Termini that pay nothing")


def pays(rules: Rules, piece: Piece, station: str) -> bool:
    return (
        rules.have(BONUS, PAYMENTS)
        and STATIONS[station].is_terminus
        and station not in (rules.get(EXCEPTIONS) or ())
        and piece.termini.count(station) < rules[PAYMENTS]
    )


def would_pay(play: Play) -> bool:
    return play.piece.moved_here and pays(play.rules, play.piece, play.piece.station)


@during(Phase.OPENING)
def collect(play: Play) -> None:
    if would_pay(play) and not play.forced:
        play.piece.termini += (play.piece.station,)
        play.earns(play.rules[BONUS], "Starting at a Terminus")
