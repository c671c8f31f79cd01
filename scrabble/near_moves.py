"""A word and a square in talk, written some other way than `**WORD** H8`."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from games.sdk import Piece, Seat, near_move
from scrabble.actions import scrabble_play
from scrabble.models import current_scrabble
from scrabble.play.board import Board, Start
from scrabble.play.placement import Spelling

LETTERS = r"[A-Za-z\[\]]{2,45}"
SQUARE = r"(?<![\w.])(?P<at>[A-Oa-o](?:1[0-5]|[1-9])|(?:1[0-5]|[1-9])[A-Oa-o])(?!\w|\.\d)"
PLAYING = r"(?i:\bplay(?:s|ing)?:? (?:the word )?)"
# A word stands out by its capitals, or by following "play". One in bold is put in capitals beforehand.
WORD = rf"(?:{PLAYING}[\"“']?(?P<played>{LETTERS})|(?<![\w\[\]])(?P<word>[A-Z\[\]]{{2,45}}))(?![\w\[\]])"
WAY = r"(?i:\b(?:down|across|vertically|horizontally)\b)"
LINK = rf"(?:[ ,:@(\"”'–—-]|{WAY}|(?i:\b(?:at|on|from|starting|going|square|I)\b)){{1,12}}"
PATTERNS = (re.compile(rf"{WORD}{LINK}{SQUARE}(?:[ ,()]{{1,3}}{WAY})?"), re.compile(f"{SQUARE}{LINK}{WORD}"))


def _text_of(line: list[Piece]) -> str:
    """With each word that is in bold, alone or with its square, in capitals."""
    parts = []
    for piece in line:
        word = re.fullmatch(rf"({LETTERS})([ ,]+(?:at )?\(?[A-Za-z]?[0-9]{{1,2}}[A-Za-z]?\)?)?[.!]?", piece.text)
        parts.append(word[1].upper() + piece.text[word.end(1) :] if piece.bold and word else piece.text)
    return " ".join("".join(parts).split())


def _read(match: re.Match[str]) -> tuple[Spelling, Start] | None:
    """A direction in words outranks the order of the square's letter and number."""
    try:
        word, start = Spelling.parse(match["played"] or match["word"]), Start.parse(match["at"])
    except ValueError:
        return None
    if way := re.search(WAY, match[0].replace(match["played"] or match["word"], "", 1)):
        start = Start(start.square, down=way[0].lower() in ("down", "vertically"))
    return word, start


def _lies_on(board: Board, word: Spelling, start: Start) -> bool:
    there = "".join(board.get(square, " ") for square in start.squares(len(word.letters)))
    return there.upper() == word.letters.upper()


@near_move(scrabble_play, when=lambda seat: seat.is_member)
def word_and_square(seat: Seat, lines: Sequence[list[Piece]]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Not a word that is on the board there already, nor the number of a rule, such as 7b."""
    board = functools.cache(lambda: current_scrabble(seat.game).board)
    rules = functools.cache(lambda: set(seat.game.rules.values_list("number", flat=True)))
    for index, line in enumerate(lines):
        text = _text_of(line)
        for match in next(filter(None, (list(pattern.finditer(text)) for pattern in PATTERNS)), []):
            play = _read(match)
            cites_a_rule = match["at"] in rules() and not match["played"]
            if play and not cites_a_rule and not _lies_on(board(), *play):
                yield index, {"word": str(play[0]), "at": str(play[1])}
