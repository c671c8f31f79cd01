"""What a member does: play a word, exchange tiles, pass."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from games.sdk import Ask, Piece, Seat, Turn, action, counted, listed, stamp, typed_move
from scrabble.awards import draw_tiles
from scrabble.life_cycle import end, tiles_moved, waiting_for
from scrabble.models import Play, ScrabbleGame, current_scrabble
from scrabble.play.board import Start, as_rows
from scrabble.play.placement import IllegalPlay, Placed, Spelling, place
from scrabble.play.tiles import parse_tiles, spelt_out, without
from scrabble.settings import DICTIONARY, ENABLED, EXCHANGE_INTERVAL, EXCHANGES, SCRABBLE, SEVEN_TILE_BONUS
from scrabble.summaries import own_hand, scrabble_table
from scrabble.words import dictionary

Tiles = Annotated[str, Ask(parse=parse_tiles, help="Their letters, with ? for a blank.", example="AE")]


@dataclass(frozen=True)
class Scored:
    score: int


def try_word(seat: Seat, scrabble: ScrabbleGame, word: Spelling, at: Start) -> Placed:
    """Raises the refusal that the play would meet, and changes nothing."""
    hand = scrabble.hand_of(seat.member).tiles if seat.member else ""
    try:
        placed = place(scrabble.board, hand, word, at, seat.settings.get(SEVEN_TILE_BONUS) or 0)
    except IllegalPlay as illegal:
        raise seat.refusal(ENABLED, str(illegal), illegal.code) from None
    answers = [(each, dictionary.answer(each.letters, seat.settings)) for each in placed.words]
    if unplayable := [(each, answer) for each, answer in answers if not answer.playable]:
        which = listed(f"{answer.word} (at {each.start})" for each, answer in unplayable)
        raise seat.refusal(DICTIONARY, f"{which} cannot be played. {unplayable[0][1].reason}", "not_a_word")
    return placed


def breakdown(placed: Placed) -> str:
    """Empty where one word makes the whole score."""
    parts = [f"{Spelling(word.letters)} {word.score}" for word in placed.words]
    parts += [f"a bonus of {placed.bonus}"] if placed.bonus else []
    return listed(parts) if len(parts) > 1 else ""


@action("Play the word", needs=SCRABBLE, offered=lambda seat: bool(own_hand(seat).get("tiles")))
def scrabble_play(
    turn: Turn,
    word: Annotated[
        Spelling,
        Ask(
            parse=Spelling.parse,
            help="All of it, with any letters already on the board. QU[I]Z marks a blank.",
            example="RULE",
        ),
    ],
    at: Annotated[Start, Ask(parse=Start.parse, label="First square", help="H8 is across, and 8H down.", example="H8")],
) -> Scored:
    """Play a word on the Scrabble board."""
    scrabble = current_scrabble(turn.game)
    placed, hand = try_word(turn, scrabble, word, at), scrabble.hand_of(turn.actor)
    scrabble.rows = as_rows(scrabble.board | placed.laid)
    scrabble.save()
    scrabble.hands.update(passed=False)
    for each in scrabble.held.values():
        each.passed = False
    hand.score += placed.score
    hand.change(loses=placed.from_hand)
    play = scrabble.plays.create(
        number=scrabble.plays.count() + 1,
        member=turn.actor,
        post=turn.post.number,
        words=[{"word": each.letters, "at": str(each.start), "score": each.score} for each in placed.words],
        laid={str(square): tile for square, tile in placed.laid.items()},
        score=placed.score,
    )
    turn.did(f"played {play} for {placed.score}")
    parts = f"It scores {breakdown(placed)}. " if breakdown(placed) else ""
    turn.note(f"{parts}{turn.actor} has {counted(hand.score, 'point')} in {scrabble}.")
    if hand.tiles or scrabble.bag:
        tiles_moved(turn, scrabble)
    else:
        end(turn, scrabble, f"{turn.actor} has played their last tile", went_out=hand)
    return Scored(placed.score)


@typed_move(scrabble_play, SCRABBLE)
def bold_word_and_square(line: list[Piece]) -> dict[str, Any] | None:
    if [piece.bold for piece in line] != [True, False]:
        return None
    word = re.fullmatch(r"[A-Za-z\[\]]+", line[0].text)
    at = re.fullmatch(r"\s*([A-Za-z][0-9]{1,2}|[0-9]{1,2}[A-Za-z])[.!]?\s*", line[1].text)
    return {"word": word[0], "at": at[1]} if word and at else None


def next_exchange(seat: Seat) -> datetime | None:
    """None if there is no wait."""
    last = seat.game.tile_exchanges.filter(member=seat.member).first()
    until = seat.game.pauses.after(last.at, last.wait) if last else None
    return until if until and seat.now < until else None


def _may_exchange(seat: Seat) -> bool:
    return bool(own_hand(seat).get("tiles") and scrabble_table.of(seat.game)["bag"]) and not next_exchange(seat)


@action("Exchange tiles", needs=EXCHANGES, offered=_may_exchange)
def scrabble_exchange(turn: Turn, tiles: Tiles) -> None:
    """Exchange some of your Scrabble tiles for as many from the bag."""
    scrabble = current_scrabble(turn.game)
    hand = scrabble.hand_of(turn.actor)
    if until := next_exchange(turn):
        raise turn.refusal(EXCHANGE_INTERVAL, f"You can next exchange tiles at {stamp(until)}.", "must_wait")
    if lacking := without(tiles, hand.tiles):
        raise turn.refusal(
            ENABLED, f"Your hand lacks {spelt_out(lacking)}. You hold {spelt_out(hand.tiles)}.", "missing_tiles"
        )
    if len(scrabble.bag) < len(tiles):
        raise turn.refusal(
            ENABLED,
            f"The bag holds {counted(len(scrabble.bag), 'tile')}, too few to exchange {len(tiles)}: the new are drawn before the old go back.",
            "bag_too_small",
        )
    turn.did(f"exchanged {spelt_out(tiles)}")
    hand.change(gains=draw_tiles(turn, hand, len(tiles)), loses=tiles)
    turn.game.tile_exchanges.update_or_create(
        member=turn.actor, defaults={"at": turn.now, "wait": turn.settings[EXCHANGE_INTERVAL]}
    )
    tiles_moved(turn, scrabble)


def _may_pass(seat: Seat) -> bool:
    hand = own_hand(seat)
    return bool(hand.get("tiles")) and not hand["passed"] and not scrabble_table.of(seat.game)["bag"]


def _played_since(turn: Turn, seen: int) -> str | None:
    if Play.objects.filter(scrabble__game=turn.game, post__gt=seen).exists():
        return "A word has been played since you saw the board."
    return None


@action("Pass", needs=SCRABBLE, offered=_may_pass, stale=_played_since)
def scrabble_pass(turn: Turn) -> None:
    """Once the Scrabble bag is empty, say that you have no word to play. The game ends when everyone has."""
    scrabble = current_scrabble(turn.game)
    if scrabble.bag:
        raise turn.refusal(
            ENABLED,
            f"Nobody passes until the bag is empty, and it holds {counted(len(scrabble.bag), 'tile')}.",
            "bag_not_empty",
        )
    hand = scrabble.hand_of(turn.actor)
    hand.passed = True
    hand.save()
    turn.did(f"passed in {scrabble}")
    if waiting := waiting_for(scrabble):
        turn.note(f"Still to pass: {listed(each.member for each in waiting)}.")
    tiles_moved(turn, scrabble)
