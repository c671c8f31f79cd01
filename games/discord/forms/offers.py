"""The actions that `/do` reaches. Each has a key: its name, or for a house action `perform:` and that one's name."""

from games.discord.forms.edits import READ_TEXT
from games.discord.wire.components import Choice
from games.engine.actions.definitions import ACTIONS, Action, Role
from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.inventions.house_actions.actions import as_its_own_action, perform
from games.inventions.house_actions.availability import (
    ActionAvailability,
    buttons,
    house_action_named,
    house_actions_in,
)

HOUSE = f"{perform.name}:"


def on_offer(seat: Seat) -> list[Choice]:
    """The game's own inventions come first, and the keepers' corrections last."""
    offered = [action for action in ACTIONS.values() if action.is_offered(seat)]
    choices = []
    if perform in offered:
        offered.remove(perform)
        availability = ActionAvailability(seat)
        choices = [(HOUSE + each.name, each.title) for each in buttons(seat) if not availability.refusal(each)]
    offered.sort(key=lambda action: (action.by is Role.KEEPER, action.by is not Role.MEMBER, action.title))
    return choices + [(action.name, _label(action)) for action in offered]


def every_one(seat: Seat) -> list[Choice]:
    """With those that are not on offer, so that one which is typed out gets its own refusal."""
    invented = [(HOUSE + name, each.title) for name, each in house_actions_in(seat.settings).items()]
    return invented + [(action.name, action.title) for action in ACTIONS.values() if action is not perform]


def _label(action: Action) -> str:
    """A title such as "Post" is written for a button, and needs its description in a list."""
    return f"{action.title} · {action.description}" if action.description else action.title


def action_for(seat: Seat, key: str) -> Action:
    """Raises a DoorError if there is none, or if its choices cannot be listed."""
    if key.startswith(HOUSE):
        return as_its_own_action(ActionAvailability(seat), house_action_named(seat, key.removeprefix(HOUSE)))
    if key not in ACTIONS:
        raise Malformed.at("action", message="The site no longer has that action.")
    return ACTIONS[key]


def check_may_begin(seat: Seat, key: str) -> None:
    """Makes whatever refusals can be made before anything is filled in."""
    action = perform if key.startswith(HOUSE) else ACTIONS[key]
    action.check_right(seat)
    action.check_in_play(seat)
    if action is perform:
        playable = house_action_named(seat, key.removeprefix(HOUSE))
        if refusal := ActionAvailability(seat).refusal(playable):
            raise refusal


def first_values(key: str) -> dict[str, object]:
    if key.startswith(HOUSE):
        return {"name": key.removeprefix(HOUSE)}
    # In a chat, a proposal is written in words. The player sees how they were read before sending it.
    return {READ_TEXT: True} if READ_TEXT in ACTIONS[key].fields else {}
