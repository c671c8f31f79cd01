from mornington.play.terms import StationName, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Phase, Play, during

GOAL = Term[str]("goal", StationName, "The station that wins")
PRICE = Term[Tokens]("cost.winning", Tokens, "Cost of playing Mornington Crescent")


@during(Phase.COSTS, GOAL)
def win(play: Play) -> None:
    if play.way and play.way.end == play.rules[GOAL]:
        play.pays(PRICE, f"Playing {play.way.end}")
        play.state.winner = play.piece.name
