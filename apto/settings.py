from datetime import timedelta
from typing import Annotated

from apto.board.effects import Effect, Instruction, Move, Points
from games.sdk import Ask, Count, Delay, Mechanism, Period, Refusal, Seat, Setting, counted

ENABLED = Setting[bool]("apto.enabled", bool, "aPTo! is played")
SIGNUP_PERIOD = Setting[timedelta]("apto.signup_period", Period, "Time to sign up for aPTo!")
ROLL_INTERVAL = Setting[timedelta]("apto.roll_interval", Delay, "Wait between rolls in aPTo!")
CARDS = Setting[list[Instruction]](
    "apto.cards",
    list[Annotated[Instruction, Ask(label="Card")]],
    "Starting cards of aPTo!",
    "Each game's list begins as these, less any whose effect is beyond the largest move or award.",
)
LARGEST_MOVE = Setting[int]("apto.largest_move", Count, "Most squares that an instruction or card moves")
LARGEST_AWARD = Setting[int]("apto.largest_award", Count, "Most points that an instruction or card gives or takes")
POINTS_FOR_RULE = Setting[int]("apto.points_for_rule", Count, "Points for abiding by an aPTo! square")
POINTS_FOR_START = Setting[int]("apto.points_for_start", Count, "Points for reaching or passing Start")
POINTS_TO_WIN = Setting[int]("apto.points_to_win", Annotated[int, Ask(least=1)], "Points that win aPTo!")

APTO = Mechanism(
    "aPTo!",
    (
        ENABLED,
        SIGNUP_PERIOD,
        ROLL_INTERVAL,
        LARGEST_MOVE,
        LARGEST_AWARD,
        POINTS_FOR_RULE,
        POINTS_FOR_START,
        POINTS_TO_WIN,
    ),
)


def too_strong(seat: Seat, effect: Effect) -> Refusal | None:
    if isinstance(effect, Move) and abs(effect.squares) > seat.settings[LARGEST_MOVE]:
        setting, most = LARGEST_MOVE, counted(seat.settings[LARGEST_MOVE], "square")
    elif isinstance(effect, Points) and abs(effect.points) > seat.settings[LARGEST_AWARD]:
        setting, most = LARGEST_AWARD, counted(seat.settings[LARGEST_AWARD], "point")
    else:
        return None
    return seat.refusal(setting, f"No instruction or card can say to {effect}: the most is {most}.", "too_strong")
