"""Talk, and the moves that can be typed in it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from markdown_it.token import Token

from games.engine import limits
from games.engine.actions.definitions import Action, Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.registry import Registry
from games.engine.schema.annotations import Ask, Prose
from games.engine.settings.definitions import Mechanism
from games.engine.text import markup
from games.thread.discussions.filing import ABOUT
from games.thread.discussions.topics import About


@dataclass(frozen=True)
class Piece:
    """A run of a line's text."""

    text: str
    bold: bool


# An action and its input.
Move = tuple[Action, dict[str, Any]]
# Given a line, gives the action's input if the line is that move.
Reader = Callable[[list[Piece]], dict[str, Any] | None]
# One move may be written in several ways, each with its own reader.
TYPED_MOVES: Registry[tuple[str, Reader], tuple[Action, Mechanism, Reader]] = Registry("typed move")


def typed_move(move: Action, needs: Mechanism) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        TYPED_MOVES[move.name, reader] = (move, needs, reader)
        return reader

    return register


def plain_lines(text: str) -> Iterator[list[Piece]]:
    """The lines outside quotations, less their code. Pieces that are bold alike are joined."""
    quoted = 0
    for token in markup.parsed(text):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
        if token.children and not quoted:
            yield from _lines(token.children)


def _lines(tokens: list[Token]) -> Iterator[list[Piece]]:
    line: list[Piece] = []
    bold = 0
    for token in tokens:
        bold += {"strong_open": 1, "strong_close": -1}.get(token.type, 0)
        # Code leaves a mark, so that what stands on either side of it is not read as one move.
        text = {"text": token.content, "code_inline": "`", "s_open": "~", "s_close": "~"}.get(token.type)
        if token.type in ("softbreak", "hardbreak"):
            yield line
            line = []
        elif text and line and line[-1].bold == bool(bold):
            line[-1] = Piece(line[-1].text + text, bool(bold))
        elif text:
            line.append(Piece(text, bool(bold)))
    yield line


@action("Post", by=Role.ANYONE, in_pause=True, comment=False)
def say(
    turn: Turn,
    text: Annotated[Prose, Ask(label="Your post")],
    plain: Annotated[bool, Ask(help="Read no move in the text.", widget="hidden")] = False,
    reply_to: Annotated[int | None, Ask(least=1, widget="hidden")] = None,
    about: Annotated[About | None, Ask(widget="hidden")] = None,
) -> None:
    """Talk in the thread. A reply is about whatever the post that it answers is about."""
    if about:
        turn.post.facts[ABOUT] = str(about.found_in(turn.game, turn.actor))
    if reply_to is not None and reply_to >= turn.post.number:
        raise Malformed.at("reply_to", message=f"This game has no post {reply_to}.")
    turn.post.reply_to = reply_to
    if not plain and ("**" in text or "__" in text):
        make_moves(turn, moves_in(turn, plain_lines(text)))


def moves_in(seat: Seat, lines: Iterable[list[Piece]]) -> list[Move]:
    readers = [(move, read) for move, needs, read in TYPED_MOVES.values() if seat.runs(needs)]
    return [(move, data) for line in lines for move, read in readers if (data := read(line)) is not None]


def make_moves(turn: Turn, moves: list[Move]) -> None:
    if len(moves) > limits.TYPED_MOVES:
        raise Refusal(f"One post can hold {limits.TYPED_MOVES} moves at the most.", "typed_move")
    for move, data in moves:
        _make(turn, move, data)


def _make(turn: Turn, move: Action, data: dict[str, Any]) -> None:
    try:
        given, _ = move.checked(turn.game, data)
        move.check_in_play(turn)
        move(turn, **given)
    except Malformed as error:
        raise Refusal(f"That reads as a move, which cannot be made. {error.for_players}", "typed_move") from None
    except Refusal as refusal:
        # By this code, a page or a bot knows to offer `plain`.
        refusal.code = "typed_move"
        raise
