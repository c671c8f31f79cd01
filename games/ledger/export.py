from games.engine.record.export_sections import Rows, Section
from games.engine.record.post_words import is_quote
from games.ledger.models import Entry, Holding, Win
from games.ledger.quotes import words_in

SHAPES = {"words": lambda words: all(isinstance(word, str) or is_quote(word) for word in words_in(words))}


Section(
    "ledger",
    2,
    [
        Rows("holdings", Holding, "member tracker millionths words turn_part lapsed", shapes=SHAPES),
        Rows("entries", Entry, "post at member tracker change_millionths millionths words rule reason", shapes=SHAPES),
        Rows("wins", Win, "member post at still_met"),
    ],
    # Version 2 lets a quote stand for a player's words, and reads version 1 as it is.
    upgrades={1: lambda section: section},
)
