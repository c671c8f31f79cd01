"""Game Time, which each turn moves on, and which a player can pay to hurry."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.terms import Illegal, Rules, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Action, Phase, Play, during
from mornington.play.week import DAY, WEEK, GameTime, Hours

START = Term[GameTime]("time_starts", GameTime, "Game Time of a game's first turn", 'Such as "Monday 0600".')
PACE = Term[int]("hours_a_turn", int, "Hours of Game Time that a turn takes", most=WEEK)
WAKING_HOURS = Term[Hours]("waking_hours", Hours, "Hours that a day of Game Time has", "The night is skipped.")
HOUR_PRICE = Term[Tokens]("cost.hour", Tokens, "Cost of advancing Game Time by an hour")
GAME_TIME = (START, PACE)


def awake(rules: Rules, time: GameTime) -> GameTime:
    """A night hour becomes the next morning's first."""
    while rules.have(WAKING_HOURS) and time not in rules[WAKING_HOURS]:
        time = time.next
    return time


def later(rules: Rules, time: GameTime, hours: int) -> GameTime:
    for _ in range(hours):
        time = awake(rules, time.next)
    return time


def of_next_turn(latest: GameTime | None, rules: Rules) -> GameTime | None:
    """`latest` is the time of the latest turn, or None before the first."""
    if not rules.have(*GAME_TIME):
        return None
    return later(rules, latest, rules[PACE]) if latest else awake(rules, rules[START])


def now(play: Play) -> GameTime | None:
    return play.state.time if play.rules.have(*GAME_TIME) else None


@during(Phase.OPENING, *GAME_TIME)
def tick(play: Play) -> None:
    play.state.time = of_next_turn(play.state.time, play.rules)


@dataclass(frozen=True)
class AdvanceTime(Action):
    hours: int
    minutes: int = 0

    kind = "Advancing Game Time"
    pattern = r"Game Time ?:? ?\+ ?([0-9]{1,2}):?([0-9]{2})"
    example = "Game Time: +0200"
    needs = (*GAME_TIME, HOUR_PRICE)
    before_the_move = True

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(*map(int, groups))

    def __str__(self) -> str:
        return f"Game Time: +{self.hours:02}{self.minutes:02}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return map(cls, range(1, DAY + 1))

    def apply(self, play: Play) -> None:
        if self.minutes or not self.hours:
            raise Illegal(HOUR_PRICE, "Game Time is advanced by whole hours, one at the least.")
        play.pays(HOUR_PRICE, f"Advancing Game Time by {self.hours:02}00", play.rules[HOUR_PRICE].times(self.hours))
        play.state.time = play.state.time and later(play.rules, play.state.time, self.hours)
