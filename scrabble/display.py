"""The board and the tiles as the templates show them."""

from collections.abc import Collection
from dataclasses import dataclass

from scrabble.play import tiles
from scrabble.play.board import CENTRE, SIZE, Board, Square

TIMES = {2: "double", 3: "triple"}


@dataclass(frozen=True)
class Face:
    letter: str
    value: int

    @property
    def is_blank(self) -> bool:
        return not self.value


@dataclass(frozen=True)
class Cell:
    name: str
    tile: Face | None
    marked: bool
    # As a class and in short, such as "double-word" and "2W".
    premium: str
    sign: str

    @property
    def spoken(self) -> str:
        if self.tile is None:
            return self.premium.replace("-", " ")
        return f"{'blank ' * self.tile.is_blank}{self.tile.letter.upper()}{', just played' * self.marked}"


def faces(letters: str) -> list[Face]:
    return [Face(letter, tiles.value(letter)) for letter in letters]


def _premium(square: Square) -> tuple[str, str]:
    times, what = max((square.word_times, "word"), (square.letter_times, "letter"))
    if times == 1:
        return "", ""
    return f"{TIMES[times]}-{what}", "★" if square == CENTRE else f"{times}{what[0].upper()}"


def grid(board: Board, marked: Collection[Square]) -> list[list[Cell]]:
    def cell(square: Square) -> Cell:
        return Cell(
            str(square), faces(board[square])[0] if square in board else None, square in marked, *_premium(square)
        )

    return [[cell(Square(row, column)) for column in range(SIZE)] for row in range(SIZE)]
