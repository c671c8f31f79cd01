"""What a keeper can put right in aPTo!, and how the players carry out an instruction that is only text."""

from datetime import timedelta
from typing import Annotated

from apto.board.effects import Effect, Instruction, Wording
from apto.models import OPEN, Card, Claim, Square, Stage
from apto.points import follow_the_verdicts, in_play, points_changed
from apto.settings import APTO, ENABLED, too_strong
from apto.sign_up import SIGN_UP, another_has_opened, game_in_hand, move_to_stage
from apto.summaries import apto_table, stage_of
from games.sdk import Ask, Delay, FantasyRule, Malformed, Member, Prose, Role, Seat, Turn, action, literal, stamp

UNCHANGED = "Leave it empty for no change."


def _is_open(seat: Seat) -> bool:
    return stage_of(seat) in OPEN


def _check_member(turn: Turn, member: Member) -> None:
    if not member.is_member:
        raise turn.refusal(ENABLED, f"{member} is not a member, so cannot play.", "not_a_member")


@action("Correct an aPTo! player", by=Role.KEEPER, needs=APTO, offered=_is_open, stale=another_has_opened)
def apto_correct(
    turn: Turn,
    member: Member,
    *,
    square: Annotated[Square | None, Ask(help="Putting them there triggers and scores nothing.")] = None,
    points: Annotated[int | None, Ask(help=UNCHANGED)] = None,
    wait: Annotated[Delay | None, Ask(label="Wait before their next roll", help=f"From now. {UNCHANGED}")] = None,
    reason: Prose,
) -> None:
    """Set a player's square, points or wait. A member who is not playing is put on the board."""
    apto = game_in_hand(turn)
    _check_member(turn, member)
    player, added = apto.players.get_or_create(member=member)
    if not added and square is None and points is None and wait is None:
        raise Malformed.at("member", message=f"{member} is playing already. Give a square, points or a wait.")
    turn.did(f"corrected the standing of {member} in {apto}")
    if added:
        turn.corrected(f"the part of {member}", "none", "a player's")
        SIGN_UP.excuse(turn, apto.number, member)
    if square is not None:
        turn.corrected(f"the square of {member}", apto.square_at(player.position), square)
        player.position = square.position
    if points is not None:
        turn.corrected(f"the points of {member}", player.points, points)
        player.points = points
    if wait is not None:
        before = stamp(player.next_roll_at) if player.next_roll_at else "at any time"
        player.rolled_at, player.wait = turn.in_(timedelta(0)), wait
        turn.corrected(f"the next roll of {member}", before, stamp(turn.in_(wait)))
    player.save()
    points_changed(turn, apto)


def _whereabouts(card: Card) -> str:
    return "out of play" if card.spent else f"held by {card.holder}" if card.holder else "in the list"


@action("Move an aPTo! card", by=Role.KEEPER, needs=APTO, offered=_is_open)
def apto_move_card(
    turn: Turn,
    card: Card,
    *,
    holder: Annotated[Member | None, Ask(label="Give it to", help="With nobody, it goes to the list.")] = None,
    discard: Annotated[bool, Ask(label="Put it out of play instead")] = False,
    reason: Prose,
) -> None:
    """Give a card to a player, return it to the list, or put it out of play."""
    apto = game_in_hand(turn)
    if card.apto_id != apto.pk:
        raise turn.refusal(ENABLED, f"That card belongs to a game before {apto}.", "old_card")
    if holder and not apto.players.filter(member=holder).exists():
        raise turn.refusal(ENABLED, f"{holder} is not a player of {apto}.", "not_a_player")
    before = _whereabouts(card)
    card.holder, card.spent = holder, discard
    card.save()
    turn.did(f"moved {card} of {apto}")
    turn.corrected(str(card), before, _whereabouts(card))
    apto_table.outdate(turn)


def _event_squares(seat: Seat) -> list[Square]:
    return list(Square.objects.filter(apto__game=seat.game, apto__status__in=OPEN).exclude(event=None))


EventSquare = Annotated[Square, Ask(options=_event_squares)]


@action("Rewrite an Event Square", by=Role.KEEPER, needs=APTO, offered=_is_open, stale=another_has_opened)
def apto_rewrite_square(turn: Turn, square: EventSquare, text: Wording, effect: Effect, reason: Prose) -> None:
    """Give one of aPTo!'s Event Squares another instruction."""
    apto, before = game_in_hand(turn), square.instruction
    if before is None:
        raise Malformed.at("square", message=f"{square} is not an Event Square.")
    if refusal := too_strong(turn, effect):
        raise refusal
    square.says = Instruction(text, effect).stored()
    square.given_in = square.given_index = None
    square.save()
    turn.did(f"rewrote {square} of {apto}")
    turn.corrected("its effect", before.effect, effect)
    # A correction can never be hidden, so it does not quote the old words. An earlier post has them.
    turn.post.text += f"\n\nIt now says:\n\n> {literal(text)}"


def _posted_on_squares(seat: Seat) -> list[FantasyRule]:
    claims = Claim.objects.filter(player__apto__game=seat.game, player__apto__status=Stage.PLAYING)
    return [
        claim.fantasy_rule for claim in claims.select_related("fantasy_rule__round", "fantasy_rule__author").reverse()
    ]


PostedOnASquare = Annotated[FantasyRule, Ask(options=_posted_on_squares)]


@action("Correct whether a rule abides by its aPTo! square", by=Role.KEEPER, needs=APTO, offered=in_play)
def apto_correct_claim(
    turn: Turn,
    fantasy_rule: PostedOnASquare,
    abides: Annotated[bool, Ask(label="It abides by the square on which its author stood")],
    reason: Prose,
) -> None:
    """Answer in the judge's place. The points follow."""
    apto = game_in_hand(turn)
    claim = Claim.objects.filter(player__apto=apto, fantasy_rule=fantasy_rule).first()
    if claim is None:
        raise turn.refusal(ENABLED, f"{fantasy_rule} was not posted from a rule's square in {apto}.", "no_square")
    turn.did(f"ruled on {claim}")
    turn.corrected("whether it abides", "yes" if claim.abides else "no", "yes" if abides else "no")
    claim.answer = abides
    claim.save()
    follow_the_verdicts(turn)


@action("Abandon the game of aPTo!", by=Role.KEEPER, needs=APTO, offered=_is_open, stale=another_has_opened)
def apto_abandon(turn: Turn, reason: Prose) -> None:
    """Let the open game lapse with no winner, so that another can be opened."""
    apto = game_in_hand(turn)
    turn.did(f"abandoned {apto}")
    turn.corrected("the game", apto.get_status_display().lower(), Stage.LAPSED)
    move_to_stage(turn, apto, Stage.LAPSED)
