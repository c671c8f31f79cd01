"""The standard English set. A run of tiles is a string, in which a blank is `?`, or a small letter once played."""

import re
from collections import Counter

BLANK = "?"
# fmt: off
SET = Counter({
    "A": 9, "B": 2, "C": 2, "D": 4, "E": 12, "F": 2, "G": 3, "H": 2, "I": 9, "J": 1, "K": 1, "L": 4, "M": 2, "N": 6,
    "O": 8, "P": 2, "Q": 1, "R": 6, "S": 4, "T": 6, "U": 4, "V": 2, "W": 2, "X": 1, "Y": 2, "Z": 1, BLANK: 2,
})
# fmt: on
WORTH = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
VALUES = {letter: points for points, letters in WORTH.items() for letter in letters}


def value(tiles: str) -> int:
    return sum(VALUES.get(tile, 0) for tile in tiles)


def in_order(tiles: str) -> str:
    return "".join(sorted(tiles, key=lambda tile: (tile == BLANK, tile)))


def picked_up(played: str) -> str:
    """Off the board, a blank stands for no letter."""
    return re.sub("[a-z]", BLANK, played)


def without(tiles: str, taken: str) -> str:
    """Those of `taken` that are not there are passed over."""
    return in_order("".join((Counter(tiles) - Counter(taken)).elements()))


def in_both(tiles: str, others: str) -> str:
    return without(tiles, without(tiles, others))


def left_in_bag(elsewhere: str) -> str:
    return without("".join(SET.elements()), elsewhere)


def spelt_out(tiles: str) -> str:
    return ", ".join("a blank" if tile == BLANK else tile for tile in tiles) or "no tiles"


def parse_tiles(typed: str) -> str:
    tiles = re.sub("[ ,]", "", typed)
    if not re.fullmatch("[A-Za-z?]+", tiles):
        raise ValueError("Tiles are the letters A to Z, and ? for a blank.")
    return tiles.upper()
