"""An instruction or a card: a text, and one of the effects that the clerk can carry out."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from games.sdk import Ask, counted, field_for

TEXT_CHARACTERS = 500


@dataclass(frozen=True, kw_only=True)
class Move:
    kind: Literal["move"] = "move"
    squares: Annotated[int, Ask(help="A negative number moves backwards.")]

    def __str__(self) -> str:
        return f"move {'back' if self.squares < 0 else 'on'} {counted(abs(self.squares), 'square')}"


@dataclass(frozen=True)
class GoToStart:
    kind: Literal["go_to_start"] = "go_to_start"
    label: ClassVar = "Go back to Start"

    def __str__(self) -> str:
        return "go back to Start"


@dataclass(frozen=True, kw_only=True)
class Points:
    kind: Literal["points"] = "points"
    points: Annotated[int, Ask(help="A negative number takes them away.")]
    label: ClassVar = "Gain or lose points"

    def __str__(self) -> str:
        return f"{'lose' if self.points < 0 else 'gain'} {counted(abs(self.points), 'point')}"


@dataclass(frozen=True)
class TakeCard:
    kind: Literal["take_card"] = "take_card"
    label: ClassVar = "Take a card"

    def __str__(self) -> str:
        return "take a card"


@dataclass(frozen=True)
class RollAgain:
    kind: Literal["roll_again"] = "roll_again"

    def __str__(self) -> str:
        return "roll again"


@dataclass(frozen=True)
class MissRoll:
    kind: Literal["miss_roll"] = "miss_roll"
    label: ClassVar = "Miss a roll"

    def __str__(self) -> str:
        return "miss a roll"


@dataclass(frozen=True)
class Swap:
    kind: Literal["swap"] = "swap"
    label: ClassVar = "Swap squares with a drawn player"

    def __str__(self) -> str:
        return "swap squares with a drawn player"


@dataclass(frozen=True)
class OnlyText:
    kind: Literal["text"] = "text"
    label: ClassVar = "None: the players carry out the text"

    def __str__(self) -> str:
        return "for the players to carry out"


Effect = Move | GoToStart | Points | TakeCard | RollAgain | MissRoll | Swap | OnlyText
Wording = Annotated[str, Ask(most=TEXT_CHARACTERS)]


@dataclass(frozen=True)
class Instruction:
    text: Wording
    effect: Effect

    def __str__(self) -> str:
        return f"{self.text} ({self.effect})"

    def in_words(self) -> str:
        return f"“{self.text}” ({self.effect})"

    def stored(self) -> dict[str, object]:
        return dict(FIELD.to_representation(self))

    @staticmethod
    def load(stored: object) -> "Instruction":
        instruction: Instruction = FIELD.run_validation(stored)
        return instruction


FIELD = field_for(Instruction)
