"""A preset's `[[proposal]]` tables, which are open for voting from the founding."""

from typing import Any

from games.engine.events import on
from games.engine.turn import Turn
from games.engine.words import listed
from games.presets.catalogue import Preset, change_of
from games.presets.founding import PresetLaid
from games.presets.omissions import is_unset, without_unset
from games.proposals.amendments import bring_in


def _filled(part: dict[str, Any], preset: Preset, now: dict[str, Any], proposed: dict[str, Any]) -> dict[str, Any]:
    """Words that an edit looks for name the values in force, and words that it brings in name those proposed."""
    filled: dict[str, str] = {
        name: preset.fill(part[name], now) for name in ("old", "anchor", "starting") if name in part
    }
    filled |= {name: preset.fill(part[name], now, proposed) for name in ("text", "new") if name in part}
    if "edits" in part:
        return part | filled | {"edits": [_filled(edit, preset, now, proposed) for edit in part["edits"]]}
    return part | filled


def _changes(turn: Turn, preset: Preset, proposal: dict[str, Any]) -> list[dict[str, Any]]:
    changes = [change_of(table) for table in proposal.get("changes", ())]
    in_force = turn.settings.stored
    for change in changes:
        if "text" in change:
            change["text"] = without_unset(change["text"], in_force | change.get("settings", {}))
    # An edit to a sentence that the game was founded without keeps the preset's words, and so waits for a keeper.
    now = preset.settings | {key: value for key, value in in_force.items() if not is_unset(value)}
    return [_filled(change, preset, now, change.get("settings", {})) for change in changes]


@on(PresetLaid)
def open_its_proposals(turn: Turn, laid: PresetLaid) -> None:
    opened = [
        bring_in(turn, each["number"], each["title"], each["text"].strip(), _changes(turn, laid.preset, each))
        for each in laid.preset.extras.get("proposal", ())
    ]
    if opened:
        turn.note(f"Open for voting: {listed(opened)}.")
