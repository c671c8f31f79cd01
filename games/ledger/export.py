from games.engine.sections import Rows, Section
from games.ledger.models import Entry, Holding, Win

SHAPES = {"words": str | list[str] | None}


Section(
    "ledger",
    1,
    [
        Rows("holdings", Holding, "member tracker millionths words turn_part lapsed", shapes=SHAPES),
        Rows("entries", Entry, "post at member tracker change_millionths millionths words rule reason", shapes=SHAPES),
        Rows("wins", Win, "member post at still_met"),
    ],
)
