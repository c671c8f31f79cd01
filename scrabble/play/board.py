"""The standard board, and the names of its squares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

SIZE = 15
COLUMNS = "ABCDEFGHIJKLMNO"
EMPTY = "."
# The top left quarter, which the others mirror. A small letter multiplies a tile, and a capital the word.
QUARTER = (
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)


class Square(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    @property
    def on_board(self) -> bool:
        return 0 <= self.row < SIZE and 0 <= self.column < SIZE

    def step(self, down: bool, steps: int = 1) -> "Square":
        return Square(self.row + steps, self.column) if down else Square(self.row, self.column + steps)

    @property
    def _premium(self) -> str:
        return QUARTER[min(self.row, SIZE - 1 - self.row)][min(self.column, SIZE - 1 - self.column)]

    @property
    def letter_times(self) -> int:
        return {"d": 2, "t": 3}.get(self._premium, 1)

    @property
    def word_times(self) -> int:
        return {"D": 2, "T": 3}.get(self._premium, 1)


CENTRE = Square(SIZE // 2, SIZE // 2)
Board = Mapping[Square, str]


@dataclass(frozen=True)
class Start:
    """Where a word begins and which way it runs: H8 is across, and 8H down."""

    square: Square
    down: bool

    def __str__(self) -> str:
        name = str(self.square)
        return name[1:] + name[0] if self.down else name

    @classmethod
    def parse(cls, typed: str) -> "Start":
        match = re.fullmatch("([A-Oa-o]?)(1[0-5]|[1-9])([A-Oa-o]?)", typed.replace(" ", ""))
        if not match or bool(match[1]) == bool(match[3]):
            raise ValueError("A square is a column from A to O and a row from 1 to 15: H8 to play across, or 8H down.")
        return cls(Square(int(match[2]) - 1, COLUMNS.index((match[1] or match[3]).upper())), down=bool(match[3]))

    def squares(self, length: int) -> list[Square]:
        return [self.square.step(self.down, steps) for steps in range(length)]


def from_rows(rows: Sequence[str]) -> dict[Square, str]:
    return {
        Square(row, column): tile for row, line in enumerate(rows) for column, tile in enumerate(line) if tile != EMPTY
    }


def as_rows(board: Board) -> list[str]:
    return ["".join(board.get(Square(row, column), EMPTY) for column in range(SIZE)) for row in range(SIZE)]
