from typing import Any

from games.engine.models import Game
from games.engine.record.export_sections import Rows, Section, after_import, new_columns
from games.engine.settings.definitions import NAME
from games.ledger.declarations.value_types import is_sound_column
from games.state import readable_columns
from games.state.models import HandChange, Secrecy, ThingVersion
from games.state.visibility import may_see


def _are_sound_fields(fields: dict[str, Any]) -> bool:
    return all(NAME.fullmatch(name) and is_sound_column(value) for name, value in fields.items())


@after_import(ThingVersion)
def _complete(game: Game, versions: list[ThingVersion]) -> None:
    readable_columns.rewrite(game, versions)


THINGS = Rows(
    "things",
    ThingVersion,
    "number kind owner fields destroyed post at rule reason replaced_post secrecy",
    shapes={"kind": NAME.fullmatch, "fields": _are_sound_fields},
    # They depend on many posts, so `_complete` works them out once those are stored.
    derived=dict.fromkeys(readable_columns.COLUMNS),
    public=lambda version: {} if may_see(None, None, is_secret=version.is_secret) else None,
    fixed="number kind fields destroyed post at rule reason",
)
HAND_CHANGES = Rows("hand_changes", HandChange, "post is_correction is_amount undoes")

WITH_SECRECY = new_columns(things={"secrecy": Secrecy.PUBLIC.value})

Section("state", 2, [THINGS, HAND_CHANGES], upgrades={1: WITH_SECRECY})
