"""Taking a turn."""

from dataclasses import dataclass, replace
from typing import Annotated

from games.sdk import Ask, Malformed, Seat, Turn, action, listed, literal
from mornington.life_cycle import game_time_of, store, write_down
from mornington.models import Match, PlayedTurn, Status, latest_match
from mornington.play import notation, referee
from mornington.play.terms import Illegal
from mornington.play.tokens import Colour
from mornington.play.turn import Order, Play
from mornington.rules.packages import SACRIFICE
from mornington.rules.turns import TURNS
from mornington.rules.visits import AtAPlace
from mornington.settings import MORNINGTON, SINGLE, refusal, rules_of
from mornington.summaries import has_the_turn, players
from mornington.tube.spelling import Slip

TURN_CHARACTERS = 1000

TurnText = Annotated[
    str,
    Ask(
        label="Your turn",
        help="A station or Pass, then any actions: Euston (VC) [LV+2]",
        most=TURN_CHARACTERS,
        example="Pass",
    ),
]


@dataclass(frozen=True)
class MorningtonTurnTaken:
    number: int
    won: bool


def being_played(seat: Seat, match: Match | None) -> Match:
    if match is None or match.status != Status.PLAYING:
        raise seat.refusal(SINGLE[TURNS.name], "No game of Mornington Crescent is being played.", "not_playing")
    return match


def tried(seat: Seat, match: Match, name: str, text: str) -> Play:
    """What a turn would do. Raises a DoorError."""
    try:
        return referee.play(match.state, rules_of(seat.settings), name, notation.read(text))
    except Slip as slip:
        raise Malformed.at("text", message=str(slip)) from None
    except Illegal as illegal:
        raise refusal(seat, illegal) from None


def _headline(order: Order) -> str:
    """A headline cannot be hidden, so it leaves the actions that name a place to the post's text."""
    with_places = [action.noun for action in order.actions if isinstance(action, AtAPlace)]
    rest = replace(order, actions=tuple(action for action in order.actions if not isinstance(action, AtAPlace)))
    return f"{rest}, with {listed(with_places)}" if with_places else str(rest)


def _drafted_for_another_turn(turn: Turn, seen: int) -> str | None:
    if PlayedTurn.objects.filter(match__game=turn.game, post__gt=seen).exists():
        return "That was drafted for an earlier turn, and play has moved on."
    if turn.game.posts.filter(number__gt=seen, action__in=("mornington-start", "mornington-correct")).exists():
        return "The pieces have been set up afresh since that was drafted."
    return None


@action("Play this turn", needs=MORNINGTON, offered=has_the_turn, stale=_drafted_for_another_turn)
def mornington_move(turn: Turn, text: TurnText) -> MorningtonTurnTaken:
    """Take your turn at Mornington Crescent: one Move, and any actions in brackets."""
    match = being_played(turn, latest_match(turn.game))
    played = tried(turn, match, turn.actor.name, text)
    turn.did(f"played {_headline(played.order)}{game_time_of(played)}")
    if turn.post.text:
        # The turn was typed in talk, whose words stay as they are.
        turn.post.input["turn"] = str(played.order)
    elif any(isinstance(action, AtAPlace) for action in played.order.actions):
        turn.post.text = literal(played.order)
    write_down(turn, match, played)
    return MorningtonTurnTaken(match.turns_played, match.status == Status.WON)


@action(
    "State your order of sacrifice",
    needs=MORNINGTON,
    offered=lambda seat: SINGLE[SACRIFICE.name] in seat.settings and seat.name in players(seat),
)
def mornington_sacrifice(
    turn: Turn,
    colours: Annotated[
        list[Colour],
        Ask(widget="lines", help="One to a line, first the one that you would miss least.", most=len(Colour)),
    ],
) -> None:
    """Say which tokens you give up if a blast catches you. Any that you leave out follow, from the least valuable."""
    setting, match = SINGLE[SACRIFICE.name], latest_match(turn.game)
    if setting not in turn.settings:
        raise turn.refusal(None, "No rule of this game provides for blasts.", "not_in_force")
    piece = match.state.piece_of(turn.actor.name) if match and not match.is_over else None
    if not (match and piece):
        raise turn.refusal(setting, "You have no piece on the map.", "not_entered")
    piece.sacrifices = tuple(dict.fromkeys(colours))
    order = listed([*(colour.label for colour in piece.sacrifices), "the least valuable"], "and then")
    turn.did(f"will sacrifice {order} in a blast")
    store(turn, match, match.state)
