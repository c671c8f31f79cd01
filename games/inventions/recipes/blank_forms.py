"""The proposal editor's buttons that add a rule with one empty form."""

from functools import partial
from typing import Any

from games.engine.settings.definitions import Family, Settings
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.offices.definitions import OFFICES
from games.ledger.declarations.trackers import TRACKERS
from games.proposals.editor.form import Starter
from games.proposals.editor.own_forms import UNNAMED, free_key
from games.state.kinds import KINDS

LABELS: dict[Family[Any], str] = {
    TRACKERS: "Add a tracker",
    KINDS: "Add a kind of thing",
    HOUSE_ACTIONS: "Add an action",
    OFFICES: "Add an office",
}


def _new_rule(family: Family[Any], settings: Settings) -> list[dict[str, Any]]:
    # Unless members can make them by hand, there would be no things of the kind.
    blank = {"open": True} if family is KINDS else {}
    return [{"kind": "enact", "title": "", "settings": {free_key(family[UNNAMED].key, settings.stored): blank}}]


for family, label in LABELS.items():
    Starter(family.prefix, label, partial(_new_rule, family), is_example=False)
