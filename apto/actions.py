"""What a player does: roll, play a card, add a card."""

from dataclasses import dataclass
from typing import Annotated

from apto.board.effects import Effect, Instruction, Wording
from apto.models import OPEN, Card, Player, Stage, next_card_number
from apto.rolls import Roll
from apto.settings import APTO, ROLL_INTERVAL, SIGNUP_PERIOD, too_strong
from apto.sign_up import game_in_hand
from apto.summaries import is_playing, own_standing, waits_until
from games.sdk import LIST_ITEMS, Ask, Turn, action, literal, stamp

OwnCard = Annotated[
    Card,
    Ask(
        options=lambda seat: (
            Card.objects.filter(apto__status__in=OPEN, holder=seat.member, spent=False) if seat.is_member else []
        )
    ),
]


@dataclass(frozen=True)
class Landed:
    roll: int
    square: int
    points: int


@dataclass(frozen=True)
class AddedCard:
    id: int


def _own_player(turn: Turn, *, begun: bool = True) -> Player:
    apto = game_in_hand(turn)
    if begun and apto.status != Stage.PLAYING:
        raise turn.refusal(SIGNUP_PERIOD, f"Play in {apto} begins when its sign-up closes.", "not_begun")
    player = apto.players.filter(member=turn.actor).first()
    if player is None:
        raise turn.refusal(ROLL_INTERVAL, f"You are not a player of {apto}.", "not_a_player")
    return player


@action("Roll the die", needs=APTO, offered=lambda seat: is_playing(seat) and not waits_until(seat))
def apto_roll(turn: Turn) -> Landed:
    """Roll the die in aPTo!, move, and follow the instruction of any Event Square that you land on."""
    player = _own_player(turn)
    if (until := player.next_roll_at) and turn.now < until:
        raise turn.refusal(ROLL_INTERVAL, f"You can next roll at {stamp(until)}.", "must_wait")
    number = turn.roll("the die")
    turn.did(f"rolled {number} in {player.apto}")
    Roll(turn, player).run(number)
    return Landed(number, player.position, player.points)


@action("Play the card", needs=APTO, offered=lambda seat: is_playing(seat) and bool(own_standing(seat)["cards"]))
def apto_play_card(turn: Turn, card: OwnCard) -> None:
    """Play an aPTo! card that you hold. It counts as a roll, so your wait starts again, unless more of it is left."""
    player = _own_player(turn)
    if card.apto_id != player.apto_id or card.holder != turn.actor or card.spent:
        raise turn.refusal(ROLL_INTERVAL, f"You do not hold {card}.", "not_your_card")
    card.spent = True
    card.save()
    turn.did(f"played {card} in {player.apto}: {card.instruction.effect}")
    Roll(turn, player).run(card.instruction)


@action("Add a card", needs=APTO, offered=lambda seat: bool(own_standing(seat)))
def apto_add_card(turn: Turn, text: Annotated[Wording, Ask(label="What it says")], effect: Effect) -> AddedCard:
    """Add a card to aPTo!'s list. Whoever is next told to take a card may draw it."""
    apto = _own_player(turn, begun=False).apto
    if refusal := too_strong(turn, effect):
        raise refusal
    if apto.list_of_cards().count() >= LIST_ITEMS:
        raise turn.refusal(None, f"The list is full: it holds {LIST_ITEMS} cards at the most.", "list_full")
    card = apto.cards.create(number=next_card_number(turn.game), says=Instruction(text, effect).stored())
    turn.did(f"added {card} to {apto}: {effect}")
    turn.post.text = literal(text)
    return AddedCard(card.number)
