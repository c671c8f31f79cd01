from games.engine.record.export_sections import Rows, Section, new_columns
from games.ledger.declarations.value_types import is_sound_column
from games.ledger.models import Entry, Holding, Win


def _is_sound(words: object) -> bool:
    """A number has a column of its own."""
    return words is None or (not isinstance(words, int) and is_sound_column(words))


SHAPES = {"words": _is_sound}


Section(
    "ledger",
    2,
    [
        Rows("holdings", Holding, "member tracker millionths words turn_part lapsed", shapes=SHAPES),
        Rows(
            "entries",
            Entry,
            "post at member tracker change_millionths millionths words rule reason",
            shapes=SHAPES,
            fixed="post at tracker change_millionths millionths words rule reason",
        ),
        Rows("wins", Win, "member post at still_met"),
    ],
    # Version 2 lets a quote stand for a player's words, and has more types of value. It reads version 1 as it is.
    upgrades={1: new_columns()},
)
