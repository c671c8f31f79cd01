"""What a player says with a move. It is the text of the move's own post wherever it can be."""

from games.engine.actions.definitions import ACTIONS, COMMENT
from games.engine.actions.turn import Turn
from games.engine.models import SAY, Post


def attach(turn: Turn, comment: str) -> None:
    move = turn.posts[0]
    if _has_room(move):
        move.input[COMMENT] = comment
        move.text = f"{move.text}\n\n{comment}" if move.text else comment
        return
    reply = turn.begin_post(move.author, SAY)
    reply.via = move.via
    reply.reply_to = move.number
    reply.text = comment
    reply.input = {"text": comment, "plain": True, "reply_to": move.number}


def _has_room(move: Post) -> bool:
    if move.sealed:
        # The text of a secret ballot is kept from readers, and a comment is public.
        return False
    if not move.text:
        return True
    # A comment must not pass for part of a proposal or a reason, nor for what a sealed script has said.
    return ACTIONS[move.action].body is None and not move.seal_salt
