"""A preset's `[[proposal]]` tables, which are open for voting from the founding."""

from typing import Any

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.text.words import listed
from games.presets.catalogue import Preset, change_of, presets
from games.presets.founding import PresetLaid
from games.presets.omissions import is_unset, without_unset
from games.proposals.actions import Incoming, bring_in
from games.proposals.changes.validation import tried_as_brought_in
from games.proposals.changes.waiting_changes import WORDING_SOURCES
from games.proposals.models import Change
from games.rulebook.models import Rule
from games.rulebook.text import edits, word_search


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
    incoming = []
    for each in laid.preset.extras.get("proposal", ()):
        rows, *_ = tried_as_brought_in(turn.game, each["number"], _changes(turn, laid.preset, each))
        incoming.append(Incoming(each["number"], each["title"], each["text"].strip(), rows, headers={}))
    if incoming:
        opened = bring_in(turn, incoming)
        turn.note(f"Open for voting: {listed(opened)}.")


def _table_of(change: Change, preset: Preset) -> dict[str, Any]:
    """The preset's table that a change was made from, or an empty one."""
    proposal = change.proposal
    for each in preset.extras.get("proposal", ()):
        if each["number"] == proposal.number and proposal.author_id is None:
            tables: dict[int, dict[str, Any]] = dict(enumerate(each.get("changes", ()), 1))
            return tables.get(change.position, {})
    return {}


def _offered_text(change: Change, rule: Rule) -> str:
    """The rule after the change's `offered` edits, which are written for when an earlier proposal forestalls its own."""
    preset = presets().get(change.proposal.game.preset)
    if preset is None:
        return ""
    in_force, text = change.proposal.game.settings.stored, rule.text
    for edit in _table_of(change, preset).get("offered", ()):
        # Other changes may be waiting too, so the words can name a setting's value now or its value at the founding.
        for named in (in_force, preset.settings):
            filled = _filled(edit, preset, dict(named), {}) | {"new": preset.fill(edit["new"], in_force)}
            made = edits.attempt(text, [filled], limits.POST_CHARACTERS, [word_search.Manner.EXACT])
            if not made.problem:
                text = made.text
                break
        else:
            if not edit.get("optional"):
                return ""
    return "" if text == rule.text else text


WORDING_SOURCES.append(_offered_text)
