"""Line Velocity: how many stops a Move goes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.document import Piece
from mornington.play.terms import Illegal, Rules, Term
from mornington.play.turn import Action, Phase, Play, during

MOST_LV = Term[int]("most_lv", int, "Highest LV", least=1, most=50)
LV_STEP = Term[int]("lv_step", int, "Most that LV can change in a turn", least=1, most=50)


@dataclass(frozen=True)
class ChangeVelocity(Action):
    sign: str
    amount: int

    kind = "Changing LV"
    pattern = r"LV:? ?([-+=]) ?([0-9]{1,9})"
    example = "LV+2"
    needs = (MOST_LV, LV_STEP)
    before_the_move = True

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(groups[0], int(groups[1]))

    def __str__(self) -> str:
        return f"LV{self.sign}{self.amount}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        # A Move comes with its LV, so these are for a Pass.
        if not play.way:
            yield from (action for change in within_reach(play.rules, play.before) for action in change)
            if play.before.velocity:
                yield cls("=", 0)

    def apply(self, play: Play) -> None:
        step, most, now = play.rules[LV_STEP], play.rules[MOST_LV], play.piece.velocity
        if self.sign == "=" and self.amount:
            raise Illegal(LV_STEP, "LV can be set only to 0. Change it with [LV+n] or [LV-n].")
        if self.amount > step:
            raise Illegal(LV_STEP, f"LV changes by {step} a turn at the most, unless you stop with [LV=0].")
        wanted = {"+": now + self.amount, "-": now - self.amount, "=": 0}[self.sign]
        if not 0 <= wanted <= most:
            raise Illegal(MOST_LV, f"LV runs from 0 to {most}, and yours is {now}.")
        play.piece.velocity = wanted


@during(Phase.OPENING, MOST_LV)
def keep_to_the_limit(play: Play) -> None:
    # An amendment may have lowered it under a moving piece.
    play.piece.velocity = min(play.piece.velocity, play.rules[MOST_LV])


def within_reach(rules: Rules, piece: Piece) -> list[tuple[Action, ...]]:
    """The action, if one is needed, for each LV that the piece could move at, from the lowest."""
    now, step = min(piece.velocity, rules[MOST_LV]), rules[LV_STEP]
    changes = [speed - now for speed in range(max(now - step, 1), min(now + step, rules[MOST_LV]) + 1)]
    return [(ChangeVelocity("+" if change > 0 else "-", abs(change)),) if change else () for change in changes]
