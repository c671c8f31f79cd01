from typing import Any

from games.engine.models import Game
from games.engine.record.export_sections import Rows, Section
from games.engine.settings.definitions import NAME
from games.ledger.value_types import is_sound_column
from games.state import readable_columns
from games.state.models import HandChange, ThingVersion


def _are_sound_fields(fields: dict[str, Any]) -> bool:
    return all(NAME.fullmatch(name) and is_sound_column(value) for name, value in fields.items())


def _complete(game: Game) -> None:
    readable_columns.rewrite(game, list(game.thing_versions.values_list("pk", flat=True)))


THINGS = Rows(
    "things",
    ThingVersion,
    "number kind owner fields destroyed post at rule reason replaced_post",
    shapes={"kind": NAME.fullmatch, "fields": _are_sound_fields},
    # They depend on many posts, so `_complete` works them out for all the rows together.
    derived=dict.fromkeys(readable_columns.COLUMNS),
)
HAND_CHANGES = Rows("hand_changes", HandChange, "post is_correction is_amount undoes")

Section("state", 1, [THINGS, HAND_CHANGES], complete=_complete)
