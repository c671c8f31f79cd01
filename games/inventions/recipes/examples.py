"""What the proposal editor can start from. None has a text, which the editor writes from the settings as they end up."""

from collections.abc import Callable
from typing import Any

from games.engine.settings.definitions import Family, Settings
from games.inventions.house_actions.definitions import HOUSE_ACTIONS
from games.inventions.offices.definitions import OFFICES
from games.ledger import victory
from games.ledger.trackers import TRACKERS
from games.proposals.editor.form import Starter
from games.proposals.editor.own_forms import UNNAMED, free_key
from games.state.kinds import KINDS

Changes = list[dict[str, Any]]
# The trackers that the examples need.
NEEDED = {
    "coins": {"title": "Coins", "start": 10, "min": 0, "transferable": True},
    "hats": {"title": "Hats", "min": 0},
    "bag": {"title": "Bag", "type": "list"},
}


def _missing_trackers(settings: Settings, *trackers: str) -> dict[str, Any]:
    return {TRACKERS[name].key: NEEDED[name] for name in trackers if TRACKERS[name] not in settings}


def _new_rule(title: str, needs: tuple[str, ...], carried: dict[str, Any]) -> Callable[[Settings], Changes]:
    """The rule declares the trackers that the game still lacks, and takes no name that is in use."""

    def changes(settings: Settings) -> Changes:
        own = {free_key(key, settings.stored): value for key, value in carried.items()}
        return [{"kind": "enact", "title": title, "settings": _missing_trackers(settings, *needs) | own}]

    return changes


def _victory(settings: Settings) -> Changes:
    carried = _missing_trackers(settings, "coins") | {victory.WHEN.key: "coins >= 50"}
    # A second rule with this setting would be outranked by the first.
    rule = settings.rule(victory.WHEN)
    if rule:
        return [{"kind": "amend", "rule": rule, "settings": carried}]
    return [{"kind": "enact", "settings": carried}]


WAGES = {"title": "Wages", "who": "clerk", "every": "P7D", "effects": [{"tracker": "coins", "add": "5"}]}
BUY_HATS = {
    "title": "Buy hats",
    "inputs": {"count": "number"},
    "when": "hats + count <= 5",
    "every": "P1D",
    "effects": [{"tracker": "coins", "add": "-3 * count"}, {"tracker": "hats", "add": "count"}],
}
BUY_A_LANTERN = {
    "title": "Buy a lantern",
    "effects": [{"tracker": "coins", "add": "-4"}, {"tracker": "bag", "give": "lantern"}],
}
WAGER = {
    "title": "Wager",
    "inputs": {"stake": "number"},
    "when": "stake <= coins",
    "every": "P1D",
    "dice": "2d6",
    "effects": [
        {"tracker": "coins", "add": "stake", "if": "roll > 7"},
        {"tracker": "coins", "add": "-stake", "if": "roll <= 7"},
    ],
}
PICK_A_POCKET = {
    "title": "Pick a pocket",
    "inputs": {"target": "member"},
    "when": "target_coins > coins",
    "every": "P3D",
    "dice": "1d6",
    "effects": [
        {"tracker": "coins", "of": "target", "add": "-min(roll, target_coins)"},
        {"tracker": "coins", "add": "min(roll, target_coins)"},
    ],
}
TREASURER = {"title": "Treasurer", "trackers": ["coins"], "term": "P28D"}

TILE = {
    "title": "Tile",
    "open": True,
    "transferable": True,
    "fields": [
        {"name": "x", "title": "X", "start": 1, "min": 1, "max": 8},
        {"name": "y", "title": "Y", "start": 1, "min": 1, "max": 8},
        {"name": "icon", "title": "Icon", "type": "text"},
        {"name": "colour", "title": "Colour", "type": "choice", "choices": ["green", "gold", "blue", "brown", "grey"]},
    ],
}
BLANK_FORMS: dict[Family[Any], str] = {
    TRACKERS: "Add a tracker",
    KINDS: "Add a kind of thing",
    HOUSE_ACTIONS: "Add an action",
    OFFICES: "Add an office",
}

for family, label in BLANK_FORMS.items():
    # Unless members can make them by hand, there would be no things of the kind.
    blank = {"open": True} if family is KINDS else {}
    Starter(family.prefix, label, _new_rule("", (), {family[UNNAMED].key: blank}), is_example=False)

Starter("currency", "A currency with wages", _new_rule("Money", ("coins",), {"action.wages": WAGES}))
Starter(
    "shop",
    "A shop with an inventory",
    _new_rule(
        "The shop", ("coins", "hats", "bag"), {"action.buy_hats": BUY_HATS, "action.buy_a_lantern": BUY_A_LANTERN}
    ),
)
Starter("wager", "A wager on dice", _new_rule("Wagers", ("coins",), {"action.wager": WAGER}))
Starter("theft", "Theft", _new_rule("Theft", ("coins",), {"action.pick_a_pocket": PICK_A_POCKET}))
Starter("treasurer", "A treasurer", _new_rule("The Treasurer", ("coins",), {"office.treasurer": TREASURER}))
Starter("board", "A board with owned tiles", _new_rule("The board", (), {"kind.tile": TILE}))
Starter("victory", "A victory condition", _victory)
