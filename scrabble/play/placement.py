"""Placing a word: whether it fits, which tiles it takes, the words that it forms and what they score."""

import math
import re
from dataclasses import dataclass

from scrabble.play import tiles
from scrabble.play.board import CENTRE, Board, Square, Start

# A rack in ordinary Scrabble, and so the length of play that its bonus is for.
SEVEN = 7


class IllegalPlay(Exception):
    def __init__(self, why: str, code: str) -> None:
        super().__init__(why)
        self.code = code


@dataclass(frozen=True)
class Spelling:
    """A word as a player gives it. In `letters`, one that is marked as a blank is small."""

    letters: str

    def __str__(self) -> str:
        return re.sub("[a-z]", lambda blank: f"[{blank[0].upper()}]", self.letters)

    @classmethod
    def parse(cls, typed: str) -> "Spelling":
        if not re.fullmatch(r"(?:[A-Za-z]|\[[A-Za-z]+\])+", typed):
            raise ValueError("A word is the letters A to Z, with any blank in brackets: QU[I]Z.")
        return cls(re.sub(r"\[(\w+)\]", lambda marked: marked[1].lower(), typed.upper()))


@dataclass(frozen=True)
class Word:
    letters: str
    start: Start
    score: int


@dataclass(frozen=True)
class Placed:
    laid: dict[Square, str]
    # The word that was spelt, and then those that cross it.
    words: list[Word]
    bonus: int

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.bonus

    @property
    def from_hand(self) -> str:
        return tiles.picked_up("".join(self.laid.values()))


def place(board: Board, hand: str, spelling: Spelling, start: Start, seven_tile_bonus: int = 0) -> Placed:
    """Raises IllegalPlay. Whether the words are words is for the dictionary."""
    wanted = _fit(board, spelling.letters, start)
    laid = _from_hand(board, hand, wanted, start.down)
    return Placed(laid, _words(board, laid, start.down), seven_tile_bonus if len(laid) >= SEVEN else 0)


def _fit(board: Board, letters: str, start: Start) -> dict[Square, str]:
    """The letters that the board does not have yet."""
    word, squares = letters.upper(), start.squares(len(letters))
    if not squares[-1].on_board:
        raise IllegalPlay(
            f"{word} at {start} runs off the {'bottom' if start.down else 'right'} of the board.", "off_the_board"
        )
    for square, letter in zip(squares, word, strict=True):
        if board.get(square, letter).upper() != letter:
            raise IllegalPlay(
                f"{word} needs {letter} on {square}, which holds {board[square].upper()}.", "square_taken"
            )
    for end in (squares[0].step(start.down, -1), squares[-1].step(start.down)):
        if end in board:
            raise IllegalPlay(
                f"{word} touches the {board[end].upper()} on {end}. Spell the whole word, with the letters already on the board.",
                "not_whole",
            )
    wanted = {square: letter for square, letter in zip(squares, letters, strict=True) if square not in board}
    if not wanted:
        raise IllegalPlay(f"{word} is on the board at {start} already. A play adds at least one tile.", "no_new_tile")
    if not board:
        if CENTRE not in wanted:
            raise IllegalPlay(f"The first word must cover {CENTRE}, and {word} at {start} does not.", "off_centre")
        if len(word) < 2:
            raise IllegalPlay("The first word must have two letters or more.", "too_short")
    elif not any(square.step(down, side) in board for square in wanted for down in (False, True) for side in (-1, 1)):
        raise IllegalPlay(f"{word} at {start} does not join any tile on the board.", "not_joined")
    return wanted


def _from_hand(board: Board, hand: str, wanted: dict[Square, str], down: bool) -> dict[Square, str]:
    """Puts a blank for each letter that the hand lacks, on the square where that loses least."""
    asked = tiles.picked_up("".join(wanted.values()))
    lacking, spare_blanks = tiles.without(asked, hand), tiles.without(hand, asked).count(tiles.BLANK)
    if tiles.BLANK in lacking or len(lacking) > spare_blanks:
        blanks = (
            f", and your {'blanks cover' if spare_blanks > 1 else 'blank covers'} only {spare_blanks}"
            if spare_blanks
            else ""
        )
        raise IllegalPlay(
            f"Your hand lacks {tiles.spelt_out(lacking)}{blanks}. You hold {tiles.spelt_out(hand)}.", "missing_tiles"
        )
    laid = dict(wanted)
    for letter in lacking:
        trials = [laid | {square: letter.lower()} for square in reversed(laid) if laid[square] == letter]
        laid = max(trials, key=lambda trial: sum(word.score for word in _words(board, trial, down)))
    return laid


def _words(board: Board, laid: dict[Square, str], down: bool) -> list[Word]:
    after = {**board, **laid}
    lines = [(next(iter(laid)), down), *((square, not down) for square in laid)]
    return [word for square, way in lines if len((word := _word_through(after, laid, square, way)).letters) > 1]


def _word_through(board: Board, laid: Board, square: Square, down: bool) -> Word:
    while square.step(down, -1) in board:
        square = square.step(down, -1)
    squares = [square]
    while squares[-1].step(down) in board:
        squares.append(squares[-1].step(down))
    # A premium counts only under a tile that has just been laid.
    points = sum(tiles.value(board[each]) * (each.letter_times if each in laid else 1) for each in squares)
    times = math.prod(each.word_times for each in squares if each in laid)
    return Word("".join(board[each] for each in squares), Start(square, down), points * times)
