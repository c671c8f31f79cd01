"""A turn typed in the thread, by the player whose turn it is."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from games.sdk import Piece, Seat, near_move
from mornington.actions import mornington_move
from mornington.play import notation
from mornington.summaries import has_the_turn


@near_move(mornington_move, when=has_the_turn)
def a_turn(_: Seat, lines: Sequence[list[Piece]]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The first line that holds one, with any lines of actions that follow it."""
    texts = ["".join(piece.text for piece in line).strip() for line in lines]
    for index, text in enumerate(texts):
        if turn := notation.turn_in(text):
            for later in texts[index + 1 :]:
                if not re.fullmatch(r"\[.*\]\.?", later):
                    break
                turn += f" {later.removesuffix('.')}"
            yield index, {"text": turn}
            return
