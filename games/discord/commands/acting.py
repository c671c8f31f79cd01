"""`/do` and `/say`."""

from collections.abc import Iterator

from games.discord import matching
from games.discord.forms import flow, offers
from games.discord.forms.edits import EDITS
from games.discord.forms.layout import Layout, token
from games.discord.handlers import Option, command, pressed
from games.discord.visitors import Visitor
from games.discord.wire import components, limits
from games.discord.wire.components import Choice, custom_id
from games.discord.wire.replies import Message, Modal
from games.engine.errors import Malformed, Refusal
from games.engine.schema.fields import for_message
from games.engine.text.words import listed
from games.thread.talk import say

PICKS = ("with", "and")
NEAR_ONES_NAMED = 8


def _key_of(visitor: Visitor) -> str:
    seat, typed = visitor.playing_seat, visitor.interaction.options.get("action", "")
    if key := matching.exactly(typed, offers.every_one(seat)):
        return key
    offered = offers.on_offer(seat)
    if key := matching.meant(typed, offered):
        return key
    titles = dict(offers.every_one(seat))
    near = [f'"{titles[key]}"' for key, _ in matching.matching(typed, offered)[:NEAR_ONES_NAMED]]
    advice = f"Do you mean {listed(near, 'or')}?" if near else "Pick one from the list that /do shows."
    raise Malformed.at("action", message=f'No one action is called "{for_message(typed)}". {advice}')


def _picks(visitor: Visitor) -> Iterator[Choice]:
    """Every choice of the action's own inputs. A pop-up's menu holds only 25, and this can be searched."""
    seat, key = visitor.playing_seat, _key_of(visitor)
    offers.check_may_begin(seat, key)
    layout = Layout(seat, offers.action_for(seat, key), offers.first_values(key), [])
    for part in layout.parts:
        for each in () if part.title else part.inputs:
            if each.control.widget != "checkbox":
                for value, label in each.choices or ():
                    yield f"{token(each.control.name)}={token(value)}", f"{each.label}: {label}"


@command(
    "do",
    "Make any move that is open to you now",
    Option("action", "What to do", required=True, choices=lambda visitor: offers.on_offer(visitor.playing_seat)),
    Option("with", "One of its choices, such as a member or a thing, to start the form with", choices=_picks),
    Option("and", "Another of its choices", choices=_picks),
)
def do(visitor: Visitor) -> Message | Modal:
    filled: dict[str, list[str]] = {}
    for typed in filter(None, map(visitor.interaction.options.get, PICKS)):
        pick = matching.meant(typed, list(_picks(visitor)))
        if pick is None:
            raise Malformed.at(
                "with", message=f'"{for_message(typed)}" is not one choice of that action. Pick one from the list.'
            )
        name, _, value = pick.partition("=")
        filled.setdefault(name, []).append(value)
    key = _key_of(visitor)
    if key in EDITS:
        return _begin_an_edit(visitor, key, filled)
    return flow.begin(visitor, key, {}, filled)


def _begin_an_edit(visitor: Visitor, key: str, filled: dict[str, list[str]]) -> Message | Modal:
    seat, edit = visitor.playing_seat, EDITS[key]
    offers.check_may_begin(seat, key)
    choices = edit.choices(seat)
    if picked := filled.pop(edit.subject, None):
        choices = [(number, label) for number, label in choices if number in picked]
    if not choices:
        raise Refusal(f"There is no {'such ' if picked else ''}{edit.subject} that you can edit now.", "not_editable")
    if len(choices) > 1:
        menus = components.menu_rows(custom_id("edit", seat.game.pk, key), "Choose one…", choices, limits.ROWS)
        return Message([f"Which {edit.subject} do you want to edit?"], menus)
    number = int(choices[0][0])
    return flow.begin(visitor, key, {edit.subject: number} | edit.values(seat, number), filled)


@pressed("edit", replaces=True)
def edit_the_one_picked(visitor: Visitor) -> Message | Modal:
    game, key, _ = visitor.interaction.arguments
    visitor.check_game(game)
    return _begin_an_edit(visitor, key, {EDITS[key].subject: list(visitor.interaction.picked)})


@command(
    "say",
    "Post in the game's thread",
    Option("text", "Your post. Leave this out for a box with room for several lines", most=limits.INPUT_TEXT),
)
def talk(visitor: Visitor) -> Message | Modal:
    if text := visitor.interaction.options.get("text"):
        return flow.send(visitor, flow.new_draft(visitor, say.name, {"text": text}))
    return flow.begin(visitor, say.name, {})
