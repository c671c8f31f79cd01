import re
from collections import Counter
from typing import Any

from games.sdk import Game, Rows, Section
from scrabble.models import Award, Exchange, Hand, Play, ScrabbleGame
from scrabble.play import tiles
from scrabble.play.board import SIZE, Start
from scrabble.settings import SCRABBLE


def _tiles(run: Any) -> bool:
    return bool(re.fullmatch("[A-Z?]*", run))


def _rows(rows: Any) -> bool:
    return (
        isinstance(rows, list) and len(rows) == SIZE and all(re.fullmatch(f"[A-Za-z.]{{{SIZE}}}", row) for row in rows)
    )


def _words(words: Any) -> bool:
    return bool(words) and all(
        each["word"].isalpha() and Start.parse(each["at"]) and type(each["score"]) is int for each in words
    )


def _laid(laid: Any) -> bool:
    return all(Start.parse(square) and re.fullmatch("[A-Za-z]", tile) for square, tile in laid.items())


def _tiles_are_of_one_set(game: Game) -> None:
    games = list(game.scrabble_games.all())
    for scrabble in games:
        played = {
            square: tile for play in scrabble.plays.filter(withdrawn=False) for square, tile in play.new_tiles.items()
        }
        if played != scrabble.board:
            raise ValueError(f"the board of {scrabble} is not what was played")
        if Counter(scrabble.out_of_the_bag) - tiles.SET:
            raise ValueError(f"{scrabble} has tiles that no set has")
    running = [each for each in games if not each.ended_at]
    if running != games[-1:] or (game.settings.runs(SCRABBLE) and not running):
        raise ValueError("the last Scrabble game, and no other, must be in play")


Section(
    "scrabble",
    1,
    [
        Rows(
            "scrabble_games",
            ScrabbleGame,
            "number rows started_at ended_at ended_post",
            key=("number",),
            shapes={"rows": _rows},
            vouched="number rows ended_post",
        ),
        Rows(
            "hands",
            Hand,
            "scrabble member tiles score owed passed",
            shapes={"tiles": _tiles},
            vouched="scrabble member tiles score owed passed",
        ),
        Rows(
            "plays",
            Play,
            "scrabble number member post words laid score withdrawn",
            shapes={"words": _words, "laid": _laid},
        ),
        Rows("exchanges", Exchange, "member at wait"),
        Rows("awards", Award, "fantasy_rule for_last scrabble size tiles stands", shapes={"tiles": _tiles}),
    ],
    _tiles_are_of_one_set,
)
