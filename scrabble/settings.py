from datetime import timedelta
from enum import Enum
from typing import Annotated

from games.sdk import Ask, Count, Delay, Mechanism, Setting
from scrabble.play.board import SIZE

MOST_LISTED_WORDS = 2000


class Dictionary(Enum):
    WORDNET = "wordnet"
    ANY = "any"

    @property
    def label(self) -> str:
        return "WordNet 3.0" if self is Dictionary.WORDNET else "Any run of letters"

    def in_words(self) -> str:
        return self.label if self is Dictionary.WORDNET else self.label.lower()


def _word(typed: str) -> str:
    if not (typed.isascii() and typed.isalpha() and len(typed) <= SIZE):
        raise ValueError(f'"{typed}" is not one word of up to {SIZE} letters from A to Z.')
    return typed


Words = Annotated[list[Annotated[str, Ask(parse=_word)]], Ask(most=MOST_LISTED_WORDS)]

ENABLED = Setting[bool]("scrabble.enabled", bool, "Scrabble is played")
TILES_PER_RULE = Setting[int]("scrabble.tiles_per_rule", Count, "Tiles for a valid fantasy rule")
FIRST_RULE_BONUS = Setting[int]("scrabble.first_rule_bonus", Count, "More tiles for a round's first rule")
LAST_RULE_BONUS = Setting[int]("scrabble.last_rule_bonus", Count, "More tiles for a round's last valid rule")
SEVEN_TILE_BONUS = Setting[int]("scrabble.seven_tile_bonus", Count, "Bonus for laying seven tiles or more")
DICTIONARY = Setting[Dictionary]("scrabble.dictionary", Dictionary, "Scrabble's dictionary")
EXTRA_WORDS = Setting[list[str]](
    "scrabble.extra_words", Words, "Extra Scrabble words", "Playable though the dictionary lacks them. One to a line."
)
BARRED_WORDS = Setting[list[str]](
    "scrabble.barred_words", Words, "Barred Scrabble words", "Not playable, whatever else allows them. One to a line."
)
EXCHANGE_INTERVAL = Setting[timedelta]("scrabble.exchange_interval", Delay, "Wait between exchanges of tiles")

# The bonuses and the lists of words can each be repealed alone.
SCRABBLE = Mechanism("Scrabble", (ENABLED, TILES_PER_RULE, DICTIONARY))
EXCHANGES = Mechanism("exchanging tiles", (*SCRABBLE.needs, EXCHANGE_INTERVAL))
