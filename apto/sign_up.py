"""Opening a game of aPTo!: the board, its instructions and the sign-up."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from django.db.models import QuerySet

from apto.board.effects import Instruction
from apto.board.ring import Kind, event_squares, lay_out
from apto.board.stock_instructions import STOCK
from apto.models import OPEN, AptoGame, Card, Square, Stage, next_card_number, open_apto
from apto.settings import APTO, CARDS, ENABLED, SIGNUP_PERIOD, too_strong
from apto.summaries import apto_table, own_standing, stage_of
from games.sdk import (
    Ask,
    DueKind,
    FantasyRule,
    Game,
    MemberLeft,
    Piece,
    Priority,
    Round,
    Seat,
    SettingsChanged,
    Turn,
    Verdict,
    action,
    counted,
    current_round,
    deadline,
    link_numbers,
    listed,
    near_move,
    on,
    stamp,
    table,
    tie_to_deadline,
    typed_move,
)

SENTENCE = "I would like to join the new game of aPTo!"
ASKS_TO_JOIN = re.compile(
    r"(?i)\b(?:I(?: would|['’]?d) (?:like|love) to|I (?:want|wish) to|I(?: will|['’]ll)?|let me) (?:join|play|sign up for)"
    r" (?:(?:the|this|new|game|of) ){0,4}aPTo\b|\b(?:sign me up|count me in) for (?:(?:the|new|game|of) ){0,4}aPTo\b"
)
SIGN_UP = DueKind("apto-sign-up", APTO)

link_numbers("aPTo! game", "[0-9]{1,6}", "apto-game")


class Chosen(NamedTuple):
    instruction: Instruction
    given_in: int | None = None
    given_index: int | None = None


def game_in_hand(turn: Turn) -> AptoGame:
    apto = open_apto(turn.game)
    if apto is None:
        raise turn.refusal(ENABLED, "No game of aPTo! is open.", "not_open")
    return apto


def another_has_opened(turn: Turn, seen: int) -> str | None:
    if turn.game.posts.filter(number__gt=seen, action=apto_open.name).exists():
        return "Another game of aPTo! has opened since this form was shown to you."
    return None


def _for_the_board(game: Game) -> tuple[QuerySet[Round], QuerySet[FantasyRule]]:
    ended = game.rounds.exclude(ended_at=None)
    return ended, FantasyRule.objects.filter(round__in=ended, verdict_given=Verdict.VALID, too_late=False)


def events_to_come(game: Game) -> int:
    """How many Event Squares a board would have, if it were built now."""
    rounds, rules = (rows.count() for rows in _for_the_board(game))
    return event_squares(rounds, rules) if rounds else 0


def _next_layout(game: Game) -> list[Kind | int]:
    """With each fantasy rule by its key. Empty until a round has ended."""
    rounds, rules = _for_the_board(game)
    by_round: dict[int, list[int]] = {key: [] for key in rounds.order_by("number").values_list("pk", flat=True)}
    for round, rule in rules.values_list("round", "pk"):
        by_round[round].append(rule)
    return lay_out(by_round.values()) if by_round else []


def _may_open(seat: Seat) -> bool:
    round = current_round.of(seat.game)
    return bool(round and (round["over"] or round["number"])) and stage_of(seat) not in OPEN


@action("Open a game of aPTo!", needs=APTO, offered=_may_open)
def apto_open(
    turn: Turn,
    instructions: Annotated[
        list[Annotated[Instruction, Ask(label="Instruction")]] | None,
        Ask(
            help="For the Event Squares, and repeated if too few. With none, the last game's are used, topped up by the clerk."
        ),
    ] = None,
) -> None:
    """Build a board from the valid fantasy rules of every ended round, and ask who would like to play."""
    if running := open_apto(turn.game):
        raise turn.refusal(ENABLED, f"{running} is still open, so another cannot be.", "already_open")
    layout = _next_layout(turn.game)
    if not layout:
        raise turn.refusal(
            ENABLED, "The board is made from ended rounds, and no round has ended yet.", "no_round_ended"
        )
    last = turn.game.apto_games.last()
    chosen = _instructions(turn, layout.count(Kind.EVENT), instructions, last)

    apto = turn.game.apto_games.create(number=last.number + 1 if last else 1, opened_at=turn.now)
    turn.did(f"opened {apto}, on a board of {len(layout)} squares")
    _build_board(turn, apto, layout, chosen)
    cards = [card for card in turn.settings.get(CARDS) or () if not too_strong(turn, card.effect)]
    if left_out := len(turn.settings.get(CARDS) or ()) - len(cards):
        turn.note(f"The list leaves out {counted(left_out, 'starting card')} beyond the largest move or award.")
    numbered = enumerate(cards, next_card_number(turn.game))
    Card.objects.bulk_create(Card(apto=apto, number=number, says=card.stored()) for number, card in numbered)
    _ask_who_plays(turn, apto)


def _instructions(turn: Turn, wanted: int, supplied: list[Instruction] | None, last: AptoGame | None) -> list[Chosen]:
    if supplied:
        if len(supplied) > wanted:
            raise turn.refusal(
                ENABLED,
                f"The board has {counted(wanted, 'Event Square')}, too few for {len(supplied)} instructions.",
                "too_many",
            )
        for each in supplied:
            if refusal := too_strong(turn, each.effect):
                raise refusal
        given = [Chosen(each, turn.post.number, index) for index, each in enumerate(supplied)]
        return list(itertools.islice(itertools.cycle(given), wanted))
    events = last.squares.exclude(event=None).values_list("says", "given_in", "given_index") if last else ()
    earlier = [Chosen(Instruction.load(says), given_in, given_index) for says, given_in, given_index in events]
    stock = [Chosen(each) for each in STOCK]
    offered = itertools.chain(earlier, (each for each in stock if each not in earlier), itertools.cycle(stock))
    return list(itertools.islice((each for each in offered if not too_strong(turn, each.instruction.effect)), wanted))


def _build_board(turn: Turn, apto: AptoGame, layout: list[Kind | int], chosen: list[Chosen]) -> None:
    squares = [
        Square(apto=apto, position=position, fantasy_rule_id=None if isinstance(each, Kind) else each)
        for position, each in enumerate(layout)
    ]
    events = [square for square in squares if layout[square.position] is Kind.EVENT]
    numbers = range(1, len(events) + 1)
    dealt = turn.draw_several("the order in which the instructions are dealt", numbers, len(events))
    rows = []
    for event, square, number in zip(numbers, events, dealt, strict=True):
        instruction, square.given_in, square.given_index = chosen[number - 1]
        square.event, square.says = event, instruction.stored()
        rows.append((event, instruction, number))
    Square.objects.bulk_create(squares)
    turn.post.text = table(["Event Square", "Instruction", "Number drawn"], rows)


def _ask_who_plays(turn: Turn, apto: AptoGame) -> None:
    closes = turn.in_(turn.settings[SIGNUP_PERIOD])
    apto_signup_ends.set(turn, apto.number, closes, f"The sign-up for {apto} closes")
    SIGN_UP.set(turn, apto.number, "Sign up for aPTo!, if you would like to play", ["apto"], closes, of=None)
    for player in apto.everyone():
        SIGN_UP.excuse(turn, apto.number, player.member)
    turn.announce(
        f"Who would like to play {apto}? Sign up before {stamp(closes)}, on its page or by posting this in bold:",
        f"> {SENTENCE}",
    )
    apto_table.outdate(turn)


@on(SettingsChanged)
def ask_again(turn: Turn, change: SettingsChanged) -> None:
    """A repeal dropped the sign-up's deadline."""
    if change.starts(APTO) and (apto := open_apto(turn.game)) and apto.status == Stage.SIGNING_UP:
        _ask_who_plays(turn, apto)


def _may_sign_up(seat: Seat) -> bool:
    return stage_of(seat) == Stage.SIGNING_UP and not own_standing(seat)


@action("Sign up for aPTo!", needs=APTO, offered=_may_sign_up)
def apto_join(turn: Turn) -> None:
    """Join the new game of aPTo!"""
    apto = game_in_hand(turn)
    if apto.status != Stage.SIGNING_UP:
        raise turn.refusal(SIGNUP_PERIOD, f"The sign-up for {apto} has closed.", "signup_closed")
    if not apto.players.get_or_create(member=turn.actor)[1]:
        raise turn.refusal(SIGNUP_PERIOD, f"You have signed up for {apto} already.", "already_signed_up")
    turn.did(f"signed up for {apto}")
    SIGN_UP.excuse(turn, apto.number, turn.actor)
    apto_table.outdate(turn)


@typed_move(apto_join, APTO)
def the_sentence_in_bold(line: list[Piece]) -> dict[str, Any] | None:
    def bare(text: str) -> str:
        return " ".join(text.lower().split()).strip("!.'\"‘’“”")

    return {} if any(piece.bold and bare(piece.text) == bare(SENTENCE) for piece in line) else None


@near_move(apto_join, when=_may_sign_up)
def the_sentence_or_its_like(_: Seat, lines: Sequence[list[Piece]]) -> Iterator[tuple[int, dict[str, Any]]]:
    for index, line in enumerate(lines):
        if ASKS_TO_JOIN.search(" ".join("".join(piece.text for piece in line).split())):
            yield index, {}


@deadline(Priority.PLAY, needs=APTO)
def apto_signup_ends(turn: Turn, number: str) -> None:
    apto = turn.game.apto_games.get(number=int(number))
    if players := apto.everyone():
        turn.announce(f"The players of {apto} are on Start, and may roll: {listed(players)}.").badge = "new game"
        move_to_stage(turn, apto, Stage.PLAYING)
    else:
        turn.announce(f"Nobody signed up, so {apto} lapses.")
        move_to_stage(turn, apto, Stage.LAPSED)


tie_to_deadline(apto_signup_ends, due=SIGN_UP)


def move_to_stage(turn: Turn, apto: AptoGame, stage: Stage) -> None:
    if apto.status == Stage.SIGNING_UP:
        apto_signup_ends.cancel(turn, apto.number)
        SIGN_UP.clear(turn, apto.number)
    apto.status = stage
    apto.save()
    apto_table.outdate(turn)


@on(MemberLeft)
def take_a_leaver_off_the_board(turn: Turn, left: MemberLeft) -> None:
    """Also while aPTo! is repealed, since it may come back."""
    apto = open_apto(turn.game)
    if apto and apto.players.filter(member=left.member).delete()[0]:
        apto.cards.filter(holder=left.member).update(spent=True)
        turn.note(f"{left.member} leaves {apto}.")
        SIGN_UP.excuse(turn, apto.number, left.member, excused=False)
        apto_table.outdate(turn)
        if apto.status == Stage.PLAYING and not apto.players.exists():
            turn.announce(f"No player is left, so {apto} lapses.")
            move_to_stage(turn, apto, Stage.LAPSED)
