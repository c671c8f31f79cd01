"""What a keeper can put right in Scrabble."""

from typing import Annotated

from games.sdk import (
    WHOLE_INPUT,
    Ask,
    Count,
    Malformed,
    Member,
    Prose,
    Reference,
    Role,
    Turn,
    action,
    listed,
    refer_to,
    stamp,
)
from scrabble.actions import Tiles
from scrabble.life_cycle import end, tiles_moved
from scrabble.models import Hand, Play, current_scrabble
from scrabble.play.board import as_rows
from scrabble.play.tiles import picked_up, spelt_out, without
from scrabble.settings import ENABLED, SCRABBLE

refer_to(
    Play,
    Reference(
        "Scrabble play",
        find=lambda game, number: Play.objects.filter(
            scrabble__game=game, scrabble__ended_at=None, number=number
        ).first(),
        key=lambda play: play.number,
        options=lambda seat: (
            Play.objects.filter(scrabble__game=seat.game, scrabble__ended_at=None, withdrawn=False)
            .select_related("member")
            .reverse()
        ),
        describe=lambda play: f"{play}, by {play.member}",
        numbered=True,
    ),
)


def _hand_of(turn: Turn, member: Member) -> Hand:
    if not member.is_member:
        raise turn.refusal(ENABLED, f"{member} is not a member, so has no hand.", "not_a_member")
    return current_scrabble(turn.game).hand_of(member)


def _change(turn: Turn, hand: Hand, *, gains: str = "", loses: str = "") -> None:
    before = hand.tiles
    hand.change(gains=gains, loses=loses)
    turn.corrected(f"the hand of {hand.member}", before or "empty", hand.tiles or "empty")
    tiles_moved(turn, hand.scrabble)


@action("Deal Scrabble tiles", by=Role.KEEPER, needs=SCRABBLE)
def scrabble_deal(turn: Turn, member: Member, tiles: Tiles, reason: Prose) -> None:
    """Move the tiles that you name from the bag to a member's hand."""
    hand = _hand_of(turn, member)
    if lacking := without(tiles, hand.scrabble.bag):
        raise turn.refusal(ENABLED, f"The bag lacks {spelt_out(lacking)}.", "not_in_the_bag")
    turn.did(f"dealt tiles to {member}")
    _change(turn, hand, gains=tiles)


@action("Return Scrabble tiles to the bag", by=Role.KEEPER, needs=SCRABBLE)
def scrabble_return(turn: Turn, member: Member, tiles: Tiles, reason: Prose) -> None:
    """Move the tiles that you name from a member's hand to the bag."""
    hand = _hand_of(turn, member)
    if lacking := without(tiles, hand.tiles):
        raise turn.refusal(ENABLED, f"The hand of {member} lacks {spelt_out(lacking)}.", "missing_tiles")
    turn.did(f"returned tiles of {member} to the bag")
    _change(turn, hand, loses=tiles)


@action("Correct a Scrabble score", by=Role.KEEPER, needs=SCRABBLE)
def scrabble_correct(
    turn: Turn,
    member: Member,
    *,
    score: Annotated[int | None, Ask(help="Leave it empty for no change.")] = None,
    owed: Annotated[Count | None, Ask(label="Tiles owed", help="These are withheld from their next awards.")] = None,
    clear_wait: Annotated[bool, Ask(label="Let them exchange tiles at once")] = False,
    reason: Prose,
) -> None:
    """Set a member's Scrabble score or the tiles that they owe, or end their wait to exchange."""
    if score is None and owed is None and not clear_wait:
        raise Malformed.at(WHOLE_INPUT, message="Give a score, the tiles owed, or an end to the wait.")
    hand = _hand_of(turn, member)
    turn.did(f"corrected the standing of {member} in {hand.scrabble}")
    if score is not None:
        turn.corrected(f"the score of {member}", hand.score, score)
        hand.score = score
    if owed is not None:
        turn.corrected(f"the tiles owed by {member}", hand.owed, owed)
        hand.owed = owed
    if clear_wait and (last := turn.game.tile_exchanges.filter(member=member).first()):
        turn.corrected(f"the next exchange of {member}", f"from {stamp(turn.after(last.at, last.wait))}", "at any time")
        last.delete()
    hand.save()
    tiles_moved(turn, hand.scrabble)


@action("Take a word off the Scrabble board", by=Role.KEEPER, needs=SCRABBLE)
def scrabble_withdraw(turn: Turn, play: Play, reason: Prose) -> None:
    """Undo a play of the current game. Its tiles go back to the hand, and its score is taken off."""
    scrabble = current_scrabble(turn.game)
    if play.withdrawn:
        raise turn.refusal(ENABLED, f"{play} is off the board already.", "already_withdrawn")
    if later := [each for each in scrabble.plays.filter(number__gt=play.number, withdrawn=False) if each.uses(play)]:
        raise turn.refusal(
            ENABLED, f"Later plays use the tiles of {play}. First take off {listed(later)}.", "built_upon"
        )
    play.withdrawn = True
    play.save()
    lifted = play.new_tiles
    scrabble.rows = as_rows({square: tile for square, tile in scrabble.board.items() if square not in lifted})
    scrabble.save()
    hand = scrabble.hand_of(play.member)
    turn.did(f"took {play} off the board")
    turn.corrected(f"the score of {play.member}", hand.score, hand.score - play.score)
    hand.score -= play.score
    _change(turn, hand, gains=picked_up("".join(lifted.values())) if play.member.is_member else "")


@action("End the Scrabble game", by=Role.KEEPER, needs=SCRABBLE)
def scrabble_end(turn: Turn, reason: Prose) -> None:
    """End the Scrabble game now, as if everyone had passed, and begin the next."""
    scrabble = current_scrabble(turn.game)
    turn.did(f"ended {scrabble}")
    turn.corrected(str(scrabble), "in play", "over")
    end(turn, scrabble, "a keeper has ended it")
